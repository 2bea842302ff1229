package dev.leanindex.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.cost.BreakEven;
import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.CostJson;
import dev.leanindex.operations.cost.Estimate;
import dev.leanindex.operations.cost.SampleScope;
import dev.leanindex.operations.cost.SampledItems;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.cost.Workload;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;

/** The model for the console: what {@code cost --json} prints, and the curves to draw. */
final class CostChart {
  private static final int POINTS_PER_DECADE = 12;

  /** A break-even point this far below the workload would only add flat lines. */
  private static final int FAR_BELOW = 1000;

  private final Target target;

  /** Kept, so that changing an input, the entity or the index does not scan the table again. */
  private final Map<PhysicalTable, SampledItems> samples = new ConcurrentHashMap<>();

  CostChart(Target target) {
    this.target = target;
  }

  /** The options are those of the command, without their dashes. */
  ObjectNode compare(Map<String, String> options) {
    CostComparison comparison = Workload.of(options).compare();
    return withCurves(CostJson.of(comparison), comparison);
  }

  /** Compares for a real table, by its last sample unless a fresh one is wanted. */
  ObjectNode compare(Map<String, String> options, SampleScope scope, boolean fresh) {
    Workload workload = Workload.of(options);
    SampledItems items =
        samples.compute(
            scope.table(),
            (same, last) ->
                last == null || fresh
                    ? SampledItems.take(target, scope.table(), TableSample.DEFAULT_ITEMS)
                    : last);
    TableSample sample = items.of(scope);
    CostComparison comparison = workload.compare(sample);
    ObjectNode json = withCurves(CostJson.of(comparison, sample), comparison);
    ArrayNode notes = json.putArray("notes").add(sample.describe());
    sample.caveats(workload).forEach(notes::add);
    items.sideTable(scope, workload).ifPresent(side -> side.remarks().forEach(notes::add));
    return json;
  }

  /** Over whole decades of pages a month, around the workload and its break-even points. */
  private static ObjectNode withCurves(ObjectNode json, CostComparison comparison) {
    DoubleStream crossings =
        comparison.estimates().stream()
            .flatMap(estimate -> comparison.breakEven(estimate.projection()).stream())
            .mapToDouble(BreakEven::reads)
            .filter(reads -> reads >= comparison.traffic().reads() / FAR_BELOW);
    DoubleSummaryStatistics decades =
        DoubleStream.concat(crossings, DoubleStream.of(comparison.traffic().reads()))
            .map(reads -> Math.log10(Math.max(10, reads)))
            .summaryStatistics();
    long first = Math.round(decades.getMin()) - 1;
    long last = Math.max(Math.round(decades.getMax()) + 1, first + 3);
    ArrayNode curves = json.putArray("curves");
    for (long step = first * POINTS_PER_DECADE; step <= last * POINTS_PER_DECADE; step++) {
      double reads = Math.pow(10, (double) step / POINTS_PER_DECADE);
      ObjectNode point = curves.addObject().put("reads", CostJson.tidy(reads));
      for (Estimate estimate : comparison.estimates()) {
        point.put(estimate.projection().name(), CostJson.tidy(estimate.dollarsAt(reads)));
      }
    }
    return json;
  }
}
