package dev.leanindex.console.internal;

import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Keeps hidden values off the page. The console has no login, and {@code serve} answers it on the
 * API's own port. Items are judged as they are, and masked only to be shown.
 */
final class HiddenValues {

  static final AttributeValue MASK = AttributeValue.fromS("(hidden)");

  private HiddenValues() {}

  /** Of an item without an entity, all that any entity would hide is hidden. */
  static boolean hides(PhysicalTable table, @Nullable Table entity, String attribute) {
    return (entity == null ? table.entities() : List.of(entity))
        .stream()
            .anyMatch(
                one ->
                    one.layout().hides(attribute)
                        // It may be the hash of a body from before the field was hidden.
                        || (one.layout().hidesAny() && attribute.equals("leanindexInput")));
  }

  /** An item, or an index row, which may not tell its entity. */
  static Map<String, AttributeValue> masked(
      PhysicalTable table, @Nullable Table entity, Map<String, AttributeValue> stored) {
    Map<String, AttributeValue> masked = new HashMap<>(stored);
    masked.replaceAll((attribute, value) -> hides(table, entity, attribute) ? MASK : value);
    return masked;
  }

  /** The key of a row in the side table. One of a list that is gone may hold anything. */
  static Key masked(PhysicalTable table, Key row) {
    boolean hidden =
        SideTable.listOf(table, row).map(HiddenValues::isInPartition).orElse(anyIn(table));
    return hidden ? SideTable.key(MASK.s(), row.parts().get(1)) : row;
  }

  static boolean isInPartition(Index list) {
    return list.partition().fields().stream().anyMatch(StoredField::isHidden);
  }

  static boolean anyIn(PhysicalTable table) {
    return table.entities().stream().anyMatch(one -> one.layout().hidesAny());
  }
}
