package dev.leanindex.indexes.internal.placement;

import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Where an item belongs in an index, judged by its source attributes alone. */
public sealed interface Placement {

  /**
   * It belongs under these keys. The partition has no shard suffix; with no sort key, the sort is
   * NULL.
   */
  record In(AttributeValue partition, AttributeValue sort) implements Placement {}

  /** It does not belong, and nothing is wrong. */
  record Out(String reason) implements Placement {}

  /**
   * It cannot be indexed until someone corrects its data.
   *
   * @param rejectsWrites whether DynamoDB refuses to store such an item once the index exists
   */
  record Unfit(String reason, boolean rejectsWrites) implements Placement {}
}
