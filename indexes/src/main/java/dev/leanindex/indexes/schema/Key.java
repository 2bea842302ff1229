package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The primary key of an item. */
@API(status = STABLE)
public final class Key {
  private final Map<String, AttributeValue> attributes;
  private final List<String> parts;
  private final int hash;

  Key(List<Field> keyFields, Map<String, AttributeValue> item) {
    Field first = keyFields.get(0);
    AttributeValue partition = part(first, item);
    if (keyFields.size() == 1) {
      attributes = Map.of(first.attribute(), partition);
      parts = List.of(Attributes.text(partition));
    } else {
      Field second = keyFields.get(1);
      AttributeValue sort = part(second, item);
      attributes = Map.of(first.attribute(), partition, second.attribute(), sort);
      parts = List.of(Attributes.text(partition), Attributes.text(sort));
    }
    hash = parts.hashCode();
  }

  private static AttributeValue part(Field field, Map<String, AttributeValue> item) {
    AttributeValue value =
        Objects.requireNonNull(item.get(field.attribute()), "The item lacks part of its key.");
    return value.n() == null ? value : NumberType.attribute(new BigDecimal(value.n()));
  }

  /** The key as DynamoDB takes it. */
  public Map<String, AttributeValue> attributes() {
    return attributes;
  }

  /** The stored text of the partition key and, if there is one, the sort key. */
  public List<String> parts() {
    return parts;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Key key && parts.equals(key.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return String.join("/", parts);
  }
}
