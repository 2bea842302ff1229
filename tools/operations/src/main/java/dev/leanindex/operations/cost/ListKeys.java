package dev.leanindex.operations.cost;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Reads a list's keys in rows that a Scan gave, whose partition and shard nobody asked for. */
@API(status = INTERNAL)
public final class ListKeys {
  private ListKeys() {}

  /** What stands in each placeholder, or null if the row's key is not of the list's template. */
  public static @Nullable List<AttributeValue> parts(
      Index list, IndexKey key, Map<String, AttributeValue> row) {
    AttributeValue stored = row.get(key.attribute());
    List<AttributeValue> unsharded =
        stored != null && stored.s() != null && list.isSharded() && key.equals(list.partition())
            ? key.template().parts(AttributeValue.fromS(stored.s().replaceFirst("#[0-9]+$", "")))
            : null;
    return unsharded != null ? unsharded : key.template().parts(stored);
  }
}
