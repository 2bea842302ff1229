package dev.leanindex.infra;

import static dev.leanindex.functions.internal.runtime.Metric.DISPUTED_ITEMS;
import static dev.leanindex.functions.internal.runtime.Metric.KEYS_REPAIRED;
import static dev.leanindex.functions.internal.runtime.Metric.MALFORMED_RECORDS;
import static dev.leanindex.functions.internal.runtime.Metric.PLAN;
import static dev.leanindex.functions.internal.runtime.Metric.READ_UNITS;
import static dev.leanindex.functions.internal.runtime.Metric.REFUSED;
import static dev.leanindex.functions.internal.runtime.Metric.STALE_ROWS;
import static dev.leanindex.functions.internal.runtime.Metric.UNFIXABLE_ITEMS;
import static dev.leanindex.functions.internal.runtime.Metric.WRITES_HELD_BACK;
import static dev.leanindex.infra.ServiceMetrics.shown;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awscdk.services.cloudwatch.Alarm;
import software.amazon.awscdk.services.cloudwatch.AlarmStatusWidget;
import software.amazon.awscdk.services.cloudwatch.Dashboard;
import software.amazon.awscdk.services.cloudwatch.GraphWidget;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.IWidget;

/** One page: the alarms, then the API, the cost of reads, the functions and the stream. */
final class ServiceDashboard {
  private static final int PAGE_WIDTH = 24;
  private static final List<String> PLANS = List.of("table", "index", "two-hop", REFUSED);

  private ServiceDashboard() {}

  static void add(Stage stage, ServiceMetrics metrics, List<Alarm> alarms) {
    IWidget status =
        AlarmStatusWidget.Builder.create().title("Alarms").alarms(alarms).width(PAGE_WIDTH).build();
    List<List<IWidget>> rows = new ArrayList<>(List.of(List.of(status)));
    metrics.gateway().ifPresent(api -> rows.add(api(api)));
    rows.addAll(List.of(tables(metrics), functions(metrics), stream(metrics)));
    Dashboard dashboard =
        Dashboard.Builder.create(stage.scope(), "Dashboard").widgets(rows).build();
    stage.output("DashboardName", dashboard.getDashboardName());
  }

  private static List<IWidget> api(Gateway.Monitoring api) {
    return List.of(
        graph("Requests", Stream.of(shown(api.requests(), "SampleCount", "Requests"))),
        graph(
            "Errors",
            Stream.of(
                shown(api.clientErrors(), "Sum", "4xx"), shown(api.serverErrors(), "Sum", "5xx"))),
        graph("Latency", Stream.of("p50", "p99").map(rank -> shown(api.latency(), rank, rank))));
  }

  private static List<IWidget> tables(ServiceMetrics metrics) {
    return List.of(
        graph(
            "Read units by plan",
            PLANS.stream().map(plan -> metrics.embedded(READ_UNITS, Map.of(PLAN, plan)))),
        graph("Stale rows dropped", Stream.of(metrics.embedded(STALE_ROWS, Map.of()))),
        graph("Throttled DynamoDB requests", metrics.tables().stream().map(metrics::throttles)));
  }

  private static List<IWidget> functions(ServiceMetrics metrics) {
    List<StackFunction> all = metrics.functions();
    return List.of(
        graph("Duration, p99", all.stream().map(one -> metrics.of(one, "Duration", "p99"))),
        graph("Function errors", all.stream().map(one -> metrics.of(one, "Errors", "Sum"))),
        graph("Function throttles", all.stream().map(metrics::throttles)));
  }

  private static List<IWidget> stream(ServiceMetrics metrics) {
    return List.of(
        graph(
            "Other writers' items",
            Stream.of(
                    KEYS_REPAIRED,
                    DISPUTED_ITEMS,
                    UNFIXABLE_ITEMS,
                    MALFORMED_RECORDS,
                    WRITES_HELD_BACK)
                .map(metric -> metrics.embedded(metric, Map.of()))),
        graph("Iterator age", metrics.streamHandlers().stream().map(metrics::iteratorAge)),
        graph("Stream batches given up", Stream.of(metrics.failedBatches())));
  }

  private static IWidget graph(String title, Stream<? extends IMetric> metrics) {
    return GraphWidget.Builder.create()
        .title(title)
        .left(metrics.toList())
        .width(PAGE_WIDTH / 3)
        .build();
  }
}
