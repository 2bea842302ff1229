package dev.leanindex.indexes.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.internal.calls.Clause;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Rule;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class GuardsTest {
  private static final Field COUNT = Field.number("count");
  private static final Field DUE = Field.date("dueOn");

  private final Guards guards =
      new Guards(Map.of("dueOn", AttributeValue.fromS("2026-06-23")), field -> false);

  @Test
  void aRuleThatNoValueOfItsFieldCanMeetIsNeverTrue() {
    assertThat(
            List.of(Rule.isTrue(COUNT), Rule.isOneOf(COUNT, "1"), Rule.isTrue(Field.text("note"))))
        .map(rule -> guards.holds(rule.conditions(), true))
        .containsOnly(Clause.never());
  }

  @Test
  void anOrderThatDynamoDbCannotTellIsWorthNoCall() {
    assertThat(List.of(true, false))
        .map(truth -> guards.holds(Rule.isAtLeast(DUE, "2026-01-01").conditions(), truth))
        .containsOnly(Clause.never());
  }
}
