package dev.leanindex.indexes.internal.rules;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.internal.values.StoredField;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A test of an item's fields, or a tree of them. */
public sealed interface Condition {

  /** A read that did not fetch a field cannot judge it. Not-unknown is unknown too. */
  enum Truth {
    FALSE,
    UNKNOWN,
    TRUE;

    public static Truth of(boolean holds) {
      return holds ? TRUE : FALSE;
    }
  }

  Truth judge(Map<String, AttributeValue> item, Predicate<StoredField> known);

  /** What it says, or with false its opposite, in words that quote nothing of an item. */
  String words(boolean affirmed);

  Stream<Test> tests();

  /** All of the parts, or any. */
  record Junction(boolean all, List<Condition> parts) implements Condition {

    @Override
    public Truth judge(Map<String, AttributeValue> item, Predicate<StoredField> known) {
      Truth result = Truth.of(all);
      for (Condition part : parts) {
        Truth truth = part.judge(item, known);
        if (truth == Truth.of(!all)) {
          return truth;
        }
        result = truth == Truth.UNKNOWN ? truth : result;
      }
      return result;
    }

    @Override
    public String words(boolean affirmed) {
      return parts.stream()
          .map(
              one ->
                  one instanceof Junction ? "(" + one.words(affirmed) + ")" : one.words(affirmed))
          .collect(Collectors.joining(all == affirmed ? " and " : " or "));
    }

    @Override
    public Stream<Test> tests() {
      return parts.stream().flatMap(Condition::tests);
    }
  }

  /** The opposite. */
  record Not(Condition inner) implements Condition {

    @Override
    public Truth judge(Map<String, AttributeValue> item, Predicate<StoredField> known) {
      Truth truth = inner.judge(item, known);
      return truth == Truth.UNKNOWN ? truth : Truth.of(truth == Truth.FALSE);
    }

    @Override
    public String words(boolean affirmed) {
      return inner instanceof Junction
          ? "(" + inner.words(!affirmed) + ")"
          : inner.words(!affirmed);
    }

    @Override
    public Stream<Test> tests() {
      return inner.tests();
    }
  }

  /** How a test compares. */
  enum Operator {
    PRESENT("set"),
    ONE_OF(""),
    ONE_OF_ANY_CASE(""),
    LESS("below "),
    AT_MOST("at most "),
    GREATER("above "),
    AT_LEAST("at least "),
    CONTAINS("holding ");

    private final String words;

    Operator(String words) {
      this.words = words;
    }

    /** How DynamoDB spells it, if it is an order. */
    public @Nullable String comparator() {
      return switch (this) {
        case LESS -> "<";
        case AT_MOST -> "<=";
        case GREATER -> ">";
        case AT_LEAST -> ">=";
        default -> null;
      };
    }
  }

  /** One field against values of its type. It is false where the field is absent. */
  record Test(StoredField field, Operator operator, List<Object> values) implements Condition {

    @Override
    public Truth judge(Map<String, AttributeValue> item, Predicate<StoredField> known) {
      if (!known.test(field)) {
        return Truth.UNKNOWN;
      }
      if (Attributes.isAbsent(field.storedIn(item))) {
        return Truth.FALSE;
      }
      if (operator == Operator.PRESENT) {
        return Truth.TRUE;
      }
      Object found = field.read(item);
      for (Object value : values) {
        if (found != null && holds(found, value)) {
          return Truth.TRUE;
        }
      }
      return Truth.FALSE;
    }

    /** Stored values that tell: all that the field can have, or else those that the test names. */
    public List<AttributeValue> candidates() {
      FieldType type = field.type();
      return operator == Operator.CONTAINS || !type.domain().isEmpty()
          ? type.domain()
          : values.stream().map(type::accept).filter(Objects::nonNull).map(type::bound).toList();
    }

    private boolean holds(Object found, Object value) {
      return switch (operator) {
        case ONE_OF_ANY_CASE ->
            found instanceof String text && text.equalsIgnoreCase((String) value);
        case LESS -> field.type().order(found, value).filter(order -> order < 0).isPresent();
        case AT_MOST -> field.type().order(found, value).filter(order -> order <= 0).isPresent();
        case GREATER -> field.type().order(found, value).filter(order -> order > 0).isPresent();
        case AT_LEAST -> field.type().order(found, value).filter(order -> order >= 0).isPresent();
        case CONTAINS ->
            found instanceof List<?> elements
                ? elements.contains(value)
                : found instanceof String text
                    && value instanceof String part
                    && text.contains(part);
        default -> found.equals(value);
      };
    }

    @Override
    public String words(boolean affirmed) {
      return field
          + (affirmed ? " is " : " is not ")
          + operator.words
          + values.stream().map(Object::toString).collect(Collectors.joining(" or "));
    }

    @Override
    public Stream<Test> tests() {
      return Stream.of(this);
    }
  }
}
