package dev.leanindex.functions.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.json.Json;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a key makes of its fields, a list is what a plain filter and sort of those would give.
 */
class TransformsPropertyTest {
  private static final int ITEMS = 48;
  private static final int REQUESTS = 24;

  private static final List<String> TEXTS =
      List.of("ann", "Ann", "ANNA", "b", "Bé", "bÉ", "É", "ıI", "Straße", "z");
  private static final List<String> ODD_TEXTS =
      List.of("a b", "a+b", "a#b", "a%20b", "a", "é/ü?", "(x)~!*", "😀");
  private static final List<Instant> TIMES =
      Stream.of(
              "2025-12-31T23:59:59.999Z",
              "2026-01-01T00:00:00Z",
              "2026-01-01T00:59:59.999Z",
              "2026-01-01T01:00:00Z",
              "2026-01-01T23:30:00Z",
              "2026-01-02T00:00:00Z",
              "2026-01-02T12:00:00.001Z",
              "2026-01-04T09:14:00Z")
          .map(Instant::parse)
          .toList();
  private static final List<Instant> SECONDS =
      TIMES.stream().map(time -> time.truncatedTo(ChronoUnit.SECONDS)).toList();
  private static final Map<String, List<?>> VALUES =
      Map.of(
          "name",
          TEXTS,
          "path",
          ODD_TEXTS,
          "address.city",
          List.of("Paris", "paris", "Rome"),
          "when",
          TIMES,
          "millis",
          TIMES,
          "seconds",
          SECONDS,
          "day",
          Stream.of("2025-12-31", "2026-01-01", "2026-01-31", "2026-02-01", "2026-11-05")
              .map(LocalDate::parse)
              .toList(),
          "score",
          Stream.of("0", "9", "10", "500", "999").map(BigDecimal::new).toList(),
          "delta",
          Stream.of("-100", "-9.5", "-0.01", "0", "2", "10", "10.25").map(BigDecimal::new).toList(),
          "state",
          List.of("inReview", "Open", "done"));
  private static final String FIELDS =
      """
      {'id': 'id', 'name': 'keyText', 'path': 'keyText', 'address': 'map', 'when': 'time',
       'millis': {'type': 'time', 'form': 'epochMillis'}, 'seconds': {'type': 'time', 'form': 'epochSeconds'},
       'day': 'date', 'score': 'number', 'delta': 'number', 'state': {'type': 'choice', 'of': ['inReview', 'Open', 'done']}}""";

  /** One field in a key, as the manual describes its format. */
  private record Part(String field, String format) {
    /** What the key keeps of a value. */
    Object kept(Object value) {
      return switch (format) {
        case "lower" -> value.toString().toLowerCase(Locale.ROOT);
        case "upper" -> value.toString().toUpperCase(Locale.ROOT);
        case "year", "month", "day", "hour" ->
            value
                .toString()
                .substring(0, Map.of("year", 4, "month", 7, "day", 10, "hour", 13).get(format));
        default -> value;
      };
    }

    boolean isCut() {
      return format.matches("year|month|day|hour");
    }

    /** Bounds compare the field itself, but for its letter case. */
    int compare(Object one, Object other) {
      return isCut() ? natural(one, other) : natural(kept(one), kept(other));
    }

    Comparator<Map<String, Object>> order() {
      Comparator<Map<String, Object>> order =
          (one, other) -> natural(kept(one.get(field)), kept(other.get(field)));
      return format.endsWith("reverse") ? order.reversed() : order;
    }
  }

  static Stream<String> keys() {
    return Stream.of(
        "N#{name:lower} / {score:3}",
        "{name:upper} / {delta}",
        "P#{path:url}# / {when}",
        "C#{address.city} / {name}",
        "{address.city:lower} / {state:upper}#{millis}",
        "{when:day} / {score:3}",
        "Y{day:year} / {name}",
        "ALL / {name:lower}",
        "ALL / N#{name:upper}#{score:3}",
        "ALL / {path:url}#{score:3}",
        "ALL / {when:year}#{name}",
        "ALL / {when:day}",
        "ALL / {millis:hour}#{score:3}",
        "ALL / {day:month}",
        "ALL / {seconds:month}#{when:hour}",
        "ALL / T#{millis:reverse}",
        "ALL / {seconds:reverse}#{name}",
        "ALL / {when:reverse}",
        "{state} / {score:3:reverse}#{when}",
        "D#{when:day} / {when}",
        "{state}#{millis:hour} / {millis}",
        "{day:month} / {day}#{score:3}",
        "{when:year} / {when:day}#{name}",
        "{seconds:day}#{#shard} / {seconds:reverse}",
        "OPEN-{#shard} / {when}",
        "{#shard:2}#{state} / {score:3}",
        "{state}, {#shard} / {delta}, {name}",
        "{state}, {address.city} / {delta}",
        "ALL / {state}, {delta}, {when}, {score}",
        "S#{#shard} / ON, {state:lower}#{score:3}, {delta}",
        "{state}, {when:day} / {when}, {delta}",
        "{name:lower} / {when:day}, {score:3:reverse}",
        "lowered: User#{name} / At_{when}#S_{state}",
        "lowered: {state} / {path:url}#{when:hour}",
        "lowered: Day_{when:day} / {when}");
  }

  @ParameterizedTest
  @MethodSource("keys")
  void aListIsAFilterAndASortOfTheFields(String key) {
    Random random = new Random(key.hashCode());
    boolean lowered = key.startsWith("lowered: ");
    String[] sides = key.replace("lowered: ", "").split(" / ");
    Service service = service(sides, lowered, random.nextBoolean());
    List<Map<String, Object>> items =
        IntStream.range(0, ITEMS).mapToObj(id -> create(service, "i" + id, random)).toList();
    int rows = 0;

    for (int i = 0; i < REQUESTS; i++) {
      Request request =
          new Request(
              parts(sides[0], lowered), parts(sides[1], lowered), pick(items, random), random);
      List<Map<String, Object>> expected = items.stream().filter(request.filter).toList();
      boolean descending = random.nextBoolean();
      String view =
          pick(List.of("", "&fields=*keys", "&hydrate=false", "&consistent=true"), random);
      String url =
          "/things?"
              + request.query
              + view
              + "&order="
              + (descending ? "desc" : "asc")
              + "&limit="
              + pick(List.of(1, 3, 20), random);

      List<Map<String, Object>> listed =
          service.walk(url).stream()
              .map(id -> items.get(Integer.parseInt(id.substring(1))))
              .toList();

      assertThat(listed)
          .as(url)
          .containsExactlyInAnyOrderElementsOf(expected)
          .isSortedAccordingTo(descending ? request.order.reversed() : request.order);
      Answer count = service.get("/things/-/count?" + request.query);
      if (!request.cutsAPeriod || count.status() != 400) {
        assertThat(count.expect(200).body().get("count").asInt())
            .as(url)
            .isEqualTo(expected.size());
      }
      rows += expected.size();
    }
    assertThat(rows).as("rows that were compared").isGreaterThan(REQUESTS / 2);
  }

  /** A request for the partition of one item, with some of its sort fields and random bounds. */
  private static final class Request {
    private final StringJoiner query = new StringJoiner("&").add("all=true");
    private Predicate<Map<String, Object>> filter = item -> true;
    private Comparator<Map<String, Object>> order = (one, other) -> 0;
    private boolean cutsAPeriod;

    Request(List<Part> partition, List<Part> sort, Map<String, Object> like, Random random) {
      boolean walks = partition.removeIf(part -> part.field.equals(sort.get(0).field));
      partition.forEach(part -> same(part, like));
      sort.forEach(part -> order = order.thenComparing(part.order()));
      int leading = random.nextInt(sort.size() + 1);
      sort.subList(0, leading).forEach(part -> same(part, like));
      if (leading < sort.size()) {
        bound(sort.get(leading), walks && leading == 0, random);
      }
    }

    private void same(Part part, Map<String, Object> like) {
      Object value = like.get(part.field);
      require(part.field, value, part, found -> part.kept(found).equals(part.kept(value)));
    }

    private void bound(Part part, boolean both, Random random) {
      List<Object> ends =
          new ArrayList<>(
              List.of(pick(values(part.field), random), pick(values(part.field), random)));
      if (ends.get(0) instanceof String text
          && (part.format.equals("url") || random.nextInt(3) == 0)) {
        String start =
            text.substring(
                0, text.offsetByCodePoints(0, Math.min(2, text.codePointCount(0, text.length()))));
        require(
            "prefix",
            start,
            part,
            found -> part.kept(found).toString().startsWith(part.kept(start).toString()));
        // Percent-encoding has an order of its own.
        order = part.format.equals("url") ? (one, other) -> 0 : order;
        return;
      }

      ends.sort(part::compare);
      for (int end = 0; end < 2; end++) {
        if (both || random.nextInt(3) > 0) {
          boolean open = random.nextBoolean();
          // A cut time is also bounded by the name of its period.
          boolean named =
              part.isCut()
                  && random.nextBoolean()
                  && !part.kept(ends.get(0)).equals(part.kept(ends.get(1)));
          Object value = named ? part.kept(ends.get(end)) : ends.get(end);
          int inward = end == 0 ? 1 : -1;
          cutsAPeriod |= part.isCut() && !named;
          require(
              List.of("from", "to", "after", "before").get(end + (open ? 2 : 0)),
              value,
              part,
              found ->
                  inward * (named ? natural(part.kept(found), value) : part.compare(found, value))
                      >= (open ? 1 : 0));
        }
      }
    }

    private void require(String parameter, Object value, Part part, Predicate<Object> test) {
      query.add(parameter + "=" + URLEncoder.encode(value.toString(), UTF_8));
      filter = filter.and(item -> test.test(item.get(part.field)));
    }
  }

  private static List<Part> parts(String side, boolean lowered) {
    List<Part> parts = new ArrayList<>();
    Matcher placeholder = Pattern.compile("\\{([a-z.]+):?([^}]*)}").matcher(side);
    while (placeholder.find()) {
      String field = placeholder.group(1);
      String format = placeholder.group(2);
      boolean text = values(field).get(0) instanceof String;

      parts.add(new Part(field, format.isEmpty() && lowered && text ? "lower" : format));
    }
    return parts;
  }

  private static Service service(String[] sides, boolean lowered, boolean projectsAll) {
    List<List<String>> templates = Stream.of(sides).map(side -> List.of(side.split(", "))).toList();
    List<List<String>> attributes =
        List.of(
            List.of("P0", "P1").subList(0, templates.get(0).size()),
            List.of("S0", "S1", "S2", "S3").subList(0, templates.get(1).size()));
    return Service.declared(
        """
        {'tables': {'things': {'key': ['id'], 'ownsKeys': true, 'keyTypes': %s, 'indexes': {'index': {'key': %s, 'projection': '%s'}},
          'entities': {'things': {%s 'fields': %s, 'indexes': {'index': {%s 'key': %s, 'selectedBy': 'all'}}}}}}}"""
            .formatted(
                sides[0].endsWith(", {#shard}") ? "{'P1': 'number'}" : "{}",
                Json.text(attributes),
                projectsAll ? "all" : "keys",
                lowered ? "'keyCase': 'lower'," : "",
                FIELDS,
                sides[0].contains("#shard") ? "'shards': [1, 3]," : "",
                Json.text(templates)));
  }

  private static Map<String, Object> create(Service service, String id, Random random) {
    Map<String, Object> item = new TreeMap<>(Map.of("id", id));
    new TreeMap<>(VALUES).forEach((field, values) -> item.put(field, pick(values, random)));
    Map<String, Object> body = new HashMap<>(item);
    body.replaceAll((field, value) -> value instanceof BigDecimal ? value : value.toString());
    body.put("address", Map.of("city", body.remove("address.city")));
    service.send("POST", "/things", body).expect(201);
    return item;
  }

  private static List<?> values(String field) {
    return VALUES.get(field);
  }

  @SuppressWarnings("unchecked")
  private static int natural(Object one, Object other) {
    return one instanceof String text
        ? Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) other).getBytes(UTF_8))
        : ((Comparable<Object>) one).compareTo(other);
  }

  private static <T> T pick(List<? extends T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
