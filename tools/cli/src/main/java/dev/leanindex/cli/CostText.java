package dev.leanindex.cli;

import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.internal.cost.CostRows;
import java.util.ArrayList;
import java.util.List;

/** A comparison for the terminal. */
final class CostText {
  private CostText() {}

  static List<String> lines(CostComparison comparison) {
    CostRows rows = new CostRows(comparison);
    List<String> lines = new ArrayList<>(laidOut("%-8s %s", rows.assumptions()));
    lines.add("");
    lines.addAll(laidOut("%-20s" + " %14s".repeat(comparison.estimates().size()), rows.bill()));
    lines.addAll(List.of("", comparison.headline(), ""));
    lines.addAll(comparison.remarks());
    return lines;
  }

  /** With a line for each list that the sample has rows of. */
  static List<String> lines(CostComparison comparison, TableSample sample) {
    List<String> lines = lines(comparison);
    List<List<String>> lists = new CostRows(comparison).lists(sample);
    if (!lists.isEmpty()) {
      int width = lists.stream().mapToInt(row -> row.get(0).length()).max().orElseThrow();
      lines.addAll(List.of("", CostRows.LISTS + ":", ""));
      lines.addAll(laidOut("%-" + width + "s %11s %8s %10s %8s %6s  %s", lists));
    }
    return lines;
  }

  private static List<String> laidOut(String format, List<List<String>> rows) {
    return rows.stream().map(row -> format.formatted(row.toArray())).toList();
  }
}
