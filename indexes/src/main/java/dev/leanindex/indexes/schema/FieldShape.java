package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apiguardian.api.API;

/** As much of a field's type as decides which Java types can hold its values. */
@API(status = INTERNAL)
public final class FieldShape {

  /** That of every value within a map. */
  public static final FieldShape ANY = new FieldShape(new DocumentType(Field.Kind.ANY));

  private final FieldType type;

  private FieldShape(FieldType type) {
    this.type = type;
  }

  public static FieldShape of(Field field) {
    return new FieldShape(field.type());
  }

  public Field.Kind kind() {
    return type.kind();
  }

  public List<String> choices() {
    return type instanceof ChoiceType choice ? choice.choices() : List.of();
  }

  /** Whether it is a time that is stored without an offset. */
  public boolean isLocalTime() {
    return type instanceof TimeType time && time.form() == TimeForm.LOCAL_TEXT;
  }

  /** That of the values within it. */
  public FieldShape element() {
    return type instanceof CollectionType many ? new FieldShape(many.element()) : ANY;
  }
}
