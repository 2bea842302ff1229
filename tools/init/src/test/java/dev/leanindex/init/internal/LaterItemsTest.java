package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.internal.values.Attributes;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Healthy items that the application writes after the draft, with values that the sample lacks. */
class LaterItemsTest {
  private static final List<String> STATES = List.of("new", "paid", "packed", "shipped");
  private static final Object[] NO_KEYS = {"GSI1PK", null, "GSI1SK", null};

  /** All are in the index, by their time. */
  private static Design orders(IntFunction<String> partition) {
    return Design.overloaded()
        .add(
            60,
            i ->
                item(
                    "PK",
                    "ORDER#" + i,
                    "SK",
                    "META",
                    "placedAt",
                    time(i),
                    "GSI1PK",
                    partition.apply(i),
                    "GSI1SK",
                    time(i)));
  }

  private static Design orders(String partition, IntPredicate member) {
    Design design = orders(i -> partition);
    IntStream.range(0, 60).filter(member.negate()).forEach(i -> design.change(i, NO_KEYS));
    return design;
  }

  private static Design byOwner() {
    return orders(i -> "USER#u" + i % 7).set("ownerId", i -> "u" + i % 7);
  }

  @Test
  void aNewWordNeitherEntersAListNorLeavesIt() {
    orders("TO_SHIP", i -> i % 4 < 3)
        .set("status", i -> STATES.get(i % 4))
        .draft()
        .says("when: {status: {oneOf: [new, packed, paid]}}", "shipped], partial: true}")
        .leaves(3, "status", "refunded")
        .leaves(0, "status", "held")
        .mends(0, "status", "shipped")
        .mends(3, "status", "paid");
  }

  @Test
  void anAbsentWordIsInTheRuleIfItWasInTheIndex() {
    orders("TO_SHIP", i -> i % 4 < 3 && i % 5 < 3)
        .set("status", i -> i % 4 == 0 ? null : STATES.get(i % 4))
        .set("held", i -> i % 5 >= 3 ? true : null)
        .draft()
        .says("{status: {present: false}")
        .omits("noneOf")
        .isClean()
        .leaves(7, "status", "refunded")
        .mends(7, "status", null)
        .mends(0, "held", true);
  }

  @Test
  void toHaveAWordIsNoRule() {
    orders("REVIEW", i -> i % 3 > 0)
        .set("reviewStatus", i -> i % 3 == 0 ? null : i % 3 == 1 ? "asked" : "begun")
        .draft()
        .leaves(0, "reviewStatus", "done");
  }

  @Test
  void wordsThatCannotBeAChoiceMakeNoRule() {
    IntFunction<String> status = i -> i == 0 ? "NEW" : STATES.get(i % 4);
    orders("TO_SHIP", i -> i % 4 < 3)
        .set("status", status::apply)
        .index("GSI2", "GSI2PK")
        .set("GSI2PK", i -> "STATUS#" + status.apply(i))
        .draft()
        .says("Templates for this index did not give the keys")
        .isClean()
        .leaves(1, "status", "held", "GSI2PK", "STATUS#held");
  }

  @Test
  void aFlagThatIsNotSetIsFalse() {
    Design design = orders("STANDARD", i -> i % 3 > 0);
    design
        .set("express", i -> i % 3 == 0)
        .draft()
        .leaves(1, "express", null)
        .mends(1, "express", true);
    design.set("express", i -> i % 3 == 0 ? true : null).draft().leaves(1, "express", false);
    design
        .set("express", i -> i % 3 == 0 ? null : false)
        .draft()
        .leaves(0, "express", true)
        .mends(1, "express", null);
  }

  @Test
  void aNumberIsInTheRuleByTheSignsThatWereSeen() {
    orders("OWING", i -> i % 3 > 0)
        .set("balance", i -> i % 3 * i)
        .draft()
        .says("when: {balance: {gt: 0}}")
        .leaves(0, "balance", -5)
        .leaves(0, "balance", null)
        .mends(1, "balance", 0);
  }

  @Test
  void anIndexThatHoldsEveryItemTakesNoNewStateEither() {
    byOwner()
        .set("status", i -> "active")
        .draft()
        .omits("selectedBy")
        .leaves(0, "status", "deleted", "GSI1PK", null, "GSI1SK", null)
        .leaves(0, "status", "paused")
        .leaves(0, "status", null)
        .mends(0, NO_KEYS);
    orders(i -> "STATUS#" + STATES.get(i % 2))
        .set("status", i -> STATES.get(i % 2))
        .draft()
        .leaves(0, "status", "shipped", "GSI1PK", null, "GSI1SK", null)
        .leaves(0, "status", "held", "GSI1PK", "STATUS#held")
        .mends(0, NO_KEYS);
  }

  @Test
  void aKeyThatTwoIndexesShareIsStillKept() {
    orders("OPEN", i -> i % 2 == 0)
        .set("status", i -> i % 2 == 0 ? "open" : "done")
        .set("GSI1SK", i -> "AT#" + time(i))
        .set("ownerId", i -> "u" + i % 7)
        .index("byOwner", "ownerId", "GSI1SK")
        .draft()
        .omits("did not give")
        .mends(1, "GSI1SK", null);
  }

  @Test
  void aNewWordInTheTablesKeyIsOfTheSameEntity() {
    Reviewed draft =
        byOwner()
            .set("status", i -> STATES.get(i % 4))
            .set("SK", i -> "STATUS#" + STATES.get(i % 4))
            .draft();
    draft.says("'STATUS#{status}'");
    assertThat(draft.table().entityOf(item("PK", "ORDER#1", "SK", "STATUS#held"))).isPresent();
  }

  @Test
  void aFlagThatNeverVariedPutsNoItemBack() {
    Map.of("isActive", true, "deleted", false, "archivedAt", Attributes.NULL)
        .forEach(
            (name, usual) -> {
              Object other = usual instanceof Boolean flag ? !flag : time(99);
              byOwner()
                  .set(name, i -> usual)
                  .draft()
                  .says(name + " is the same in every item", "routes: read")
                  .leaves(0, name, other, "GSI1PK", null, "GSI1SK", null)
                  .leaves(0, name, other)
                  .mends(0, "ownerId", "u99");
            });
    orders("TO_SHIP", i -> i % 4 < 3)
        .set("status", i -> STATES.get(i % 4))
        .set("deleted", i -> false)
        .draft()
        .leaves(0, "deleted", true, "GSI1PK", null, "GSI1SK", null)
        .mends(0, "status", "shipped");
  }

  @Test
  void fieldsThatOnlyCoincideAreNotTakenForEachOther() {
    byOwner()
        .set("updatedAt", Design::time)
        .draft()
        .says("placedAt and updatedAt are equal in the sample", "routes: read")
        .leaves(0, "updatedAt", time(99))
        .leaves(0, "updatedAt", time(99), "GSI1SK", time(99));
    byOwner()
        .set("assigneeId", i -> "u" + i % 7)
        .set("PK", i -> "USER#u" + i % 7)
        .set("SK", i -> "ORDER#" + i)
        .draft()
        .leaves(0, "assigneeId", "u99")
        .leaves(0, "assigneeId", "u99", "GSI1PK", "USER#u99");
  }

  @Test
  void aKeyThatIsLeftAloneStillLetsAClosedItemOut() {
    orders("TO_SHIP", i -> i % 4 < 3)
        .set("status", i -> STATES.get(i % 4))
        .set("updatedAt", Design::time)
        .draft()
        .leaves(0, "updatedAt", time(99), "GSI1SK", time(99))
        .mends(0, "status", "shipped");
  }

  @Test
  void ofTwoFieldsThatTellTheSameOnlyANamedOneIsTheRule() {
    IntFunction<Object> status = i -> i % 2 == 0 ? "open" : "closed";
    orders("FEED", i -> i % 2 == 0)
        .set("status", status)
        .set("visible", i -> i % 2 == 0)
        .draft()
        .says("status and visible tell equally well")
        .leaves(0, "status", "closed")
        .leaves(1, "status", "open");
    orders("OPEN", i -> i % 2 == 0)
        .set("status", status)
        .set("visible", i -> i % 2 == 0)
        .draft()
        .says("when: {status: open}");
  }

  @Test
  void theOneDeletedItemIsNoDefect() {
    orders("TO_SHIP", i -> i % 4 < 3 && i != 8)
        .set("status", i -> STATES.get(i % 4))
        .change(8, "deletedAt", time(99))
        .draft()
        .isClean();
  }

  @Test
  void anotherClassOfItemIsNotTakenForThisOne() {
    byOwner()
        .set("cls", i -> "Order")
        .draft()
        .leaves(0, "cls", "Quote", "GSI1PK", null, "GSI1SK", null);
  }

  @Test
  void aLabelSaysWhichOfTwoEqualFieldsIsMeant() {
    orders(i -> "REVIEWER#u" + i % 7)
        .set("authorId", i -> "u" + i % 7)
        .set("reviewerId", i -> "u" + i % 7)
        .draft()
        .says("'REVIEWER#{reviewerId}'")
        .leaves(0, "authorId", "u99")
        .mends(0, "reviewerId", "u99");
  }

  @Test
  void aFieldWithOneValueMayBeAConstant() {
    byOwner().set("role", i -> "USER").draft().leaves(0, "role", "ADMIN").mends(0, NO_KEYS);
    orders(i -> "web#all")
        .set("origin", i -> "web")
        .draft()
        .says("origin has one value in the sample")
        .leaves(0, "origin", "app")
        .leaves(0, "origin", "app", "GSI1PK", "app#all");
  }

  @Test
  void aLibraryMayWriteOneKeyWithoutTheOther() {
    Design design = byOwner();
    List.of(5, 25).forEach(i -> design.change(i, "ownerId", null, "GSI1PK", null));
    design.draft().says("key: ['USER#{ownerId}', '{placedAt}']").isClean();
  }
}
