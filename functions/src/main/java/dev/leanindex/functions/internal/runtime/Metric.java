package dev.leanindex.functions.internal.runtime;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.sources.Origin;
import java.util.List;
import java.util.Map;

/**
 * The metrics that the functions embed in their log lines, and that the dashboard and alarms read.
 */
public enum Metric {
  READ_UNITS("ReadUnits", List.of(Metric.STAGE, Metric.PLAN)),
  STALE_ROWS("StaleRowsDropped", List.of(Metric.STAGE)),
  KEYS_REPAIRED("KeysRepaired", List.of(Metric.STAGE)),
  UNFIXABLE_ITEMS("UnfixableItems", List.of(Metric.STAGE)),
  DISPUTED_ITEMS("DisputedItems", List.of(Metric.STAGE)),
  WRITES_HELD_BACK("WritesHeldBack", List.of(Metric.STAGE)),
  MALFORMED_RECORDS("MalformedRecords", List.of(Metric.STAGE));

  public static final String NAMESPACE = "leanindex";
  public static final String STAGE = "Stage";

  /** The dimension whose values are those of the X-Read-Plan header, and one more. */
  public static final String PLAN = "Plan";

  /** The plan of a read that called DynamoDB and then failed. */
  public static final String REFUSED = "refused";

  private final String metricName;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Json.Raw directive;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> dimensions;

  Metric(String metricName, List<String> dimensions) {
    this.metricName = metricName;
    this.dimensions = dimensions;
    directive =
        new Json.Raw(
            Json.text(
                Map.of(
                    "Namespace", NAMESPACE,
                    "Dimensions", List.of(dimensions),
                    "Metrics", List.of(Map.of("Name", metricName, "Unit", "Count")))));
  }

  /** What tells CloudWatch of it in a log line. */
  Json.Raw directive() {
    return directive;
  }

  public String metricName() {
    return metricName;
  }

  public List<String> dimensions() {
    return dimensions;
  }

  /** The dimension of a deployment's metrics, which no two stacks of an account may share. */
  public static String stage(Settings settings) {
    String stack = settings.stackName();
    return stack.equals(Origin.BUILT_IN_STACK + "-" + settings.stage()) ? settings.stage() : stack;
  }
}
