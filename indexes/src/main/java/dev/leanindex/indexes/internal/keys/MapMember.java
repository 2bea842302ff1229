package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import dev.leanindex.indexes.internal.values.TimeType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A value within a map, as in {@code {address.city}}. Its placeholder's format gives it a type. */
final class MapMember extends StoredField {
  private final StoredField map;
  private final List<String> path;

  MapMember(StoredField map, String name, FieldType type) {
    super(name, type, SLOT.concat(name));
    this.map = map;
    path = List.of(name.substring(map.name().length() + 1).split("\\.", -1));
    if (path.contains("")) {
      throw new IllegalArgumentException(
          "{%s} lacks a member's name. Write one after each dot.".formatted(name));
    }
  }

  @Override
  public @Nullable AttributeValue storedIn(Map<String, AttributeValue> item) {
    if (item.containsKey(slot())) {
      return item.get(slot());
    }
    AttributeValue value = map.storedIn(item);
    for (String member : path) {
      value = value == null ? null : value.m().get(member);
    }
    // Nothing declares what a member is, so a time may have either form, and a number be text.
    if (value != null && type() instanceof TimeType && value.type() != storedType()) {
      Object time = type().accept(fromText(Attributes.text(value)));
      return time == null ? value : type().store(time);
    }
    return value != null
            && type() instanceof TextType
            && (value.n() != null || value.bool() != null)
        ? AttributeValue.fromS(
            Attributes.text(value.n() == null ? value : Attributes.ofText(value.n(), value.type())))
        : value;
  }

  /** One request may give it to a placeholder of text and to one of a number. */
  @Override
  public Object sought(String parameter, Object input) {
    boolean scalar = input instanceof String || input instanceof Number || input instanceof Boolean;
    return super.sought(
        parameter,
        scalar
            ? fromText(
                input instanceof BigDecimal number ? number.toPlainString() : input.toString())
            : input);
  }

  @Override
  public StoredField whole() {
    return map;
  }

  @Override
  public String attribute() {
    return map.attribute();
  }

  @Override
  public boolean isStored() {
    return true;
  }

  @Override
  public boolean isHidden() {
    return map.isHidden();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof MapMember member
        && map.equals(member.map)
        && path.equals(member.path)
        && type().equals(member.type());
  }

  @Override
  public int hashCode() {
    return name().hashCode();
  }
}
