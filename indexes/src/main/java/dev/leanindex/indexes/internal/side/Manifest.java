package dev.leanindex.indexes.internal.side;

import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Names the rows that an item has in the side table. A stream of new images does not say what an
 * item was listed under, so this does. It is a stored format.
 *
 * @param unfinished whether any of the rows may be absent, because a writer is at them or has died
 * @param token that of its last writer; null if the item has no manifest
 */
public record Manifest(Set<Key> rows, boolean unfinished, @Nullable AttributeValue token) {
  static final Manifest NONE = new Manifest(Set.of(), false, null);
  static final String TOKEN = "token";

  /** The lists under each position, since an item has one position in many. */
  private static final String ROWS = "rows";

  private static final String UNFINISHED = "unfinished";

  /** The item's, out of some of the side table's content. A damaged one counts as unfinished. */
  public static Manifest of(Key item, Map<Key, Map<String, AttributeValue>> found) {
    Map<String, AttributeValue> stored = found.get(SideTable.manifestOf(item));
    if (stored == null) {
      return NONE;
    }
    Set<Key> rows = new LinkedHashSet<>();
    stored
        .getOrDefault(ROWS, AttributeValue.fromM(Map.of()))
        .m()
        .forEach(
            (position, lists) ->
                lists.ss().forEach(list -> rows.add(SideTable.key(list, position))));
    boolean sound =
        !rows.isEmpty()
            && Attributes.same(stored.get(SideKeys.ITEM), AttributeValue.fromM(item.attributes()));
    return new Manifest(rows, !sound || stored.containsKey(UNFINISHED), stored.get(TOKEN));
  }

  /** Whether it says that the item has just these rows. */
  public boolean isOf(Set<Key> wanted) {
    return !unfinished && rows.equals(wanted);
  }

  /** As the side table holds it for that item. */
  public Map<String, AttributeValue> stored(Key item) {
    Map<String, List<String>> lists = new HashMap<>();
    for (Key row : rows) {
      lists.computeIfAbsent(row.parts().get(1), first -> new ArrayList<>()).add(row.parts().get(0));
    }
    Map<String, AttributeValue> byPosition = new HashMap<>();
    lists.forEach((position, names) -> byPosition.put(position, AttributeValue.fromSs(names)));
    Map<String, AttributeValue> stored = new HashMap<>(SideTable.manifestOf(item).attributes());
    stored.put(SideKeys.ITEM, AttributeValue.fromM(item.attributes()));
    stored.put(ROWS, AttributeValue.fromM(byPosition));
    if (token != null) {
      stored.put(TOKEN, token);
    }
    if (unfinished) {
      stored.put(UNFINISHED, AttributeValue.fromBool(true));
    }
    return stored;
  }
}
