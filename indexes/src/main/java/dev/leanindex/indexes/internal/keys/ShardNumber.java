package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.internal.values.NumberType;
import dev.leanindex.indexes.internal.values.StoredField;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What {@code {#shard}} stands for. No item has it, so a template gives the key of the first shard.
 */
public final class ShardNumber extends StoredField {
  public static final String NAME = "#shard";

  /** The most shards of an index. A page takes a Query for each. */
  public static final int MAX = 256;

  /** Until its index says which shards there are. */
  static final ShardNumber UNCOUNTED = new ShardNumber(0, 0, NumberType.TEXT);

  private final int first;
  private final int count;

  ShardNumber(int first, int count, FieldType type) {
    super(NAME, type, SLOT.concat(NAME));
    this.first = first;
    this.count = count;
  }

  public int first() {
    return first;
  }

  public int count() {
    return count;
  }

  /** The item, for a template to give its key in one of the shards, counted from 0. */
  public Map<String, AttributeValue> into(Map<String, AttributeValue> item, int shard) {
    Map<String, AttributeValue> sharded = new HashMap<>(item);
    sharded.put(slot(), stored(shard));
    return sharded;
  }

  AttributeValue stored(int shard) {
    return type().store(BigDecimal.valueOf((long) first + shard));
  }

  @Override
  public AttributeValue storedIn(Map<String, AttributeValue> item) {
    return item.getOrDefault(slot(), stored(0));
  }

  @Override
  public String attribute() {
    return NAME;
  }

  @Override
  public boolean isStored() {
    return false;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof ShardNumber shard
        && first == shard.first
        && count == shard.count
        && type().equals(shard.type());
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, count);
  }
}
