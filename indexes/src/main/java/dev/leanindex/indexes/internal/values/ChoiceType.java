package dev.leanindex.indexes.internal.values;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One of a few words, in any letter case. Another writer's unknown word is read as it is. */
public record ChoiceType(List<String> choices) implements FieldType {

  @Override
  public FieldKind kind() {
    return FieldKind.CHOICE;
  }

  @Override
  public String expectation() {
    return "one of " + String.join(", ", choices);
  }

  @Override
  public @Nullable Object accept(Object input) {
    for (String choice : choices) {
      if (Inputs.plain(input) instanceof String text && choice.equalsIgnoreCase(text)) {
        return choice;
      }
    }
    return null;
  }

  @Override
  public AttributeValue store(Object value) {
    return AttributeValue.fromS((String) value);
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    if (stored.s() == null || Attributes.isAbsent(stored)) {
      return null;
    }
    Object known = accept(stored.s());
    return known != null ? known : stored.s();
  }

  @Override
  public AttributeValue.Type storedType() {
    return AttributeValue.Type.S;
  }

  @Override
  public List<AttributeValue> domain() {
    return choices.stream().map(this::store).toList();
  }

  @Override
  public Optional<Integer> order(Object left, Object right) {
    return Optional.of(choices.indexOf(left))
        .filter(rank -> rank >= 0)
        .map(rank -> rank - choices.indexOf(right));
  }
}
