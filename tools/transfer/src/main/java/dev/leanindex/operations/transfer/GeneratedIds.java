package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Ids for rows that have none, from the row's cells and from how many equal rows came before it. So
 * a second run makes the same ids, whatever its options and wherever rows were added or removed.
 * Stored ids depend on this recipe, so it must never change.
 */
final class GeneratedIds {
  /** Each such row is remembered, and this many fit a heap of 256 MB. */
  static final int LIMIT = 2_000_000;

  private static final int ID_BYTES = 16;

  private final Table table;
  private final Map<Long, Integer> occurrences = new HashMap<>();

  GeneratedIds(Table table) {
    this.table = table;
  }

  static boolean canMake(Table table, Field field) {
    return field.kind() == FieldKind.ID && table.layout().key().makes(field);
  }

  /** Adds the ids that the input lacks, and tells whether there were any. */
  boolean complete(Row.Read row, Map<String, Object> input) {
    List<Field> missing =
        table.keyFields().stream()
            .filter(field -> canMake(table, field) && !input.containsKey(field.name()))
            .toList();
    if (missing.isEmpty()) {
      return false;
    }
    String content = Digest.hex(cells(row), ID_BYTES);
    int occurrence =
        occurrences.merge(
            HexFormat.fromHexDigitsToLong(content, 0, Long.BYTES * 2), 1, Integer::sum);
    for (Field field : missing) {
      input.put(
          field.name(),
          Digest.hex(List.of(field.name(), content, Integer.toString(occurrence)), ID_BYTES));
    }
    return true;
  }

  /** Columns that are left out count too, since they may be all that tells two rows apart. */
  private static List<String> cells(Row.Read row) {
    return IntStream.range(0, row.columns().size())
        .filter(i -> !Cells.isBlank(row.values().get(i)))
        .mapToObj(i -> Columns.simplify(row.columns().get(i)) + ":" + row.values().get(i))
        .sorted()
        .toList();
  }
}
