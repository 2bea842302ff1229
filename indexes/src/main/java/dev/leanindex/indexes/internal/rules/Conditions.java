package dev.leanindex.indexes.internal.rules;

import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.internal.values.ChoiceType;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What a rule is made of: conditions that must all hold. */
public record Conditions(List<Condition> all) {

  public static final Conditions NONE = new Conditions(List.of());

  public Conditions and(Conditions other) {
    return new Conditions(Stream.concat(all.stream(), other.all.stream()).toList());
  }

  /** Of a whole, unpacked item. */
  public boolean holds(Map<String, AttributeValue> item) {
    return failing(item, field -> true) == null;
  }

  /** The opposite. */
  public Conditions not() {
    Condition inner = asOne();
    return new Conditions(
        List.of(inner instanceof Condition.Not not ? not.inner() : new Condition.Not(inner)));
  }

  /** Whether it fails whatever the values of some fields mean. That they are there is certain. */
  public boolean failsWithout(Map<String, AttributeValue> item, Predicate<StoredField> obscure) {
    List<StoredField> compared =
        asOne()
            .tests()
            .filter(test -> test.operator() != Condition.Operator.PRESENT)
            .map(Condition.Test::field)
            .toList();
    return failing(item, field -> !compared.contains(field) || !obscure.test(field)) != null;
  }

  /** The fields that the rule reads. */
  public List<StoredField> fields() {
    return all.stream().flatMap(Condition::tests).map(Condition.Test::field).distinct().toList();
  }

  /** Why the rule would tell a hidden value, if it tests one for more than its presence. */
  public Optional<String> disclosure() {
    return asOne()
        .tests()
        .filter(test -> test.field().isHidden() && test.operator() != Condition.Operator.PRESENT)
        .findFirst()
        .map(
            test ->
                test.field()
                    + " is hidden, and what this rule decides would tell its value. Test only whether it is present.");
  }

  /** The first condition that is false, as far as the known fields tell. */
  public @Nullable Condition failing(
      Map<String, AttributeValue> item, Predicate<StoredField> known) {
    for (Condition condition : all) {
      if (condition.judge(item, known) == Condition.Truth.FALSE) {
        return condition;
      }
    }
    return null;
  }

  public boolean sameAs(Conditions other) {
    return equals(other) || (all.containsAll(other.all) && other.all.containsAll(all));
  }

  /** The tests that no value of their field can meet, each with its fix. */
  public List<String> mistakes() {
    List<String> mistakes = new ArrayList<>();
    for (Condition.Test test : asOne().tests().toList()) {
      StoredField field = test.field();
      boolean word = field.type() instanceof TextType || field.type() instanceof ChoiceType;
      for (Object value : test.values()) {
        if (test.operator() == Condition.Operator.ONE_OF_ANY_CASE && !word) {
          mistakes.add(field + " is no text, so it is never the word " + value + ". Use Rule.is.");
        } else if (field.kind() == FieldKind.CHOICE && field.type().accept(value) == null) {
          mistakes.add(Names.unknown("choice of " + field, value.toString(), field.choices()));
        } else if (value instanceof Boolean && word) {
          mistakes.add(field + " is no flag, so it is never true. Test it for a value.");
        }
      }
    }
    return mistakes;
  }

  public Condition asOne() {
    return all.size() == 1 ? all.get(0) : new Condition.Junction(true, all);
  }
}
