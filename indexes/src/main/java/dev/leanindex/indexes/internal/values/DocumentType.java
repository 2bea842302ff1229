package dev.leanindex.indexes.internal.values;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Plain JSON: an object where the kind is a map, and otherwise any value. */
public record DocumentType(FieldKind kind) implements FieldType {

  /** Also the type of every value within a map. */
  public static final DocumentType ANY = new DocumentType(FieldKind.ANY);

  @Override
  public String expectation() {
    return (kind == FieldKind.MAP ? "an object" : "JSON")
        + " in valid Unicode, at most "
        + Documents.MAX_DEPTH
        + " levels deep, with no empty name and no number of more than 38 significant digits";
  }

  /** Its stored form already, since finding that is the only way to check it. */
  @Override
  public @Nullable Object accept(Object input) {
    return kind == FieldKind.MAP && !(input instanceof Map) ? null : Documents.store(input);
  }

  @Override
  public AttributeValue store(Object value) {
    return value instanceof AttributeValue stored
        ? stored
        : Objects.requireNonNull(Documents.store(value));
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    return kind == FieldKind.MAP && !stored.hasM() ? null : Documents.read(stored);
  }

  @Override
  public AttributeValue.Type storedType() {
    return AttributeValue.Type.M;
  }
}
