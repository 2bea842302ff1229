package dev.leanindex.indexes.internal.placement;

import dev.leanindex.indexes.internal.keys.KeyTuple;
import dev.leanindex.indexes.schema.Index;
import java.util.List;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Where an item belongs in an index, judged by its source attributes alone. */
public sealed interface Placement {

  /**
   * It belongs under these values of its {@link KeyTuple}s. The partition is that of the first
   * shard.
   */
  record In(AttributeValue partition, AttributeValue sort) implements Placement {
    /** From a value for each of the list's keys. */
    public static In of(Index list, List<AttributeValue> keys) {
      int partition = list.partition().keys().size();
      return new In(
          KeyTuple.join(keys.subList(0, partition)),
          KeyTuple.join(keys.subList(partition, keys.size())));
    }

    /** The value of one of the list's keys, by its place among them. */
    public AttributeValue key(int place) {
      List<AttributeValue> first = KeyTuple.split(partition);
      return place < first.size()
          ? first.get(place)
          : KeyTuple.split(sort).get(place - first.size());
    }
  }

  /** It does not belong, and nothing is wrong. */
  record Out(String reason) implements Placement {}

  /**
   * It cannot be indexed until someone corrects its data.
   *
   * @param rejectsWrites whether DynamoDB refuses to store such an item once the index exists
   */
  record Unfit(String reason, boolean rejectsWrites) implements Placement {}
}
