package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.StoredField;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One attribute of a table's or an index's key: a {@link StoredField}, or else made of some. */
public interface KeyAttribute {

  /** The name under which DynamoDB stores it. */
  String attribute();

  AttributeValue.Type storedType();

  KeyTemplate template();

  /** Whether its values are spread over shards. */
  default boolean isSharded() {
    return false;
  }

  /** Whether the other is the same attribute, made in the same way. */
  default boolean sameAs(KeyAttribute other) {
    if (this instanceof StoredField || other instanceof StoredField) {
      return equals(other);
    }
    return attribute().equals(other.attribute())
        && template().equals(other.template())
        && isSharded() == other.isSharded();
  }
}
