package dev.leanindex.cli;

import static dev.leanindex.operations.cost.NumberText.dollars;
import static dev.leanindex.operations.cost.NumberText.exact;
import static dev.leanindex.operations.cost.NumberText.number;

import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.Estimate;
import dev.leanindex.operations.cost.ListSample;
import dev.leanindex.operations.cost.Prices;
import dev.leanindex.operations.cost.Projection;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.cost.TableShape;
import dev.leanindex.operations.cost.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A comparison for the terminal. */
final class CostText {
  private final CostComparison comparison;
  private final List<String> lines = new ArrayList<>();

  private CostText(CostComparison comparison) {
    this.comparison = comparison;
  }

  static List<String> lines(CostComparison comparison) {
    CostText text = new CostText(comparison);
    text.assumptions();
    text.lines.add("");
    text.table();
    text.lines.addAll(List.of("", comparison.headline(), ""));
    text.lines.addAll(comparison.remarks());
    return text.lines;
  }

  /** With a line for each list that the sample has rows of. */
  static List<String> lines(CostComparison comparison, TableSample sample) {
    List<String> lines = lines(comparison);
    if (sample.lists().isEmpty()) {
      return lines;
    }
    Traffic traffic = comparison.traffic();
    int width = sample.lists().stream().mapToInt(list -> label(list).length()).max().orElseThrow();
    String format = "%-" + width + "s %11s %8s %10s %8s %6s  %s";
    lines.addAll(List.of("", "Read units for a full page of each list, as sampled:", ""));
    lines.add(
        format.formatted("", "Rows", "Item KB", "Keys-only", "INCLUDE", "ALL", "As declared"));
    for (ListSample list : sample.lists()) {
      lines.add(
          format.formatted(
              label(list),
              number(list.shape().items()),
              number(list.shape().item().kilobytes()),
              number(list.pageUnits(Projection.KEYS_ONLY, traffic)),
              number(list.pageUnits(Projection.INCLUDE, traffic)),
              number(list.pageUnits(Projection.ALL, traffic)),
              number(list.declaredPageUnits(traffic)) + " (" + list.declared() + ")"));
    }
    return lines;
  }

  private static String label(ListSample list) {
    return list.name() + " in " + list.index();
  }

  private void assumptions() {
    TableShape shape = comparison.shape();
    Traffic traffic = comparison.traffic();
    Prices prices = comparison.prices();
    String all = number(shape.indexed().kilobytes());
    lines.add(
        "Table    %s items of %s KB, each in %s %s"
            .formatted(
                number(shape.items()),
                number(shape.item().kilobytes()),
                number(shape.indexes()),
                number(shape.indexes()).equals("1") ? "index" : "indexes"));
    lines.add(
        "Rows     %s bytes keys-only, %s KB with INCLUDE%s"
            .formatted(
                number(Math.rint(shape.keys().bytes())),
                number(shape.included().kilobytes()),
                all.equals(number(shape.item().kilobytes())) ? "" : ", " + all + " KB with ALL"));
    lines.add(
        "A month  %s %spages of %d (%s%% need whole items), %s writes, %s edits"
            .formatted(
                number(traffic.reads()),
                traffic.consistent() ? "consistent " : "",
                traffic.pageSize(),
                number(traffic.wholePercent()),
                number(traffic.writes()),
                number(traffic.edits())));
    lines.add(
        "Prices   $%s a million read units, $%s a million write units, $%s a GB-month"
            .formatted(exact(prices.read()), exact(prices.write()), exact(prices.storage())));
  }

  private void table() {
    row("", estimate -> estimate.projection().toString());
    row("Read units a page", estimate -> number(estimate.pageUnits()));
    row("Write units a write", estimate -> number(estimate.writeUnits()));
    if (comparison.traffic().edits() > 0) {
      row("Write units an edit", estimate -> number(estimate.editUnits()));
    }
    row("Index storage, GB", estimate -> number(estimate.indexGb()));
    row("Reads", estimate -> dollars(estimate.readDollars()));
    row("Writes", estimate -> dollars(estimate.writeDollars()));
    row("Index storage", estimate -> dollars(estimate.storageDollars()));
    row("A month", estimate -> dollars(estimate.dollars()));
  }

  private void row(String label, Function<Estimate, String> cell) {
    StringBuilder line = new StringBuilder("%-20s".formatted(label));
    comparison
        .estimates()
        .forEach(estimate -> line.append(" %14s".formatted(cell.apply(estimate))));
    lines.add(line.toString());
  }
}
