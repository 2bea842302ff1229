package dev.leanindex.indexes.internal.values;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A list or a set of one type. Either is read from both stored forms, and a set is read in order.
 *
 * @param max the most elements that it takes
 */
public record CollectionType(FieldKind kind, FieldType element, int max) implements FieldType {

  @Override
  public FieldType atMost(int elements) {
    return new CollectionType(kind, element, elements);
  }

  @Override
  public String expectation() {
    return "an array"
        + (max == UNLIMITED ? "" : " of" + FieldType.atMost(max, "elements"))
        + ", each element "
        + element.expectation();
  }

  @Override
  public @Nullable Object accept(Object input) {
    if (!(input instanceof Collection<?> given)) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Object one : given) {
      Object value = one != null && Inputs.isUnicode(one) ? element.accept(one) : null;
      if (value == null && !(one == null && takesNull())) {
        return null;
      }
      values.add(value);
    }
    AttributeValue stored = store(values);
    return Documents.elements(stored).size() <= max && Documents.isShallow(stored) ? values : null;
  }

  /** DynamoDB has no empty set, so that is NULL here, and stands for no attribute. */
  @Override
  public AttributeValue store(Object value) {
    List<AttributeValue> stored = new ArrayList<>();
    for (Object one : (List<?>) value) {
      stored.add(one == null ? Attributes.NULL : element.store(one));
    }
    if (kind == FieldKind.LIST) {
      return AttributeValue.fromL(stored);
    }
    SortedSet<AttributeValue> members = new TreeSet<>(Attributes::compare);
    members.addAll(stored);
    if (members.isEmpty()) {
      return Attributes.NULL;
    }
    return switch (storedType()) {
      case NS -> AttributeValue.fromNs(members.stream().map(AttributeValue::n).toList());
      case BS -> AttributeValue.fromBs(members.stream().map(AttributeValue::b).toList());
      default -> AttributeValue.fromSs(members.stream().map(AttributeValue::s).toList());
    };
  }

  /** With one element of no use, the rest would be a list that nobody stored. */
  @Override
  public @Nullable Object read(AttributeValue stored) {
    if (!(stored.hasL() || stored.hasSs() || stored.hasNs() || stored.hasBs())) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (AttributeValue one : Documents.elements(stored)) {
      Object value = element.read(one);
      if (value == null && !takesNull()) {
        return null;
      }
      values.add(value);
    }
    boolean ordered = kind == FieldKind.LIST;
    return ordered
        ? Collections.unmodifiableList(values)
        : values.stream().distinct().sorted(this::compareElements).toList();
  }

  private int compareElements(@Nullable Object left, @Nullable Object right) {
    return element.compare(Objects.requireNonNull(left), Objects.requireNonNull(right));
  }

  private boolean takesNull() {
    return element.kind() == FieldKind.ANY;
  }

  @Override
  public AttributeValue.Type storedType() {
    if (kind == FieldKind.LIST) {
      return AttributeValue.Type.L;
    }
    return switch (element.storedType()) {
      case N -> AttributeValue.Type.NS;
      case B -> AttributeValue.Type.BS;
      default -> AttributeValue.Type.SS;
    };
  }
}
