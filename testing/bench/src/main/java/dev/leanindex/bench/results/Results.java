package dev.leanindex.bench.results;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run found.
 *
 * @param races the contenders of each measure side by side, for the chart
 */
public record Results(String machine, List<Row> rows, Map<String, List<Figure>> races) {
  private static final Target NO_WORSE = Target.atMost(0.03);
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** Results that the benchmarks fill. */
  public static Results empty(String machine) {
    return new Results(machine, new ArrayList<>(), new LinkedHashMap<>());
  }

  /** Ratios and verdicts are worked out anew from the figures. */
  public static Results read(Path file) throws IOException {
    return JSON.readValue(file.toFile(), Results.class);
  }

  /**
   * Each row from the run in which it is the median. The chart is of the first that has its race.
   */
  public static Results median(List<Results> runs) {
    Results merged = empty(runs.get(0).machine);
    // A measure has a row for each thing that it is compared with, in the same order in every run.
    Map<Map.Entry<String, Integer>, List<Row>> alike = new LinkedHashMap<>();
    for (Results run : runs) {
      Map<String, Integer> seen = new HashMap<>();
      for (Row row : run.rows) {
        int place = seen.merge(row.measure(), 1, Integer::sum);
        alike.computeIfAbsent(Map.entry(row.measure(), place), first -> new ArrayList<>()).add(row);
      }
      run.races.forEach(merged.races::putIfAbsent);
    }
    alike.values().forEach(rows -> merged.rows.add(Row.median(rows)));
    return merged;
  }

  public void write(Path file) throws IOException {
    JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), this);
  }

  public void compare(String measure, Figure figure, Figure baseline, @Nullable Target target) {
    rows.add(new Row(measure, figure, baseline, target));
  }

  /** If the entrant's earlier release raced too, also its ratio, and how much higher ours is. */
  public void compare(
      String measure, Timings timings, String name, Figure against, @Nullable Target target) {
    Row ours = new Row(measure, timings.of(name), against, target);
    rows.add(ours);
    if (timings.has(Race.earlier(name))) {
      Row earlier = new Row(measure + ": baseline", timings.of(Race.earlier(name)), against, null);
      rows.add(earlier);
      state(
          measure + ": ratio minus the baseline's",
          Figure.exact(name, "", ours.value() - earlier.value()),
          NO_WORSE);
    }
  }

  public void state(String measure, Figure figure, @Nullable Target target) {
    rows.add(new Row(measure, figure, null, target));
  }

  public void race(String measure, Collection<Figure> figures) {
    races.put(
        measure, figures.stream().sorted(Comparator.comparingDouble(Figure::median)).toList());
  }

  public boolean anyMissed() {
    return rows.stream().anyMatch(row -> row.verdict() == Row.Verdict.MISSED);
  }

  public String markdown() {
    StringBuilder table =
        new StringBuilder(
            "| Measure | leanindex | Against | Ratio | Range of runs | Target | |\n|---|---|---|---|---|---|---|\n");
    rows.forEach(row -> table.append("| ").append(String.join(" | ", cells(row))).append(" |\n"));
    return table + "\n" + machine + "\n";
  }

  private static List<String> cells(Row row) {
    Figure baseline = row.baseline();
    Target target = row.target();
    return List.of(
        row.measure(),
        row.figure().text(),
        baseline == null ? "" : baseline.name() + ": " + baseline.text(),
        baseline == null ? "" : Figure.number(row.value()),
        row.range(),
        target == null ? "" : target.text(),
        switch (row.verdict()) {
          case MET -> "met";
          case MISSED -> "**missed**";
          case NO_TARGET -> "";
        });
  }
}
