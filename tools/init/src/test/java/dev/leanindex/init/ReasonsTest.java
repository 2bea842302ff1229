package dev.leanindex.init;

import static dev.leanindex.init.Design.item;
import static dev.leanindex.init.Design.time;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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

  private static Design set(Design design, String name, IntFunction<@Nullable Object> value) {
    IntStream.range(0, design.items.size()).forEach(i -> design.change(i, name, value.apply(i)));
    return design;
  }

  private static Design unlisted(Design design, List<Integer> positions) {
    positions.forEach(i -> design.change(i, "GSI1PK", null, "GSI1SK", null));
    return design;
  }

  private static Design oddOnesOut(String name, Object odd, IntFunction<Object> usual) {
    return unlisted(set(posts(200), name, i -> ODD.contains(i) ? odd : usual.apply(i)), ODD);
  }

  @Test
  void exceptionsWithNothingInCommonAreDefects() {
    unlisted(posts(200), ODD).change(5, "ownerId", "u6").draft().repairs(5, 17, 58, 91);
    posts(200).change(5, "GSI1PK", "USR#u5").draft().repairs(5);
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
    unlisted(set(posts(200), "labels", labels::apply), ODD).draft().isClean();
  }

  @Test
  void oneRealDefectAmongThemDoesNotHideTheReason() {
    unlisted(oddOnesOut("photos", List.of(), i -> List.of("p" + i)), List.of(3)).draft().isClean();
  }

  @Test
  void theReasonMayBeADeadlineOrTwoFieldsThatAreEqual() {
    unlisted(set(posts(200), "expiresAt", i -> time(ODD.contains(i) ? i : 1000 + i)), ODD)
        .draft()
        .says("may depend on expiresAt")
        .isClean();
    Design full = set(posts(200), "seats", i -> 10 + i % 30);
    unlisted(set(full, "booked", i -> 10 + i % 30 - (ODD.contains(i) ? 0 : 1 + i % 4)), ODD)
        .draft()
        .isClean();
  }

  @Test
  void theOldestItemsLackABackfill() {
    unlisted(posts(200), List.of(0, 1, 2, 3, 4)).draft().repairs(0, 1, 2, 3, 4);
  }

  @Test
  void olderVersionsAreNotListed() {
    Design design = set(posts(200), "SK", i -> ODD.contains(i - 1) ? "V#2" : "V#1");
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
    set(design, "createdAt", i -> null).draft().isClean();
  }

  @Test
  void aWordMayStandInForAnAbsentField() {
    Design design = posts(200);
    ODD.forEach(i -> design.change(i, "ownerId", null, "GSI1PK", "USER#none"));
    design.draft().says("GSI1PK has a second form").isClean();
  }

  @Test
  void aKeyMayDropAnArticleOrKeepAZero() {
    Design books = set(posts(200), "title", i -> (ODD.contains(i) ? "The Book" : "Book") + i);
    set(books, "GSI1SK", i -> "Book" + i).draft().isClean();

    IntFunction<String> price = i -> i + (i == 4 ? ".50" : ".95");
    Design priced = set(posts(20), "price", i -> new BigDecimal(price.apply(i)));
    set(priced, "GSI1SK", i -> "PRICE#" + price.apply(i)).draft().isClean();
  }

  @Test
  void aFlagMayPinOneItem() {
    set(posts(50), "pinned", i -> i == 9).change(9, "GSI1SK", time(99_999)).draft().isClean();
  }

  @Test
  void aConstantMayBeTheOnlyRecordOfAState() {
    set(posts(20), "GSI1PK", i -> i == 5 ? "BANNED" : "ACTIVE").draft().isClean();
    unlisted(set(posts(200), "GSI1PK", i -> "UNPROCESSED"), ODD).draft().isClean();
    unlisted(set(posts(200), "GSI1PK", i -> "POSTS"), ODD).draft().repairs(17, 58, 91);
  }

  @Test
  void aRuleThatChanceSuggestsRemovesNoKey() {
    Design design = set(posts(25), "status", i -> i % 9 == 1 ? "cancelled" : "open");
    unlisted(design, List.of(1, 10)).draft().says("Decide: The keys look like").isClean();
  }

  @Test
  void aBlankPartOfTheTablesKeyIsNoAbsentSource() {
    IntFunction<String> file = i -> i == 3 ? "FILE# " : "FILE#f" + i;
    set(set(posts(20), "SK", file::apply), "GSI1PK", file::apply).draft().isClean();
  }

  @Test
  void whatASampleCannotShowIsLeftToThePerson() {
    Design open = set(posts(60), "status", i -> i % 2 == 0 ? "open" : "closed");
    unlisted(open, IntStream.range(0, 30).map(i -> 2 * i + 1).boxed().toList());
    open.draft().says("when: {status: open}").omits("rare word");
    open.partial().draft().says("Decide: The sample may lack a rare word of status");

    set(posts(20), "publishedAt", Design::time)
        .draft()
        .says("createdAt and publishedAt are equal in the sample");

    IntFunction<String> email = i -> String.format(Locale.ROOT, "a%d@example.com", i);
    set(set(posts(20), "email", email::apply), "GSI1PK", i -> "EMAIL#" + email.apply(i))
        .draft()
        .says("The sample has email only in lower case", "'EMAIL#{email}'");
  }
}
