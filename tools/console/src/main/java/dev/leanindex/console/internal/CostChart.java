package dev.leanindex.console.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.cost.BreakEven;
import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.Estimate;
import dev.leanindex.operations.cost.SampleScope;
import dev.leanindex.operations.cost.SampledItems;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.cost.Workload;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.internal.cost.CostJson;
import dev.leanindex.operations.internal.cost.CostRows;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.DoubleStream;

/**
 * The model for the console: what {@code cost} prints, as JSON and as rows, and the curves to draw.
 */
final class CostChart {
  private static final int POINTS_PER_DECADE = 12;

  /** A break-even point this far below the workload would only add flat lines. */
  private static final int FAR_BELOW = 1000;

  private static final int SAMPLES_KEPT = 8;

  /** The page names each sample that it wants, and a new visit or Sample again names another. */
  private record Sampling(String name, PhysicalTable table, int size) {}

  private final Connection target;

  /** Kept, so that changing an input, the entity or the index does not scan the table again. */
  private final Map<Sampling, SampledItems> samples = new ConcurrentHashMap<>();

  private final Queue<Sampling> byAge = new ConcurrentLinkedQueue<>();

  CostChart(Connection target) {
    this.target = target;
  }

  /** Takes the command's options without their dashes, its table, and the name of a sampling. */
  ObjectNode compare(Map<String, String> query) {
    Map<String, String> options = new HashMap<>(query);
    String table = options.remove("table");
    String index = options.remove("index");
    String name = Objects.requireNonNullElse(options.remove("sampling"), "");
    int size = SampledItems.size(options.remove("sample"));
    Workload workload = Workload.of(options);
    if (table == null) {
      CostComparison comparison = workload.compare();
      return drawn(CostJson.of(comparison), comparison);
    }
    SampleScope scope = SampleScope.of(target.settings().catalog(), table, index);
    SampledItems items = sample(new Sampling(name, scope.table(), size));
    ObjectNode json =
        scope.hasProjection()
            ? compare(workload, items.of(scope))
            : JsonNodeFactory.instance.objectNode();
    items.sideTable(scope, workload).ifPresent(side -> json.putPOJO("side", side.remarks()));
    return json;
  }

  private static ObjectNode compare(Workload workload, TableSample sample) {
    CostComparison comparison = workload.compare(sample);
    return drawn(CostJson.of(comparison, sample), comparison)
        .put("sampled", sample.describe())
        .putPOJO("caveats", sample.caveats(workload))
        .put("listsTitle", CostRows.LISTS)
        .putPOJO("listRows", new CostRows(comparison).lists(sample));
  }

  private SampledItems sample(Sampling sampling) {
    SampledItems items =
        samples.computeIfAbsent(
            sampling,
            same -> {
              SampledItems taken = SampledItems.take(target, same.table, same.size);
              byAge.add(same);
              return taken;
            });
    if (byAge.size() > SAMPLES_KEPT) {
      samples.remove(byAge.remove());
    }
    return items;
  }

  private static ObjectNode drawn(ObjectNode json, CostComparison comparison) {
    CostRows rows = new CostRows(comparison);
    json.putPOJO("assumptions", rows.assumptions()).putPOJO("bill", rows.bill());
    return withCurves(json, comparison);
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
