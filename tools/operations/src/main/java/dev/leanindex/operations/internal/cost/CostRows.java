package dev.leanindex.operations.internal.cost;

import static dev.leanindex.operations.internal.formats.NumberText.dollars;
import static dev.leanindex.operations.internal.formats.NumberText.exact;
import static dev.leanindex.operations.internal.formats.NumberText.number;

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
import java.util.stream.Stream;

/**
 * A comparison in words and figures, which the command and the console each lay out their own way.
 * A row is its label and then its cells. The first row of a table names its columns.
 */
public record CostRows(CostComparison comparison) {
  public static final String LISTS = "Read units for a full page of each list, as sampled";

  public List<List<String>> assumptions() {
    TableShape shape = comparison.shape();
    Traffic traffic = comparison.traffic();
    Prices prices = comparison.prices();
    String all = number(shape.indexed().kilobytes());
    return List.of(
        List.of(
            "Table",
            "%s items of %s KB, each in %s %s"
                .formatted(
                    number(shape.items()),
                    number(shape.item().kilobytes()),
                    number(shape.indexes()),
                    number(shape.indexes()).equals("1") ? "index" : "indexes")),
        List.of(
            "Rows",
            "%s bytes keys-only, %s KB with INCLUDE%s"
                .formatted(
                    number(Math.rint(shape.keys().bytes())),
                    number(shape.included().kilobytes()),
                    all.equals(number(shape.item().kilobytes()))
                        ? ""
                        : ", " + all + " KB with ALL")),
        List.of(
            "A month",
            "%s %spages of %d (%s%% need whole items), %s writes, %s edits"
                .formatted(
                    number(traffic.reads()),
                    traffic.consistent() ? "consistent " : "",
                    traffic.pageSize(),
                    number(traffic.wholePercent()),
                    number(traffic.writes()),
                    number(traffic.edits()))),
        List.of(
            "Prices",
            "$%s a million read units, $%s a million write units, $%s a GB-month"
                .formatted(exact(prices.read()), exact(prices.write()), exact(prices.storage()))));
  }

  /** A table with a column for each projection. */
  public List<List<String>> bill() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("", estimate -> estimate.projection().toString()));
    rows.add(row("Read units a page", estimate -> number(estimate.pageUnits())));
    rows.add(row("Write units a write", estimate -> number(estimate.writeUnits())));
    if (comparison.traffic().edits() > 0) {
      rows.add(row("Write units an edit", estimate -> number(estimate.editUnits())));
    }
    rows.add(row("Index storage, GB", estimate -> number(estimate.indexGb())));
    rows.add(row("Reads", estimate -> dollars(estimate.readDollars())));
    rows.add(row("Writes", estimate -> dollars(estimate.writeDollars())));
    rows.add(row("Index storage", estimate -> dollars(estimate.storageDollars())));
    rows.add(row("A month", estimate -> dollars(estimate.dollars())));
    return rows;
  }

  /** A table with a row for each list that the sample has rows of, or nothing if there is none. */
  public List<List<String>> lists(TableSample sample) {
    if (sample.lists().isEmpty()) {
      return List.of();
    }
    Traffic traffic = comparison.traffic();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("", "Rows", "Item KB", "Keys-only", "INCLUDE", "ALL", "As declared"));
    for (ListSample list : sample.lists()) {
      rows.add(
          List.of(
              list.name() + " in " + list.index(),
              number(list.shape().items()),
              number(list.shape().item().kilobytes()),
              number(list.pageUnits(Projection.KEYS_ONLY, traffic)),
              number(list.pageUnits(Projection.INCLUDE, traffic)),
              number(list.pageUnits(Projection.ALL, traffic)),
              number(list.declaredPageUnits(traffic)) + " (" + list.declared() + ")"));
    }
    return rows;
  }

  private List<String> row(String label, Function<Estimate, String> cell) {
    return Stream.concat(Stream.of(label), comparison.estimates().stream().map(cell)).toList();
  }
}
