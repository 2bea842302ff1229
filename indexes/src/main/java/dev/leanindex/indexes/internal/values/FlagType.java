package dev.leanindex.indexes.internal.values;

import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** True or false. */
public record FlagType() implements FieldType {

  @Override
  public FieldKind kind() {
    return FieldKind.FLAG;
  }

  @Override
  public String expectation() {
    return "true or false";
  }

  @Override
  public @Nullable Object accept(Object input) {
    return input instanceof Boolean ? input : null;
  }

  @Override
  public Object fromText(String text) {
    boolean known = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    return known ? Boolean.valueOf(text) : text;
  }

  @Override
  public AttributeValue store(Object value) {
    return AttributeValue.fromBool((Boolean) value);
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    return stored.bool();
  }

  @Override
  public AttributeValue.Type storedType() {
    return AttributeValue.Type.BOOL;
  }

  @Override
  public List<AttributeValue> domain() {
    return List.of(store(false), store(true));
  }

  @Override
  public int compare(Object left, Object right) {
    return Boolean.compare((Boolean) left, (Boolean) right);
  }
}
