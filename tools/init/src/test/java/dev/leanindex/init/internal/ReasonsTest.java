package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.item;
import static dev.leanindex.init.internal.Design.time;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Healthy items that look like defects, being few and unlike the rest. */
class ReasonsTest {
  private static final List<Integer> ODD = List.of(17, 58, 91);

  /** All are listed under their owner, by their time. */
  private static Design posts(int count) {
    return Design.overloaded()
        .add(
            count,
            i ->
                item(
                    "PK",
                    "POST#p" + i,
                    "SK",
                    "META",
                    "ownerId",
                    "u" + i % 7,
                    "createdAt",
                    time(i),
                    "GSI1PK",
                    "USER#u" + i % 7,
                    "GSI1SK",
                    time(i)));
  }

  private static Design unlisted(Design design, List<Integer> positions) {
    positions.forEach(i -> design.change(i, "GSI1PK", null, "GSI1SK", null));
    return design;
  }

  private static Design oddOnesOut(String name, Object odd, IntFunction<Object> usual) {
    return unlisted(posts(200).set(name, i -> ODD.contains(i) ? odd : usual.apply(i)), ODD);
  }

  @Test
  void exceptionsWithNothingInCommonAreDefects() {
    unlisted(posts(200), ODD).change(5, "ownerId", "u6").draft().repairs(5, 17, 58, 91);
    posts(200).change(5, "GSI1PK", "USR#u5").draft().repairs().reports(5);
  }

  @Test
  void theReasonMayLieWithinAValue() {
    oddOnesOut("settings", Map.of("hidden", true), i -> Map.of("hidden", false))
        .draft()
        .says("may depend on settings")
        .isClean();
    oddOnesOut("photos", List.of(), i -> List.of("p" + i)).draft().isClean();
    IntFunction<Object> labels =
        i -> AttributeValue.fromSs(List.of("l" + i, ODD.contains(i) ? "spam" : "news"));
    unlisted(posts(200).set("labels", labels::apply), ODD).draft().isClean();
  }

  @Test
  void oneRealDefectAmongThemDoesNotHideTheReason() {
    unlisted(oddOnesOut("photos", List.of(), i -> List.of("p" + i)), List.of(3)).draft().isClean();
  }

  @Test
  void theReasonMayBeADeadlineOrTwoFieldsThatAreEqual() {
    unlisted(posts(200).set("expiresAt", i -> time(ODD.contains(i) ? i : 1000 + i)), ODD)
        .draft()
        .says("may depend on expiresAt")
        .isClean();
    Design full = posts(200).set("seats", i -> 10 + i % 30);
    unlisted(full.set("booked", i -> 10 + i % 30 - (ODD.contains(i) ? 0 : 1 + i % 4)), ODD)
        .draft()
        .isClean();
  }

  @Test
  void theOldestItemsLackABackfill() {
    unlisted(posts(200), List.of(0, 1, 2, 3, 4)).draft().repairs(0, 1, 2, 3, 4);
  }

  @Test
  void olderVersionsAreNotListed() {
    Design design = posts(200).set("SK", i -> ODD.contains(i - 1) ? "V#2" : "V#1");
    ODD.forEach(i -> design.change(i, "PK", "POST#p" + (i + 1)));
    unlisted(design, ODD).draft().says("no partition has more than one").isClean();
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEAM#%s", "DELETED#USER#%s", "USER#%s#OLD"})
  void aKeyMayHaveASecondForm(String form) {
    Design design = posts(200);
    ODD.forEach(i -> design.change(i, "GSI1PK", form.formatted("u" + i % 7)));
    design.draft().says("GSI1PK has a second form").isClean();
    // Also beside a key that is a value's only home.
    design.set("createdAt", i -> null).draft().isClean();
  }

  @Test
  void aWordMayStandInForAnAbsentField() {
    Design design = posts(200);
    ODD.forEach(i -> design.change(i, "ownerId", null, "GSI1PK", "USER#none"));
    design.draft().says("GSI1PK has a second form").isClean();
  }

  @Test
  void aKeyMayDropAnArticleOrKeepAZero() {
    Design books = posts(200).set("title", i -> (ODD.contains(i) ? "The Book" : "Book") + i);
    books.set("GSI1SK", i -> "Book" + i).draft().isClean();

    IntFunction<String> price = i -> i + (i == 4 ? ".50" : ".95");
    Design priced = posts(20).set("price", i -> new BigDecimal(price.apply(i)));
    priced.set("GSI1SK", i -> "PRICE#" + price.apply(i)).draft().isClean();
  }

  @Test
  void aFlagMayPinOneItem() {
    posts(50).set("pinned", i -> i == 9).change(9, "GSI1SK", time(99_999)).draft().isClean();
  }

  @Test
  void aConstantMayBeTheOnlyRecordOfAState() {
    posts(20).set("GSI1PK", i -> i == 5 ? "BANNED" : "ACTIVE").draft().isClean();
    unlisted(posts(200).set("GSI1PK", i -> "UNPROCESSED"), ODD).draft().isClean();
    unlisted(posts(200).set("GSI1PK", i -> "POSTS"), ODD).draft().repairs(17, 58, 91);
  }

  @Test
  void aRuleThatChanceSuggestsRemovesNoKey() {
    Design design = posts(25).set("status", i -> i % 9 == 1 ? "cancelled" : "open");
    unlisted(design, List.of(1, 10)).draft().says("Decide: The keys look like").isClean();
  }

  @Test
  void aBlankPartOfTheTablesKeyIsNoAbsentSource() {
    IntFunction<String> file = i -> i == 3 ? "FILE# " : "FILE#f" + i;
    posts(20).set("SK", file::apply).set("GSI1PK", file::apply).draft().isClean();
  }

  @Test
  void whatASampleCannotShowIsLeftToThePerson() {
    posts(20)
        .set("publishedAt", Design::time)
        .draft()
        .says("createdAt and publishedAt are equal in the sample");

    IntFunction<String> email = i -> String.format(Locale.ROOT, "a%d@example.com", i);
    posts(20)
        .set("email", email::apply)
        .set("GSI1PK", i -> "EMAIL#" + email.apply(i))
        .draft()
        .says("The sample has email only in lower case", "'EMAIL#{email}'");
  }
}
