package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which index keys are derived, under which rule, and so which items a repair would change. */
class IndexesTest {
  private static final List<String> STATES = List.of("open", "shipped", "cancelled");

  /** Every third is open, from the first on. The function gives an order's GSI1PK, or null. */
  private static Design orders(int count, IntFunction<@Nullable String> partition) {
    return Design.overloaded()
        .add(
            count,
            i ->
                item(
                    "PK",
                    "CUSTOMER#c" + i % 4,
                    "SK",
                    "ORDER#" + (1000 + i),
                    "status",
                    STATES.get(i % 3),
                    "placedAt",
                    time(i),
                    "total",
                    i * 37 % 101,
                    "gift",
                    i % 7 == 3,
                    "courier",
                    i % 2 == 0 ? "k" + i % 5 : null,
                    "GSI1PK",
                    partition.apply(i),
                    "GSI1SK",
                    partition.apply(i) == null ? null : time(i)));
  }

  private static Design lose(Design design, int... positions) {
    IntStream.of(positions).forEach(i -> design.change(i, "GSI1PK", null, "GSI1SK", null));
    return design;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OPEN",
        "open",
        "STATUS#open",
        "STATUS#OPEN",
        "OPEN_ORDERS",
        "ORDER#OPEN",
        "TO_SHIP"
      })
  void anOpenOrderWithoutItsKeysIsTheOneDefect(String constant) {
    for (int count : List.of(9, 15)) {
      lose(orders(count, i -> i % 3 == 0 ? constant : null), 3)
          .draft()
          .says("{status: open}", constant, "'{placedAt}']", "selectedBy: ")
          .repairs(3)
          .reports();
    }
  }

  @Test
  void defectsAreFoundInEveryDirection() {
    lose(orders(90, i -> i % 3 == 0 || i == 1 || i == 5 ? "OPEN" : null), 0, 9)
        .change(12, "GSI1SK", time(999))
        .change(15, "GSI1SK", null)
        .change(18, "placedAt", null)
        .draft()
        .says("when: {status: open}")
        .repairs(0, 9, 1, 5, 12, 15)
        .reports(18);
  }

  @Test
  void aStatusInTheKeyIsAField() {
    orders(60, i -> i % 3 == 2 ? null : "STATUS#" + STATES.get(i % 3))
        .change(3, "status", "shipped")
        .draft()
        .says("'STATUS#{status}'", "when: {status: {oneOf: [open, shipped]}}")
        .repairs(3);
  }

  @Test
  void aRuleMayTestSeveralFields() {
    lose(orders(120, i -> i % 3 == 0 && i % 2 == 1 ? "UNASSIGNED" : null), 3)
        .draft()
        .says("status: open", "courier: {present: false}", "selectedBy: unassigned")
        .repairs(3);
    orders(120, i -> i % 3 == 0 || i % 7 == 3 ? "WATCH" : null).draft().says("anyOf: [").isClean();
    orders(60, i -> i % 7 == 3 ? "GIFTS" : null).draft().says("when: {gift: true, ").isClean();
  }

  @Test
  void oneExceptionThatAFieldExplainsIsNoDefectIfTheIndexIsNamedAfterIt() {
    IntFunction<@Nullable String> partition = i -> i % 3 == 0 && i != 3 ? "NO_ASSIGNEE" : null;
    orders(15, partition)
        .change(3, "assigneeId", "a")
        .draft()
        .says("assigneeId: {present: false}")
        .isClean();
    orders(15, partition)
        .change(3, "gift", false, "coupon", "a")
        .draft()
        .says("If that is by design, write when: {status: open, coupon: {present: false}}")
        .repairs(3);
  }

  @Test
  void anAbsentFieldNeedsNoRule() {
    orders(40, i -> i % 2 == 0 ? "COURIER#k" + i % 5 : null)
        .draft()
        .says("key: ['COURIER#{courier}', '{placedAt}']", "courier: keyText")
        .omits("courier: {present", "selectedBy")
        .isClean();
  }

  @Test
  void whereNoFieldTellsWhoBelongsNothingIsTouched() {
    Random random = new Random(1);
    List<Integer> dice = random.ints(100, 0, 100).boxed().toList();
    for (int share : List.of(10, 50, 88)) {
      orders(100, i -> dice.get(i) < share ? "FEATURED" : null)
          .draft()
          .says("Decide: The keys look like [FEATURED, '{placedAt}']", "'{gsi1Pk}'")
          .isClean();
    }
  }

  @Test
  void exceptionsWithSomethingInCommonAreNoDefects() {
    orders(100, i -> i * 37 % 101 >= 12 ? "CUSTOMER#c" + i % 4 : null)
        .draft()
        .says("may depend on total")
        .isClean();
    lose(orders(12, i -> "CUSTOMER#c" + i % 4), 4)
        .change(4, "deletedAt", time(1))
        .draft()
        .isClean();
  }

  @Test
  void aFewItemsOfALargeTableProveNothing() {
    orders(3, i -> "CUSTOMER#c" + i % 4).partial().draft().says("too few of them").isClean();
  }

  @Test
  void aValueThatOnlyAKeyHoldsIsReportedAndNeverRemade() {
    lose(orders(20, i -> "WAREHOUSE#w" + i % 6), 2)
        .draft()
        .says("warehouseId: {type: keyText, stored: false, required: true}")
        .repairs()
        .reports(2);
  }

  @Test
  void aKeyThatStaysOutsideTheIndexIsNotRemoved() {
    Design design = orders(30, i -> "OPEN");
    IntStream.range(0, 30)
        .filter(i -> i % 3 != 0 || i == 6)
        .forEach(i -> design.change(i, "GSI1PK", null));
    design.draft().says("key: [OPEN, '{placedAt}']").repairs(6);
  }

  @Test
  void shardsOfWhichTheFirstIsBareAreLeftWhereTheyAre() {
    orders(90, i -> i % 3 == 0 ? i % 45 == 0 ? "OPEN#1" : "OPEN" : null)
        .draft()
        .says("spread over shards", "with sharded: true")
        .isClean();
  }

  @Test
  void aKeyInAnotherSpellingIsNotRespelt() {
    orders(30, i -> "STATUS#" + STATES.get(i % 3).toUpperCase(Locale.ROOT))
        .draft()
        .says("'STATUS#{status:upper}'")
        .isClean();

    Design seconds = orders(30, i -> "CUSTOMER#c" + i % 4);
    for (int i = 0; i < 30; i++) {
      String time = "2025-02-01T10:00:" + (10 + i) + (i % 2 == 0 ? "Z" : ".5+01:00");
      seconds.change(i, "placedAt", time, "GSI1SK", time);
    }
    lose(seconds, 7).draft().says("placedAt: {type: keyText").repairs(7).reports();
  }

  @Test
  void theFewKeysThatDifferByDesignAreNotRewritten() {
    Design lowered = orders(40, i -> "EMAIL#user" + i + "@example.com");
    IntStream.range(0, 40)
        .forEach(i -> lowered.change(i, "email", (i == 5 ? "User" : "user") + i + "@example.com"));
    lowered.draft().isClean();

    orders(40, i -> "ORDERS")
        .change(3, "snoozedUntil", time(99), "GSI1SK", time(99))
        .draft()
        .isClean();
    orders(90, i -> i % 3 == 0 ? "OPEN" : null)
        .change(3, "status", "held", "GSI1PK", "HELD")
        .draft()
        .isClean();
  }

  @Test
  void aGuessThatTheProductDoesNotBearOutIsDropped() {
    // A time would be respelt in one of the two keys, and a text in the other.
    orders(12, i -> "AT#" + time(i * 100).replaceFirst("\\.\\d+Z", ".000Z"))
        .set("dueAt", i -> time(i * 100).replaceFirst("\\.\\d+Z", "Z"))
        .index("GSI2", "GSI2PK")
        .set("GSI2PK", i -> "DUE#" + time(i * 100).replaceFirst("\\.\\d+Z", "Z"))
        .draft()
        .says("'AT#{dueAt}'", "GSI2: {key: ['{gsi2Pk}']}", "'ORDER#{orderId}'")
        .isClean();

    // A team that holds the text after it cannot be read back, but its key is right.
    orders(12, i -> "TEAM#a#ORDERS" + i % 3 + "#ORDERS")
        .set("team", i -> "a#ORDERS" + i % 3)
        .draft()
        .says("'TEAM#{team}#ORDERS'")
        .isClean();

    Design.keyedBy("PK", "SK")
        .add(
            6,
            i ->
                item(
                    "PK",
                    "LOG:l" + i,
                    "SK",
                    "AT:2025-01-01T10:00:0" + i + "Z:e" + i,
                    "at",
                    "2025-01-01T10:00:0" + i + "Z"))
        .draft()
        .says("'LOG:{logId}'")
        .isClean();
  }

  @Test
  void numbersArePaddedAndChoicesRanked() {
    Design design = orders(30, i -> "ORDERS");
    List<String> priorities = List.of("urgent", "normal", "low");
    for (int i = 0; i < 30; i++) {
      design.change(
          i,
          "priority",
          priorities.get(i / 10),
          "GSI1SK",
          "%d#%06d".formatted(i / 10, i * 37 % 101));
    }
    lose(design, 11)
        .draft()
        .says("'{priority:rank}#{total:6}'", "of: [urgent, normal, low]")
        .repairs(11);
  }

  @Test
  void equalIdsOfDifferentThingsAreChance() {
    Design.overloaded()
        .add("PK", "CUSTOMER#1", "SK", "CUSTOMER#1")
        .add(
            2,
            i ->
                item(
                    "PK",
                    "ORDER#1",
                    "SK",
                    "ITEM#" + (i + 1),
                    "quantity",
                    1,
                    "GSI1PK",
                    "CUSTOMER#1",
                    "GSI1SK",
                    "ORDER#1"))
        .draft()
        .says("GSI1: {key: ['CUSTOMER#{customerId}', 'ORDER#{orderId}']}")
        .isClean();
  }

  @Test
  void anInvertedIndexHasTheTablesTemplates() {
    Design.keyedBy("PK", "SK")
        .index("inverted", "SK", "PK")
        .add(3, i -> item("PK", "USER#u" + i, "SK", "PROFILE"))
        .add(6, i -> item("PK", "USER#u" + i % 3, "SK", "GROUP#g" + i))
        .draft()
        .says("inverted: {key: ['GROUP#{groupId}', 'USER#{userId}']}")
        .isClean();
  }

  @Test
  void anAttributeWithAMeaningIsNotDerivedFromItsTwin() {
    Design.keyedBy("id")
        .index("byOwner", "ownerId", "updatedAt")
        .index("open", "isOpen", "statusDate")
        .add(
            30,
            i ->
                item(
                    "id",
                    "t" + i,
                    "createdBy",
                    "u" + i % 5,
                    "ownerId",
                    i == 4 ? "u0" : "u" + i % 5,
                    "createdAt",
                    time(i),
                    "updatedAt",
                    time(i == 6 ? 99 : i),
                    "status",
                    STATES.get(i % 3),
                    "isOpen",
                    i % 3 == 0 && i != 9 ? "Y" : null,
                    "statusDate",
                    i % 3 == 0 ? "open#" + time(i) : null))
        .draft()
        .says("byOwner: {key: ['{ownerId}', '{updatedAt}']}")
        .repairs(9);
  }
}
