package dev.leanindex.indexes.schema;

/**
 * How many partitions each bucket of a table is spread over. Shard 0 is the bare value and shard n
 * is {@code value#n}. Any shard that is read is valid for any item, so raising the count moves no
 * data.
 */
public record Shards(int read, int written) {
  public static final int MAX = 32;
  public static final Shards ONE = new Shards(1, 1);

  public Shards {
    if (written < 1 || written > read || read > MAX) {
      throw new IllegalArgumentException("Shards need 1 <= written <= read <= " + MAX + ".");
    }
  }

  /** The view of a repair, which empties the shards that are read but no longer written. */
  public Shards onlyWritten() {
    return new Shards(written, written);
  }
}
