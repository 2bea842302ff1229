package dev.leanindex.indexes.internal.changes;

import dev.leanindex.indexes.internal.calls.Clause;
import dev.leanindex.indexes.internal.values.Attributes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeAction;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.AttributeValueUpdate;
import software.amazon.awssdk.services.dynamodb.model.ComparisonOperator;
import software.amazon.awssdk.services.dynamodb.model.ExpectedAttributeValue;

/**
 * A change that is too wide for an expression, in DynamoDB's older parameters, which have no limit
 * on their length. They say no more than that attributes have certain values, and that is all that
 * a change needs once it has seen its item.
 */
final class LegacyParameters {
  private LegacyParameters() {}

  static Map<String, AttributeValueUpdate> updates(
      List<String> attributes, Map<String, AttributeValue> after) {
    Map<String, AttributeValueUpdate> updates = new LinkedHashMap<>();
    for (String attribute : attributes) {
      AttributeValue value = after.get(attribute);
      AttributeAction action = value == null ? AttributeAction.DELETE : AttributeAction.PUT;
      updates.put(attribute, AttributeValueUpdate.builder().action(action).value(value).build());
    }
    return updates;
  }

  static Map<String, ExpectedAttributeValue> expected(Clause condition) {
    Collection<Clause> terms =
        condition instanceof Clause.Junction junction && junction.all()
            ? junction.parts()
            : List.of(condition);
    Map<String, ExpectedAttributeValue> expected = new LinkedHashMap<>();
    for (Clause term : terms) {
      if (!(term instanceof Clause.Term test && test.operands().get(0) instanceof String name)) {
        throw new IllegalStateException("Only an expression can join conditions with OR.");
      }
      if (test.equals(Clause.exists(name))) {
        expected.putIfAbsent(
            name,
            ExpectedAttributeValue.builder()
                .comparisonOperator(ComparisonOperator.NOT_NULL)
                .build());
      } else {
        expected.put(name, equality(test, name));
      }
    }
    return expected;
  }

  private static ExpectedAttributeValue equality(Clause.Term test, String name) {
    if (test.equals(Clause.missing(name))) {
      return ExpectedAttributeValue.builder().exists(false).build();
    }
    for (Object operand :
        List.of(test.operands().get(test.operands().size() - 1), Attributes.NULL)) {
      if (operand instanceof AttributeValue value && test.equals(Clause.is(name, value))) {
        return ExpectedAttributeValue.builder().value(value).build();
      }
    }
    throw new IllegalStateException("Only an expression can test " + test.form() + ".");
  }
}
