package dev.leanindex.indexes.internal.sweep;

import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep counts and repairs: an item, or a row of the side table that is left over.
 *
 * @param item null for a row that is too damaged to name one
 */
record Suspect(@Nullable Key item, @Nullable Key row) {

  /** Begins the parts of what is in the side table. No part of a key is empty. */
  static final String SIDE = "";

  static Suspect of(Key item) {
    return new Suspect(item, null);
  }

  /** From {@link #parts}. */
  static Suspect of(PhysicalTable table, List<String> parts) {
    if (!parts.get(0).equals(SIDE)) {
      return of(table.keyOfParts(parts));
    }
    List<String> item = parts.subList(3, parts.size());
    return new Suspect(
        item.isEmpty() ? null : table.keyOfParts(item), SideTable.key(parts.get(1), parts.get(2)));
  }

  /** As a checkpoint holds it. */
  List<String> parts() {
    List<String> parts = new ArrayList<>();
    if (row != null) {
      parts.add(SIDE);
      parts.addAll(row.parts());
    }
    if (item != null) {
      parts.addAll(item.parts());
    }
    return List.copyOf(parts);
  }

  /** The key by which a report names it. */
  Key shown() {
    return item != null ? item : Objects.requireNonNull(row);
  }
}
