package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is taken for a transform, a shard or a constant, and what only looks like one. */
class SpellingsTest {
  private static final List<Integer> DICE = new Random(1).ints(300, 0, 840).boxed().toList();
  private static final Object[] NO_KEYS = {"GSI1PK", null, "GSI1SK", null};

  /** The even ones are open. Those with a partition are in the index, by their time. */
  private static Design jobs(int count, IntFunction<@Nullable String> partition) {
    return Design.overloaded()
        .add(count, i -> item("PK", "JOB#j" + i, "SK", "META", "createdAt", time(i * 7)))
        .set("status", i -> i % 2 == 0 ? "open" : "done")
        .set("GSI1PK", partition::apply)
        .set("GSI1SK", i -> partition.apply(i) == null ? null : time(i * 7));
  }

  @ParameterizedTest
  @CsvSource({"GSI1PK, GSI1SK", "openBucket, openAt", "G1, G2", "tray, receivedAt"})
  void theNamesOfAttributesChangeNoFinding(String partition, String sort) {
    Design design = Design.keyedBy("id").index("open", partition, sort);
    design
        .add(
            300,
            i -> item("id", "o" + i, "placedAt", time(i), "status", i % 2 == 0 ? "open" : "paid"))
        .set(partition, i -> i % 2 == 0 ? "OPEN" : null)
        .set(sort, i -> i % 2 == 0 ? time(i) : null);
    List.of(10, 88, 140).forEach(i -> design.change(i, partition, null, sort, null));

    design.change(20, sort, time(999)).draft().says("147 of the 150").repairs(10, 20, 88, 140);
  }

  @Test
  void theRecordOfAnEventIsNoCopy() {
    Map.of("publishedAt", "createdAt", "openAt", "updatedAt")
        .forEach(
            (key, twin) ->
                Design.keyedBy("owner", "id")
                    .local(key)
                    .add(60, i -> item("owner", "u" + i % 5, "id", "p" + i, twin, time(i)))
                    .set("status", i -> i % 2 == 0 ? "open" : "draft")
                    .set(key, i -> i % 2 == 0 ? time(i) : null)
                    .draft()
                    .leaves(0, key, time(999)));
  }

  @Test
  void anItemThatLostItsShardGetsOne() {
    jobs(200, i -> i % 2 == 0 ? "OPEN-" + DICE.get(i) % 8 : null)
        .change(4, NO_KEYS)
        .change(6, "GSI1PK", "OPEN-31")
        .draft()
        .says("'OPEN-{#shard}'", "shards: 8")
        .omits("Decide", "routes")
        .repairs(4, 6)
        .leaves(0, "GSI1PK", "OPEN-7");
  }

  @Test
  void fewItemsMayNotShowEveryShard() {
    jobs(12, i -> "JOBS#" + DICE.get(i) % 4).draft().says("shards: 4", "may not show every shard");
    jobs(20, i -> "JOBS#" + DICE.get(i) % 7).draft().omits("shards: ").isClean();
  }

  @Test
  void aNumberThatMeansSomethingIsNoShard() {
    List<IntFunction<String>> partitions =
        List.of(
            i -> "STORE#" + (1 + DICE.get(i) % 5),
            i -> "LEVEL#" + DICE.get(i) % 4,
            i -> "P" + DICE.get(i) % 4,
            i -> "QUEUE#" + (DICE.get(i) % 10 < 7 ? 0 : DICE.get(i) % 4),
            i -> "QUEUE#" + (1 + i % 2),
            i -> "SENSOR#" + DICE.get(i) % 4,
            i -> "SITE#lab-" + DICE.get(i) % 4,
            i -> "SLOT#" + time(i * 7).substring(11, 13),
            i -> "BAND#" + DICE.get(i) / 210);
    for (int i = 0; i < partitions.size(); i++) {
      Design design =
          jobs(300, partitions.get(i)::apply)
              .set("price", i == partitions.size() - 1 ? DICE::get : n -> 1);
      design.change(9, NO_KEYS).draft().omits("shards: ").repairs();
    }
    jobs(300, i -> "JOBS")
        .index("byRoom", "room")
        .set("room", i -> "Hall " + DICE.get(i) % 4)
        .draft()
        .omits("shards: ");
  }

  @Test
  void aMissingKeyThatCannotBeRemadeIsNamed() {
    jobs(100, i -> i % 2 == 0 ? "STORE#s" + i % 7 : null)
        .change(4, NO_KEYS)
        .draft()
        .says("GSI1PK cannot be remade, so repair cannot put back 1 item")
        .repairs();
  }

  @ParameterizedTest
  @ValueSource(ints = {-2, 1})
  void aDayOfAnotherZoneIsNotMovedToUtc(int hours) {
    IntFunction<Instant> local = i -> Instant.parse(time(i * 7)).plusSeconds(hours * 3600L);
    jobs(200, i -> "DAY#" + local.apply(i).toString().substring(0, 10)).draft().isClean();
  }

  @Test
  void ofTwoTimesInOneMonthTheOneThatSortsIsCut() {
    jobs(200, i -> time(i * 7).substring(0, 7))
        .set("acceptedAt", i -> time(i * 7).replace("Z", "").replaceFirst("\\d{3}$", "999Z"))
        .change(9, "GSI1PK", "2025-12")
        .draft()
        .says("'{createdAt:month}'", "selectedBy: byMonth")
        .repairs(9);
  }

  @Test
  void aTimeWithMicrosecondsIsCutAndNotRespelt() {
    IntFunction<String> micros = i -> time(i * 7).replace("Z", "123+00:00");
    jobs(100, i -> "DAY#" + time(i * 7).substring(0, 10))
        .set("createdAt", micros::apply)
        .set("GSI1SK", i -> micros.apply(i) + "#j" + i)
        .change(9, "GSI1PK", "DAY#2020-01-01")
        .draft()
        .says("'DAY#{createdAt:day}'", "routes: read")
        .repairs(9);
  }

  @Test
  void aKeyThatWasNotLoweredIsADefect() {
    IntFunction<String> email = i -> (i % 4 == 0 ? "Ann" : "ann") + i + "@example.com";
    jobs(80, i -> "EMAIL#" + (i == 8 ? email.apply(i) : Words.lower(email.apply(i))))
        .set("email", email::apply)
        .draft()
        .says("'EMAIL#{email:lower}'")
        .repairs()
        .reports(8);
  }

  @Test
  void oneKeyOfAnotherFieldIsADefect() {
    IntFunction<String> user = i -> "someone" + i % 9;
    Design follows =
        jobs(80, i -> "USER#" + user.apply(i))
            .set("follower", user::apply)
            .set("followed", i -> user.apply(i + 1));
    follows.change(5, "GSI1PK", "USER#" + user.apply(6)).draft().repairs(5);
    List.of(6, 7).forEach(i -> follows.change(i, "GSI1PK", "USER#" + user.apply(i + 1)));
    follows.draft().repairs();
  }

  @Test
  void aSlugACutTextAndAStandInAreNone() {
    IntFunction<String> title = i -> i == 5 ? "Süße Grüße aus dem hohen Norden" : "Title" + i;
    for (String key : List.of("suße-gruße-aus-dem-hohen-norden", "süße grüße aus dem h")) {
      jobs(80, i -> "T#" + (i == 5 ? key : "title" + i))
          .set("title", title::apply)
          .draft()
          .isClean();
    }
    // A real defect beside it does not make the stand-in one.
    jobs(80, i -> "JOBS")
        .change(5, "snoozedUntil", time(9999), "GSI1SK", time(9999))
        .change(6, "GSI1SK", time(8888))
        .draft()
        .repairs();
  }

  @Test
  void aLabelMayFollowAFieldDirectly() {
    jobs(12, i -> "S#" + (21 + i % 4) + "T#j" + i)
        .set("shelfId", i -> Integer.toString(21 + i % 4))
        .draft()
        .says("'S#{shelfId}T#{jobId}'");
  }

  @Test
  void anEpochTimeInAStringHasAWidth() {
    jobs(30, i -> "JOBS")
        .set("startedAt", i -> 1_750_000_000 + i * 977)
        .set("GSI1SK", i -> Integer.toString(1_750_000_000 + i * 977))
        .change(4, NO_KEYS)
        .draft()
        .says("'{startedAt:10}'")
        .repairs(4);
  }

  @Test
  void aLabelStaysOneBesideAnAttributeThatHasItToo() {
    Design.keyedBy("PK", "SK")
        .add(2, i -> item("PK", "AUTHOR#a" + i, "SK", "PROFILE#a" + i, "age", 40))
        .add(4, i -> item("PK", "AUTHOR#a" + i % 2, "SK", "NOVEL#n" + i, "type", "NOVEL"))
        .draft()
        .hasEntities("authors", "novels");
    for (int admins : List.of(2, 20)) {
      Design users =
          Design.overloaded()
              .add(60, i -> item("PK", "org#o" + i % 5, "SK", "user#u" + i, "GSI1PK", "user#"))
              .set("role", i -> i < admins ? "admin" : "user")
              .set("GSI1SK", i -> "user#u" + i);
      users.draft().says("'user#{userId}'", "['user#', ").omits("{role", "roleInKey").isClean();
    }
  }

  @Test
  void entitiesThatShareAPartitionMaySpellItInTheirOwnWays() {
    IntFunction<String> city = i -> "City" + i % 4;
    List<IntFunction<String>> partitions =
        List.of(
            i -> "in#" + city.apply(i),
            i -> "in#" + Words.lower(city.apply(i)),
            i -> "in#zone" + i % 5,
            i -> "in#" + time(i * 7).substring(0, 10),
            i -> "in#" + DICE.get(i) % 4);
    for (IntFunction<String> one : partitions) {
      for (IntFunction<String> other : partitions) {
        for (String mark : List.of("type", "__edb_e__")) {
          jobs(80, i -> (i < 40 ? one : other).apply(i))
              .set("PK", i -> "job#j" + i % 40)
              .set("SK", i -> i < 40 ? "meta" : "Note")
              .set("GSI1SK", i -> null)
              .index("byPlace", "GSI1PK", "createdAt")
              .set("jobId", i -> "j" + i % 40)
              .set(mark, i -> i < 40 ? "job" : "note")
              .set("city", city::apply)
              .set("place", i -> Map.of("zone", "zone" + i % 5))
              .draft()
              .omits("did not give")
              .isClean();
        }
      }
    }
  }

  @Test
  void aListIsNamedAfterWhatItSelects() {
    List<String> states = List.of("doing", "open", "closed", "lost", "held");
    Map.of(3, "notClosed", 5, "doingOrOpen")
        .forEach(
            (words, name) -> {
              Design design =
                  jobs(60, i -> i % words < 2 ? "STATUS#" + states.get(i % words) : null);
              design.set("status", i -> states.get(i % words)).draft().says("selectedBy: " + name);
            });
  }
}
