package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.NumberType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The primary key of an item. */
public final class Key {

  private final Map<String, AttributeValue> attributes;
  private final List<String> parts;
  private final int hash;
  private final @Nullable Key otherwise;

  Key(List<String> keys, Map<String, AttributeValue> item, @Nullable Key otherwise) {
    String first = keys.get(0);
    AttributeValue partition = part(first, item);
    if (keys.size() == 1) {
      attributes = Map.of(first, partition);
      parts = List.of(Attributes.text(partition));
    } else {
      String second = keys.get(1);
      AttributeValue sort = part(second, item);
      attributes = Map.of(first, partition, second, sort);
      parts = List.of(Attributes.text(partition), Attributes.text(sort));
    }
    hash = parts.hashCode();
    this.otherwise = otherwise;
  }

  /** The first of one or two spellings, with the other if that is another key. */
  static Key spelt(List<String> keys, List<Map<String, AttributeValue>> spellings) {
    Key last = new Key(keys, spellings.get(spellings.size() - 1), null);
    Key first = spellings.size() == 1 ? last : new Key(keys, spellings.get(0), last);
    return first.equals(last) ? last : first;
  }

  private static AttributeValue part(String attribute, Map<String, AttributeValue> item) {
    AttributeValue value =
        Objects.requireNonNull(item.get(attribute), "The item lacks part of its key.");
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

  /**
   * The keys to try, in order. A caller's {@code 2026-06-23T09:14:00Z} may be how another writer
   * spelt the key, or else stand for our own spelling of that time.
   */
  @API(status = INTERNAL)
  public List<Key> spellings() {
    return otherwise == null ? List.of(this) : List.of(this, otherwise);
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
