package dev.leanindex.indexes.internal.sweep;

import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.keys.KeyTuple;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Key;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** The partitions of indexes and of the side table that a repair writes to. */
final class HotKeys {
  private HotKeys() {}

  /**
   * The write units that go to each. An index that is left out counts too, since it may exist.
   *
   * @param itemUnits what a row takes that has the whole item
   */
  static Map<Object, Double> of(
      Deployment deployed, Suspect suspect, ItemMender.@Nullable Scanned image, double itemUnits) {
    Map<Object, Double> units = new HashMap<>();
    Set<Key> sideRows = new HashSet<>();
    Optional.ofNullable(suspect.row()).ifPresent(sideRows::add);
    if (image != null) {
      Map<String, AttributeValue> before = image.item();
      Map<String, AttributeValue> after = KeyChanges.of(deployed, before).appliedTo(before);
      for (GlobalIndex index : deployed.table().indexes()) {
        // What an INCLUDE row takes is not known, since the Scan leaves most attributes out.
        boolean whole = index.projection() != ProjectionType.KEYS_ONLY;
        List<AttributeValue> old = rowKey(index, before);
        List<AttributeValue> wanted = rowKey(index, after);
        boolean rewritten = !old.equals(wanted) || (whole && !before.equals(after));
        Stream.of(old, wanted)
            .distinct()
            .filter(row -> rewritten && !row.isEmpty())
            .forEach(
                row ->
                    units.merge(
                        List.of(
                            index.name(),
                            KeyTuple.join(row.subList(0, index.partitionKey().size()))),
                        whole ? itemUnits : 1,
                        Double::sum));
      }
      SideAudit.Verdict rows = image.rows();
      if (rows != null) {
        sideRows.addAll(rows.seen().manifest().rows());
        sideRows.removeAll(rows.seen().wanted().keySet());
        sideRows.addAll(rows.missing());
      }
    }
    sideRows.forEach(row -> units.merge(row.parts().get(0), 1.0, Double::sum));
    return units;
  }

  /** Empty if the item has no row there. */
  private static List<AttributeValue> rowKey(GlobalIndex index, Map<String, AttributeValue> item) {
    return item.keySet().containsAll(index.key())
        ? index.key().stream().map(item::get).toList()
        : List.of();
  }
}
