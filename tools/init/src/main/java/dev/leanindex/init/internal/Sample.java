package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * The items from which one table is drafted, in the order of their keys.
 *
 * @param whole whether the table has no others
 */
record Sample(TableLayout table, List<Row> rows, boolean whole) {
  Sample {
    Comparator<Row> order =
        table.key().stream().map(Sample::by).reduce(Comparator::thenComparing).orElseThrow();
    rows = rows.stream().sorted(order).toList();
  }

  private static Comparator<Row> by(String attribute) {
    return Comparator.comparing(
        row -> Objects.requireNonNull(row.item().get(attribute)), Attributes::compare);
  }
}
