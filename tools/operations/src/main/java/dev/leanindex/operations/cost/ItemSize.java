package dev.leanindex.operations.cost;

import dev.leanindex.indexes.internal.values.Attributes;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The mean size of items or index rows. DynamoDB rounds each one up, so the rounded figures are
 * means of their own: those of the mean size would understate a table of many small items.
 *
 * @param readBlocks the 4 KB blocks that reading one by its key is billed for
 * @param writeUnits the 1 KB blocks that writing one is billed for
 */
public record ItemSize(double bytes, double readBlocks, double writeUnits) {
  static final int KB = 1024;
  static final int READ_BLOCK = 4 * KB;

  static ItemSize of(double bytes) {
    return new ItemSize(bytes, Math.ceil(bytes / READ_BLOCK), Math.ceil(bytes / KB));
  }

  static ItemSize of(Map<String, AttributeValue> item) {
    return of((double) Attributes.size(item));
  }

  static ItemSize mean(List<ItemSize> sizes) {
    return new ItemSize(
        sizes.stream().mapToDouble(ItemSize::bytes).average().orElseThrow(),
        sizes.stream().mapToDouble(ItemSize::readBlocks).average().orElseThrow(),
        sizes.stream().mapToDouble(ItemSize::writeUnits).average().orElseThrow());
  }

  ItemSize atMost(ItemSize other) {
    return bytes <= other.bytes ? this : other;
  }

  ItemSize atLeast(ItemSize other) {
    return bytes >= other.bytes ? this : other;
  }

  public double kilobytes() {
    return bytes / KB;
  }
}
