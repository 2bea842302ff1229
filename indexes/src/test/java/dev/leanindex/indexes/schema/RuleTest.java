package dev.leanindex.indexes.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.indexes.internal.placement.Placement;
import dev.leanindex.indexes.internal.placement.Placements;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class RuleTest {

  private static final Field STOCK = Field.number("stock");
  private static final Field NAME = Field.keyText("name");
  private static final Field SIZE = Field.choice("size", "small", "medium", "large");
  private static final Field TAGS = Field.keyText("tags").set();

  @Test
  void aTestOfAnAbsentFieldIsFalseAndItsOppositeTrue() {
    for (Rule test :
        List.of(
            Rule.is(STOCK, 0),
            Rule.isLessThan(STOCK, 5),
            Rule.isAtLeast(STOCK, 5),
            Rule.contains(TAGS, "a"),
            Rule.isPresent(NAME))) {
      assertThat(test.conditions().holds(Map.of())).as("%s", test).isFalse();
      assertThat(Rule.not(test).conditions().holds(Map.of())).as("not %s", test).isTrue();
    }
  }

  @Test
  void valuesAreComparedByWhatTheyMean() {
    assertThat(Rule.is(STOCK, 1.5).conditions().holds(Map.of("stock", fromN("1.50")))).isTrue();
    assertThat(Rule.isLessThan(STOCK, 10).conditions().holds(Map.of("stock", fromN("9")))).isTrue();
    assertThat(Rule.isLessThan(STOCK, 10).conditions().holds(Map.of("stock", fromN("10"))))
        .isFalse();
    assertThat(Rule.isAtMost(STOCK, 10).conditions().holds(Map.of("stock", fromN("10")))).isTrue();
    assertThat(
            Rule.isGreaterThan(SIZE, "medium").conditions().holds(Map.of("size", fromS("LARGE"))))
        .isTrue();
    assertThat(Rule.isLessThan(SIZE, "medium").conditions().holds(Map.of("size", fromS("odd"))))
        .isFalse();
    assertThat(Rule.is(NAME, "ann").conditions().holds(Map.of("name", fromS("Ann")))).isFalse();
    assertThat(
            Rule.contains(TAGS, "a")
                .conditions()
                .holds(Map.of("tags", AttributeValue.fromSs(List.of("b", "a")))))
        .isTrue();
    assertThat(
            Rule.contains(TAGS, "a")
                .conditions()
                .holds(Map.of("tags", AttributeValue.fromSs(List.of("ab")))))
        .isFalse();
  }

  @Test
  void aFieldThatWasNotFetchedIsUnknownAndKeepsTheRow() {
    Rule low = Rule.isLessThan(STOCK, 5);
    Rule ann = Rule.is(NAME, "ann");
    Map<String, AttributeValue> row = Map.of("name", fromS("bob"));

    for (Rule unknown :
        List.of(
            low,
            Rule.not(low),
            Rule.isAbsent(STOCK),
            Rule.anyOf(ann, low),
            Rule.not(Rule.anyOf(ann, low)))) {
      assertThat(unknown.conditions().failing(row, NAME::equals)).as("%s", unknown).isNull();
    }
    for (Rule decided : List.of(low.and(ann), Rule.not(Rule.anyOf(low, Rule.not(ann))))) {
      assertThat(decided.conditions().failing(row, NAME::equals)).as("%s", decided).isNotNull();
    }
  }

  @Test
  void theReasonThatAnItemIsOutReadsAsWords() {
    Index index =
        Index.on("low", DerivedKey.bucket("bucket", "LOW"), NAME)
            .when(Rule.anyOf(Rule.isLessThan(STOCK, 5), Rule.isNoneOf(SIZE, "small", "medium")));

    assertThat(Placements.first(index, Map.of("size", fromS("small"))))
        .isEqualTo(new Placement.Out("stock is not below 5 and size is small or medium"));
  }
}
