package dev.leanindex.cli.cost;

import java.util.List;

/**
 * The mean size of items or index rows. DynamoDB rounds each one up, so the rounded figures are
 * means of their own: those of the mean size would understate a table of many small items.
 *
 * @param readBlocks the 4 KB blocks that reading one by its key is billed for
 * @param writeUnits the 1 KB blocks that writing one is billed for
 */
record Size(double bytes, double readBlocks, double writeUnits) {
  static final int KB = 1024;
  static final int READ_BLOCK = 4 * KB;

  static Size of(double bytes) {
    return new Size(bytes, Math.ceil(bytes / READ_BLOCK), Math.ceil(bytes / KB));
  }

  static Size mean(List<Size> sizes) {
    return new Size(
        sizes.stream().mapToDouble(Size::bytes).average().orElseThrow(),
        sizes.stream().mapToDouble(Size::readBlocks).average().orElseThrow(),
        sizes.stream().mapToDouble(Size::writeUnits).average().orElseThrow());
  }

  Size atMost(Size other) {
    return bytes <= other.bytes ? this : other;
  }

  Size atLeast(Size other) {
    return bytes >= other.bytes ? this : other;
  }
}
