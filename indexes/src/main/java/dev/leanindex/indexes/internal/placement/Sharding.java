package dev.leanindex.indexes.internal.placement;

import dev.leanindex.indexes.internal.keys.KeyTuple;
import dev.leanindex.indexes.internal.keys.ShardNumber;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Shards;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The shards of one key: those of its {@code {#shard}}, or the table's, or else just one. A bucket
 * is the key's value in the first of them. Any shard that is read is right for any item.
 */
public record Sharding(IndexKey key, int read, int written) {

  public static Sharding of(IndexKey key, Shards table) {
    int own = key.template().shard().map(ShardNumber::count).orElse(1);
    return key.isSharded()
        ? new Sharding(key, table.read(), table.written())
        : new Sharding(key, own, own);
  }

  /** How many shards a list reads. Only one of its keys can have several. */
  public static int count(Index list, Shards table) {
    int count = 1;
    for (IndexKey key : list.partition().keys()) {
      count *= of(key, table).read;
    }
    return count;
  }

  /** A partition of the list in one of those. */
  public static AttributeValue spell(
      Index list, Shards table, AttributeValue partition, int shard) {
    List<AttributeValue> values = new ArrayList<>();
    for (AttributeValue bucket : KeyTuple.split(partition)) {
      values.add(of(list.keys().get(values.size()), table).spell(bucket, shard));
    }
    return KeyTuple.join(values);
  }

  /** The bucket in every shard that is read. */
  public List<AttributeValue> all(AttributeValue bucket) {
    return IntStream.range(0, read).mapToObj(shard -> spell(bucket, shard)).toList();
  }

  /**
   * The value to write: an item stays in the shard that it has, or else always gets the same one.
   */
  public AttributeValue place(
      AttributeValue bucket, @Nullable AttributeValue stored, Supplier<Key> item) {
    for (int shard = 0; stored != null && shard < read; shard++) {
      if (Attributes.same(spell(bucket, shard), stored)) {
        return stored;
      }
    }
    return written == 1
        ? bucket
        : spell(
            bucket,
            Math.floorMod(ByteBuffer.wrap(Digest.of(item.get().parts())).getInt(), written));
  }

  private AttributeValue spell(AttributeValue bucket, int shard) {
    if (shard == 0 || read == 1) {
      return bucket;
    }
    return key.isSharded()
        ? AttributeValue.fromS(bucket.s() + Attributes.SEPARATOR + shard)
        : key.template().inShard(bucket, shard);
  }
}
