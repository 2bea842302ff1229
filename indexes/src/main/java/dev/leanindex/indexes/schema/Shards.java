package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Digest;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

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

  /** The value of a bucket in one shard. */
  public static AttributeValue spell(AttributeValue bucket, int shard) {
    return shard == 0 ? bucket : AttributeValue.fromS(bucket.s() + Attributes.SEPARATOR + shard);
  }

  /** The value to write for an item. The same item always gets the same one. */
  public AttributeValue assign(AttributeValue bucket, Key key) {
    if (written == 1) {
      return bucket;
    }
    int hash = ByteBuffer.wrap(Digest.of(key.parts())).getInt();
    return spell(bucket, Math.floorMod(hash, written));
  }

  /** Whether a stored value is the bucket in a shard that is read. */
  public boolean reads(AttributeValue bucket, @Nullable AttributeValue stored) {
    for (int shard = 0; shard < read; shard++) {
      if (spell(bucket, shard).equals(stored)) {
        return true;
      }
    }
    return false;
  }
}
