package dev.leanindex.infra;

import static dev.leanindex.functions.internal.runtime.Metric.NAMESPACE;
import static dev.leanindex.functions.internal.runtime.Metric.STAGE;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.MathExpression;
import software.amazon.awscdk.services.cloudwatch.Metric;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.amazon.awscdk.services.logs.FilterPattern;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.logs.MetricFilter;
import software.amazon.awscdk.services.sqs.IQueue;

/** The metrics that the alarms and the dashboard share, by the minute. */
record ServiceMetrics(
    Stage stage,
    Optional<Gateway.Monitoring> gateway,
    List<StackFunction> functions,
    List<StackTable> tables,
    IQueue failures) {

  private static final String DYNAMODB = "AWS/DynamoDB";
  private static final List<String> TABLE_OPERATIONS =
      List.of("GetItem", "BatchGetItem", "Query", "PutItem", "UpdateItem", "DeleteItem");

  static Metric shown(Metric metric, String statistic, String label) {
    return metric.with(
        MetricOptions.builder()
            .statistic(statistic)
            .label(label)
            .period(Duration.minutes(1))
            .build());
  }

  /** A metric that the functions embed in their log lines. */
  Metric embedded(
      dev.leanindex.functions.internal.runtime.Metric metric, Map<String, String> dimensions) {
    Map<String, String> all = new HashMap<>(dimensions);
    all.put(STAGE, stage.metrics());
    String label = dimensions.values().stream().findAny().orElse(metric.metricName());
    return sum(NAMESPACE, metric.metricName(), all, label);
  }

  /** The gateway's own metrics do not tell a 429 from other client errors. Its access log does. */
  Metric addGatewayThrottles(LogGroup accessLogs) {
    MetricFilter filter =
        MetricFilter.Builder.create(stage.scope(), "GatewayThrottlesFilter")
            .logGroup(accessLogs)
            .filterPattern(FilterPattern.stringValue("$.status", "=", "429"))
            .metricNamespace(NAMESPACE + "/" + stage.metrics())
            .metricName("GatewayThrottles")
            .build();
    return shown(filter.metric(), "Sum", "429");
  }

  /** Counted by operation, which also takes in the throttling that an index causes. */
  IMetric throttles(StackTable table) {
    String id = table.id().toLowerCase(Locale.ROOT);
    Map<String, IMetric> parts = new LinkedHashMap<>();
    for (String operation : TABLE_OPERATIONS) {
      Map<String, String> dimensions = Map.of("TableName", table.name(), "Operation", operation);
      parts.put(id + operation, sum(DYNAMODB, "ThrottledRequests", dimensions, operation));
    }
    // A BatchGetItem that is only partly throttled counts nowhere else.
    parts.put(
        id + "ReadEvents",
        sum(DYNAMODB, "ReadThrottleEvents", Map.of("TableName", table.name()), "Reads"));
    // An alarm takes ten metrics, so those of the side table are not by operation.
    if (table.side() != null) {
      for (String events : List.of("ReadThrottleEvents", "WriteThrottleEvents")) {
        Map<String, String> side = Map.of("TableName", table.side().getRef());
        parts.put(id + "Side" + events, sum(DYNAMODB, events, side, "Side table"));
      }
    }
    return MathExpression.Builder.create()
        .expression("SUM([" + String.join(",", parts.keySet()) + "])")
        .usingMetrics(parts)
        .label(table.declared().name())
        .period(Duration.minutes(1))
        .build();
  }

  Metric throttles(StackFunction function) {
    return of(function, "Throttles", "Sum");
  }

  Metric iteratorAge(StackFunction function) {
    return of(function, "IteratorAge", "Maximum");
  }

  Metric of(StackFunction function, String name, String statistic) {
    return shown(function.function().metric(name), statistic, function.spec().name());
  }

  Metric failedBatches() {
    return shown(failures.metricApproximateNumberOfMessagesVisible(), "Maximum", "Batches");
  }

  List<StackFunction> streamHandlers() {
    return functions.stream().filter(function -> function.spec().handlesStreams()).toList();
  }

  private static Metric sum(
      String namespace, String name, Map<String, String> dimensions, String label) {
    Metric.Builder metric =
        Metric.Builder.create().namespace(namespace).metricName(name).dimensionsMap(dimensions);
    return shown(metric.build(), "Sum", label);
  }
}
