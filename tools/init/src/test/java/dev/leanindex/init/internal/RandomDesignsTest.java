package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.internal.values.Attributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Drafts of designs that nobody chose. Each seed gives the same design every time. */
class RandomDesignsTest {
  private static final int SEEDS = Integer.getInteger("seeds", 60);
  private static final List<String> LABELS =
      List.of("USER", "ORDER", "VESSEL", "team", "Invoice", "QUOKKA", "p", "DEVICE");
  private static final List<String> STATES = List.of("open", "waiting", "done");

  /** Every stored value that is not a constant or a choice has this in it, in some letter case. */
  private static final String SECRET = "zq";

  private static <T> T pick(Random random, List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  /** A design as a team would make it, with every key right. */
  private static final class Tidy {
    final Random random;
    final Design design;
    final String by;
    final boolean sorted;
    final boolean typed;

    /** The items whose keys in GSI1 can be remade from attributes, in entities of some size. */
    final List<Integer> derivable = new ArrayList<>();

    Tidy(int seed) {
      random = new Random(seed * 7919L);
      by = pick(random, List.of("#", "#", "#", "|", ":", "_"));
      sorted = random.nextInt(5) > 0;
      typed = random.nextBoolean();
      design =
          (sorted ? Design.keyedBy("PK", "SK") : Design.keyedBy("PK"))
              .index("GSI1", "GSI1PK", "GSI1SK")
              .index("GSI2", "GSI2PK")
              .index("byOwner", "ownerId", "createdAt");
      if (sorted && random.nextBoolean()) {
        design.index("inverted", "SK", "PK");
      }
      List<String> labels = new ArrayList<>(LABELS);
      Collections.shuffle(labels, random);
      for (int i = 0, count = 1 + random.nextInt(4); i < count; i++) {
        addEntity(labels.get(0), labels.get(i));
      }
    }

    private String id(int style, int number) {
      return switch (style) {
        case 0 -> SECRET + (100 + number);
        case 1 -> UUID.nameUUIDFromBytes(new byte[] {(byte) number}).toString();
        case 2 -> "%05d".formatted(number);
        default -> SECRET + number + "@example.com";
      };
    }

    private void addEntity(String root, String label) {
      int count = pick(random, List.of(1, 2, 5, 40, 60));
      int ids = random.nextInt(4);
      int sortKey = random.nextInt(3);
      // A time as text cannot be read back from before a colon.
      int times = by.equals(":") ? 0 : random.nextInt(3);
      int keys = random.nextInt(6);
      int rule = random.nextInt(5);
      int second = random.nextInt(4);
      for (int i = 0; i < count; i++) {
        String id = id(ids, i);
        String time = times == 0 ? time(i) : time(i).replaceAll("\\.\\d+Z", times == 1 ? "Z" : "");
        String status = pick(random, STATES);
        String owner = SECRET + pick(random, List.of("ann", "ben", "cem"));
        boolean hidden = random.nextInt(3) == 0;
        int score = random.nextInt(5000);
        boolean child = sorted && !label.equals(root);
        String own = label + by + (sortKey == 0 && child ? time + by : "") + id;
        design.add(
            "PK",
            child ? root + by + id(0, i % 7) : own,
            "SK",
            !sorted ? null : child || sortKey == 0 ? own : "METADATA",
            "entityType",
            typed ? Words.lower(label) : null,
            "createdAt",
            time,
            "status",
            status,
            "ownerId",
            owner,
            "hidden",
            hidden,
            "score",
            score,
            "note",
            random.nextBoolean() ? SECRET + " " + random.nextInt() : null,
            "only" + label,
            SECRET);
        boolean member =
            switch (rule) {
              case 0 -> status.equals("open");
              case 1 -> !status.equals("done");
              case 2 -> !hidden;
              default -> true;
            };
        List<String> key =
            switch (keys) {
              case 0 -> List.of("QUEUE", time);
              case 1 -> List.of("OWNER" + by + owner, status + by + time);
              case 2 -> List.of(label + by + id, "SCORE" + by + "%06d".formatted(score));
              case 3 -> List.of("STATUS" + by + status, time + by + id);
              case 4 -> List.of("SHOP" + by + SECRET + i % 3, time(i * 3 + 1));
              default -> List.of();
            };
        int position = design.items.size() - 1;
        if (member && !key.isEmpty()) {
          design.change(position, "GSI1PK", key.get(0), "GSI1SK", key.get(1));
          if (keys < 4 && count >= 40) {
            derivable.add(position);
          }
        }
        design.change(
            position,
            "GSI2PK",
            second == 0 ? "BUCKET" + by + i % 4 : second == 1 && hidden ? "HIDDEN" : null);
      }
    }
  }

  @Test
  void aTidyTableNeedsNoRepairAndGivesNoValueAway() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Tidy tidy = new Tidy(seed);
      Reviewed draft = tidy.design.draft().repairs().omits("did not give the keys");
      assertThat(draft.yaml()).as("seed %d", seed).doesNotContainIgnoringCase(SECRET);
      assertThat(draft.table().entities())
          .as(draft.yaml())
          .hasSize(
              (int)
                  tidy.design.items.stream()
                      .flatMap(item -> item.keySet().stream())
                      .filter(name -> name.startsWith("only"))
                      .distinct()
                      .count());
    }
  }

  @Test
  void anItemThatLostItsKeysIsTheOnlyOneRepaired() {
    for (int seed = 0; seed < SEEDS; seed++) {
      Tidy tidy = new Tidy(seed);
      if (!tidy.derivable.isEmpty()) {
        int victim = pick(tidy.random, tidy.derivable);
        tidy.design.change(victim, "GSI1PK", null, "GSI1SK", null).draft().repairs(victim);
      }
    }
  }

  @Test
  void anyKeysOfFieldsInAnySpellingGiveADraftThatChangesNothing() {
    List<String> facts =
        List.of(
            "<id>",
            "<ownerLower>",
            "<owner>",
            "<statusUpper>",
            "<status>",
            "<at>",
            "<atLower>",
            "<day>",
            "<hour>",
            "<month>",
            "<millis>",
            "<millisLeft>",
            "<score>",
            "<scoreLeft>",
            "<nameUrl>",
            "<name>",
            "<cityUpper>",
            "<zone>",
            "<shard>",
            "<shard00>",
            "is<flag>",
            "<local>",
            "<changed>",
            "OPEN",
            "user",
            "v1");
    List<String> stored =
        List.of(
            "__edb_e__=job __edb_v__=1",
            "_type=Job",
            "owner=<owner>",
            "status=<status>",
            "createdAt=<at>",
            "updatedAt=<changed>",
            "ts=<millis>",
            "score=<score>",
            "name=<name>",
            "address=<address>",
            "stats=<stats>",
            "done=<flag>",
            "date=<day>",
            "token=<code>");
    for (int seed = 0; seed < SEEDS / 3; seed++) {
      Random random = new Random(seed * 7919L);
      Supplier<String> key =
          () ->
              pick(random, List.of("", "k#", "$app#"))
                  + Stream.generate(() -> pick(random, facts))
                      .limit(1 + random.nextInt(2))
                      .collect(Collectors.joining(pick(random, List.of("#", "_", ":", "-", ""))));
      String text =
          "any\npk=job#<id> sk=k%s\n%s\nG1=%s / G2=%s%s\nG3=%s listed=%s / G4=%s"
              .formatted(
                  key.get(),
                  stored.stream()
                      .filter(one -> random.nextInt(4) > 0)
                      .collect(Collectors.joining(" ")),
                  key.get(),
                  key.get(),
                  pick(random, List.of("", " ? open", " ? flag")),
                  key.get(),
                  key.get(),
                  key.get());
      Design healthy = new Convention(text, 60, seed, false).healthy();

      Reviewed draft = healthy.draft();

      assertThat(draft.repaired()).as(text + "\n" + draft.yaml()).isEqualTo(healthy.items);
    }
  }

  @Test
  void anyItemsAtAllGiveADraftThatPassesCheckAndDeclaresThem() {
    List<String> parts =
        List.of(
            "USER",
            "ORDER",
            "META",
            "open",
            "a",
            "X",
            "1",
            "007",
            "1700000000",
            time(1),
            "2025-01-01",
            "",
            " ",
            "{x}",
            "\"",
            "\n",
            "é😀",
            "true",
            "$s",
            "-1.50");
    List<String> names =
        List.of(
            "status",
            "type",
            "entityType",
            "userId",
            "to",
            "ttl",
            "createdAt",
            "G",
            "H",
            "isOpen",
            "token",
            "version");
    for (int seed = 0; seed < SEEDS * 2; seed++) {
      Random random = new Random(seed * 7919L);
      List<String> few =
          random.ints(2 + random.nextInt(4), 0, parts.size()).mapToObj(parts::get).toList();
      String by = pick(random, List.of("#", "#", "|", "_", ":", ""));
      Supplier<String> text =
          () ->
              random
                  .ints(1 + random.nextInt(3), 0, few.size())
                  .mapToObj(few::get)
                  .collect(Collectors.joining(by));
      Design design =
          Design.keyedBy("PK", "SK")
              .index("one", "G", "H")
              .index(
                  "two",
                  pick(random, List.of("SK", "H", "type", "isOpen")),
                  pick(random, List.of("PK", "G", "status", "token")));
      List<String> used = names.stream().filter(name -> random.nextBoolean()).toList();
      Set<List<String>> keys = new HashSet<>();
      for (int i = random.nextInt(25); i >= 0; i--) {
        List<String> key = List.of(text.get(), text.get());
        if (!key.contains("") && keys.add(key)) {
          Map<String, AttributeValue> item = item("PK", key.get(0), "SK", key.get(1));
          for (String name : used) {
            boolean keyed = name.matches("G|H|type|isOpen|status|token");
            Object value =
                keyed || random.nextInt(4) > 0
                    ? random.nextBoolean() ? text.get() : few.get(0)
                    : pick(random, List.<Object>of(0, 1.5, true, List.of(), Attributes.NULL));
            item.putAll(
                random.nextInt(8) == 0 && !name.equals("entityType") && !name.equals("type")
                    ? Map.of()
                    : item(name, value));
          }
          design.items.add(item);
        }
      }
      assertThat(design.draft().table().entities()).isNotEmpty();
    }
  }
}
