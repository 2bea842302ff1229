package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Times;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A table as some application writes it, with defects planted in each index. Its text, of which
 * conventions.txt explains the form, is spelt here without the product's help.
 */
final class Convention {
  private static final Pattern FACT = Pattern.compile("<(\\w+)>");
  private static final List<String> STATES = List.of("open", "open", "doing", "closed", "closed");
  private static final List<String> NAMES = List.of("Ann Lee", "bo", "Cem Öz", "dee", "Eli & Co");
  private static final int SHARD_CYCLE = 20;

  final Design design;

  /** What is wrong with the item at each of these positions. */
  final Map<Integer, String> defects = new HashMap<>();

  private final List<String> lines;
  private final List<Map<String, Object>> facts = new ArrayList<>();

  /** If it is {@code garbled}, each index also has half a key, and two in other spellings. */
  Convention(String text, int count, long seed, boolean garbled) {
    lines = text.lines().skip(1).map(String::strip).toList();
    design = Design.keyedBy(names(lines.get(0)).toArray(String[]::new));
    Random random = new Random(seed);
    for (int i = 0; i < count; i++) {
      facts.add(facts(random));
      design.items.add(right(i, random.nextInt(SHARD_CYCLE)));
    }
    List<Integer> order = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(order, random);
    for (String index : lines.subList(2, lines.size())) {
      String[] sides = (index.split("\\?", -1)[0] + " /").split("/ ?(?![^ ])", -1);
      if (names(sides[0]).equals(names(lines.get(0)).subList(0, 1))) {
        design.local(names(sides[1]).get(0));
      } else {
        design.index("index" + lines.indexOf(index), names(sides[0]), names(sides[1]));
      }
      plant(index, order, random, garbled);
    }
    defects.keySet().removeIf(at -> isRight(at, design.items.get(at)));
  }

  private void plant(String index, List<Integer> order, Random random, boolean garbled) {
    List<Integer> members = order.stream().filter(i -> belongs(index, i)).toList();
    List<String> keys = List.copyOf(spelt(index, 0, 0).keySet());
    if (keys.isEmpty()) {
      return;
    }
    victim(order, members::contains, "missing").keySet().removeAll(keys);
    if (members.size() < order.size()) {
      Map<String, AttributeValue> stale = victim(order, i -> !members.contains(i), "stale");
      stale.putAll(spelt(index, design.items.indexOf(stale), 1));
    }
    if (garbled) {
      String key = keys.get(random.nextInt(keys.size()));
      victim(order, members::contains, "half").remove(key);
      victim(order, members::contains, "undefined")
          .computeIfPresent(
              key,
              (name, text) -> respelt(text, one -> one.replaceFirst("[^#:|_]*$", "undefined")));
      victim(order, members::contains, "capitals")
          .computeIfPresent(
              keys.get(0), (name, text) -> respelt(text, one -> one.toUpperCase(Locale.ROOT)));
    }
    Map<String, AttributeValue> wrong = victim(order, members::contains, "wrong");
    int at = design.items.indexOf(wrong);
    List<Map.Entry<String, AttributeValue>> others =
        members.stream()
            .flatMap(i -> spelt(index, i, 0).entrySet().stream())
            .filter(key -> !key.getValue().equals(spelt(index, at, 0).get(key.getKey())))
            .toList();
    if (!others.isEmpty()) {
      Map.Entry<String, AttributeValue> other = others.get(random.nextInt(others.size()));
      wrong.put(other.getKey(), other.getValue());
    }
  }

  private static AttributeValue respelt(AttributeValue key, UnaryOperator<String> change) {
    return key.s() == null ? key : AttributeValue.fromS(change.apply(key.s()));
  }

  private Map<String, AttributeValue> victim(
      List<Integer> order, Predicate<Integer> fit, String what) {
    int at = order.stream().filter(fit.and(i -> !defects.containsKey(i))).findFirst().orElseThrow();
    defects.put(at, what);
    return design.items.get(at);
  }

  /** The design with its defects undone. */
  Design healthy() {
    defects.keySet().forEach(at -> design.items.set(at, right(at, at)));
    return design;
  }

  /** Whether the application could have written this for the item at that position. */
  boolean isRight(int position, Map<String, AttributeValue> item) {
    List<Map.Entry<String, AttributeValue>> allowed =
        IntStream.range(0, SHARD_CYCLE)
            .boxed()
            .flatMap(shard -> right(position, shard).entrySet().stream())
            .toList();
    return item.keySet().equals(right(position, 0).keySet())
        && allowed.containsAll(item.entrySet());
  }

  private Map<String, AttributeValue> right(int position, int shard) {
    Map<String, AttributeValue> item = new HashMap<>();
    lines.stream()
        .filter(line -> belongs(line, position))
        .forEach(line -> item.putAll(spelt(line, position, shard)));
    return item;
  }

  private boolean belongs(String line, int position) {
    return !line.contains("?")
        || Boolean.TRUE.equals(facts.get(position).get(line.split("\\? ", -1)[1]));
  }

  private static List<String> names(String line) {
    return Stream.of(line.split(" "))
        .filter(word -> !word.isEmpty())
        .map(word -> word.split("=", 2)[0])
        .toList();
  }

  private Map<String, AttributeValue> spelt(String line, int position, int shard) {
    Map<String, Object> known = new HashMap<>(facts.get(position));
    known.putAll(Map.of("shard", shard % 4, "shard1", shard % 5 + 1, "shard00", "0" + shard % 4));
    Map<String, AttributeValue> item = new TreeMap<>();
    for (String word : line.split(" ")) {
      String[] sides = word.split("=", 2);
      if (sides.length == 2) {
        Object whole = known.get(sides[1].replaceFirst("^<(\\w+)>$|.*", "$1"));
        String text =
            FACT.matcher(sides[1])
                .replaceAll(fact -> Objects.requireNonNull(known.get(fact.group(1))).toString());
        item.putAll(Design.item(sides[0], whole == null ? text : whole));
      }
    }
    return item;
  }

  private static Map<String, Object> facts(Random random) {
    Map<String, Object> facts = new HashMap<>();
    long millis = 1_750_000_000_000L + random.nextLong(60_000_000_000L);
    long later = millis + random.nextInt(900_000_000);
    String at = Times.format(Instant.ofEpochMilli(millis));
    String status = STATES.get(random.nextInt(STATES.size()));
    String name = NAMES.get(random.nextInt(NAMES.size())) + random.nextInt(1000);
    String city = List.of("Oslo", "Lima", "Kyoto", "Accra").get(random.nextInt(4));
    int score = random.nextInt(90_000);
    Map.of(
            "id",
            new UUID(random.nextLong(), random.nextLong()).toString(),
            "ulid",
            "01J" + Long.toString(random.nextLong(1L << 62), 32).toUpperCase(Locale.ROOT),
            "owner",
            "Usr" + (1000 + random.nextInt(6)),
            "email",
            (random.nextInt(4) == 0 ? "Ann" : "ann") + score + "@example.com",
            "code",
            "ab" + (char) ('a' + random.nextInt(26)) + random.nextInt(10),
            "status",
            status,
            "name",
            name,
            "city",
            city,
            "at",
            at)
        .forEach(
            (fact, text) -> {
              facts.put(fact, text);
              facts.put(fact + "Lower", text.toLowerCase(Locale.ROOT));
              facts.put(fact + "Upper", text.toUpperCase(Locale.ROOT));
            });
    Map.of("year", 4, "month", 7, "day", 10, "hour", 13, "local", 19)
        .forEach((fact, length) -> facts.put(fact, at.substring(0, length)));
    facts.put("nameUrl", URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20"));
    facts.put("changed", Times.format(Instant.ofEpochMilli(later)));
    facts.put("millis", millis);
    facts.put("changedMillis", later);
    facts.put("seconds", millis / 1000);
    facts.put("millisLeft", 9_999_999_999_999L - millis);
    facts.put("secondsLeft", 9_999_999_999L - millis / 1000);
    facts.put("score", score);
    facts.put("scorePadded", "%08d".formatted(score));
    facts.put("scoreLeft", "%06d".formatted(999_999 - score));
    facts.put("lock", 1 + random.nextInt(4));
    facts.put(
        "address",
        Map.of("city", city, "geo", Map.of("zone", "z" + city.length() + city.charAt(0))));
    facts.put("zone", "z" + city.length() + city.charAt(0));
    facts.put("stats", Map.of("score", score, "at", at));
    facts.put("open", status.equals("open"));
    facts.put("unclosed", !status.equals("closed"));
    facts.put("flag", random.nextBoolean());
    return facts;
  }
}
