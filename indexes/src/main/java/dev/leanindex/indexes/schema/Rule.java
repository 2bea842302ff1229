package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Which items belong to a set. It is a list of conditions on one field each, all of which must
 * hold, so that a read which sees only some fields can still test those.
 */
@API(status = STABLE)
public final class Rule {
  static final Rule ALWAYS = new Rule(List.of());

  private record Condition(
      Field field, String objection, Predicate<Map<String, AttributeValue>> holds) {}

  private final List<Condition> conditions;

  private Rule(List<Condition> conditions) {
    this.conditions = conditions;
  }

  private static Rule of(Field field, String objection, Predicate<Map<String, AttributeValue>> ok) {
    return new Rule(List.of(new Condition(field, field.name() + " " + objection, ok)));
  }

  public static Rule isTrue(Field flag) {
    return of(flag, "is not true", item -> flag.read(item) instanceof Boolean value && value);
  }

  /** The field is missing, NULL or blank. A value of the wrong type is not absent. */
  public static Rule isAbsent(Field field) {
    return of(field, "is set", item -> Attributes.isAbsent(item.get(field.attribute())));
  }

  /** The field is one of these words, in any letter case. */
  public static Rule isOneOf(Field field, String... words) {
    return of(field, "is not " + String.join(" or ", words), matches(field, List.of(words)));
  }

  /** The field is anything but these words: so an unknown value, or none, stays in sight. */
  public static Rule isNoneOf(Field field, String... words) {
    return of(field, "is " + String.join(" or ", words), matches(field, List.of(words)).negate());
  }

  public Rule and(Rule other) {
    return new Rule(Stream.concat(conditions.stream(), other.conditions.stream()).toList());
  }

  public boolean holds(Map<String, AttributeValue> item) {
    return objection(item, field -> true).isEmpty();
  }

  /** The fields that the rule reads. */
  public List<Field> fields() {
    return conditions.stream().map(Condition::field).distinct().toList();
  }

  /** Why the item does not belong, as far as the known fields tell. */
  Optional<String> objection(Map<String, AttributeValue> item, Predicate<Field> known) {
    for (Condition condition : conditions) {
      if (known.test(condition.field) && !condition.holds.test(item)) {
        return Optional.of(condition.objection);
      }
    }
    return Optional.empty();
  }

  boolean sameAs(Rule other) {
    return objections().equals(other.objections());
  }

  private List<String> objections() {
    return conditions.stream().map(Condition::objection).sorted().toList();
  }

  private static Predicate<Map<String, AttributeValue>> matches(Field field, List<String> words) {
    Set<String> anyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    anyCase.addAll(words);
    return item -> field.read(item) instanceof String text && anyCase.contains(text);
  }
}
