package dev.leanindex.indexes.internal.placement;

import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The layout of the table that holds the rows of every {@link Index#each} list of another table.
 * This is a stored format. A row has what one of a keys-only index would have:
 *
 * <ul>
 *   <li>{@code list}, the partition key: {@code entity/index#partition};
 *   <li>{@code position}, the sort key: the list's sort key as sortable text, a space, and a hash
 *       of the item's key. It is the same under each of the item's members;
 *   <li>{@code sort} and {@code item}: the list's sort key and the item's key, as they are.
 * </ul>
 *
 * <p>An item with rows also has a manifest there, which names them.
 */
public final class SideTable {

  private static final String MANIFEST = "manifest";
  private static final int HASH_BYTES = 16;
  private static final PhysicalTable ROWS = Deployment.SIDE_TABLE;

  /** What a row says. With no sort key, the sort is NULL. */
  public record Entry(Key item, AttributeValue sort) {}

  private SideTable() {}

  /** The rows that a stored item should have, by their keys. One that is undeclared has none. */
  public static Map<Key, Map<String, AttributeValue>> rowsOf(
      PhysicalTable table, Map<String, AttributeValue> item) {
    Map<Key, Map<String, AttributeValue>> rows = new LinkedHashMap<>();
    Table entity = table.entityOf(item).orElse(null);
    if (entity == null) {
      return rows;
    }
    Key key = entity.keyOf(item);
    for (Index list : entity.sideLists()) {
      for (Placement placement : Placements.all(list, entity.layout().unpack(item))) {
        if (placement instanceof Placement.In in) {
          Map<String, AttributeValue> row = new HashMap<>();
          row.put(SideKeys.LIST, partition(entity, list, in.partition()));
          row.put(SideKeys.POSITION, position(in.sort(), key));
          row.put(SideKeys.ITEM, AttributeValue.fromM(key.attributes()));
          row.putAll(list.sort().stored(in.sort()));
          rows.put(ROWS.keyOf(row), row);
        }
      }
    }
    return rows;
  }

  public static AttributeValue partition(Table entity, Index list, AttributeValue partition) {
    return AttributeValue.fromS(prefix(entity, list) + Attributes.text(partition));
  }

  public static AttributeValue position(AttributeValue sort, Key item) {
    return AttributeValue.fromS(SortableText.of(sort) + SortableText.END + hash(item));
  }

  /** A position that no row has: just below those with this sort key, or just above them. */
  public static AttributeValue edge(AttributeValue sort, boolean above) {
    return AttributeValue.fromS(SortableText.of(sort) + (above ? SortableText.ESCAPE : ""));
  }

  /** Whether a position can begin with this sort key. */
  static boolean hasRoomFor(AttributeValue sort) {
    return Attributes.utf8Length(SortableText.of(sort)) + 1 + 2 * HASH_BYTES
        <= Attributes.SORT_KEY_BYTES;
  }

  /** The list that a row is in, unless the table no longer declares it. */
  public static Optional<Index> listOf(PhysicalTable table, Key row) {
    return table.entities().stream()
        .flatMap(
            entity ->
                entity.sideLists().stream()
                    .filter(list -> row.parts().get(0).startsWith(prefix(entity, list))))
        .findFirst();
  }

  /** The text of the partition that a row of the list is in; null for any other row. */
  public static @Nullable String partitionOf(Table entity, Index list, Key row) {
    String stored = row.parts().get(0);
    String prefix = prefix(entity, list);
    return stored.startsWith(prefix) ? stored.substring(prefix.length()) : null;
  }

  /** What a row or a manifest says, or null if its attributes contradict its key. */
  public static @Nullable Entry read(PhysicalTable table, Map<String, AttributeValue> row) {
    AttributeValue item = row.get(SideKeys.ITEM);
    AttributeValue sort = row.getOrDefault(SideKeys.SORT, Attributes.NULL);
    if (item == null || !table.hasKey(item.m())) {
      return null;
    }
    Key key = table.keyOf(item.m());
    boolean sound =
        MANIFEST.equals(Objects.requireNonNull(row.get(SideKeys.POSITION)).s())
            ? manifestOf(key).equals(ROWS.keyOf(row))
            : position(sort, key).equals(row.get(SideKeys.POSITION));
    return sound ? new Entry(key, sort) : null;
  }

  /** Where the manifest of an item is. */
  public static Key manifestOf(Key item) {
    return key("#" + hash(item), MANIFEST);
  }

  public static Key keyOf(Map<String, AttributeValue> row) {
    return ROWS.keyOf(row);
  }

  /** The key of a row, or an IllegalArgumentException if DynamoDB takes no such key. */
  public static Key key(String list, String position) {
    return ROWS.keyOfParts(List.of(list, position));
  }

  private static String prefix(Table entity, Index list) {
    return entity.name() + "/" + list.name() + "#";
  }

  private static String hash(Key item) {
    return Digest.hex(item.parts(), HASH_BYTES);
  }
}
