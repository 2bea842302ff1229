package dev.leanindex.infra;

import static dev.leanindex.functions.internal.runtime.Metric.DISPUTED_ITEMS;
import static dev.leanindex.functions.internal.runtime.Metric.MALFORMED_RECORDS;
import static dev.leanindex.functions.internal.runtime.Metric.UNFIXABLE_ITEMS;
import static dev.leanindex.functions.internal.runtime.Metric.WRITES_HELD_BACK;

import dev.leanindex.functions.internal.runtime.Metric;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.services.cloudwatch.Alarm;
import software.amazon.awscdk.services.cloudwatch.ComparisonOperator;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.TreatMissingData;
import software.amazon.awscdk.services.cloudwatch.actions.SnsAction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.sns.Topic;
import software.amazon.awscdk.services.sns.subscriptions.EmailSubscription;

/** The alarms, each of which has its section in the runbook, and the topic that they go to. */
final class Alarms {
  private static final int WINDOW_MINUTES = 5;

  /** Fires once the metric has reached the threshold in so many minutes of the window. */
  private record Trigger(long threshold, int minutes) {
    static final Trigger ONCE = new Trigger(1, 1);
    static final Trigger REPEATED = new Trigger(1, 2);
    static final Trigger BEHIND = new Trigger(Duration.ofMinutes(1).toMillis(), 3);
  }

  private final Stage stage;
  private final ServiceMetrics metrics;
  private final SnsAction notify;
  private final List<Alarm> all = new ArrayList<>();

  private Alarms(Stage stage, ServiceMetrics metrics) {
    this.stage = stage;
    this.metrics = metrics;
    notify = new SnsAction(topic(stage));
  }

  static List<Alarm> add(Stage stage, ServiceMetrics metrics) {
    Alarms alarms = new Alarms(stage, metrics);
    metrics.gateway().ifPresent(alarms::watchRequests);
    alarms.watchThrottles();
    alarms.watchStreams();
    return alarms.all;
  }

  private void watchRequests(Gateway.Monitoring api) {
    watch(
        "ServerErrors",
        ServiceMetrics.shown(api.serverErrors(), "Sum", "5xx"),
        Trigger.REPEATED,
        "The API answers with 5xx.");
    if (api.accessLogs().isPresent()) {
      watch(
          "GatewayThrottles",
          metrics.addGatewayThrottles(api.accessLogs().get()),
          Trigger.REPEATED,
          "The API answers with 429.");
    } else {
      watch(
          "GatewayThrottles",
          ServiceMetrics.shown(api.requests(), "SampleCount", "Requests"),
          new Trigger(60L * stage.settings().requestsPerSecond(), Trigger.REPEATED.minutes()),
          "The API gets as many requests as one route admits.");
    }
  }

  private void watchThrottles() {
    for (StackFunction function : metrics.functions()) {
      String name = function.spec().name();
      watch(
          name + "Throttles",
          metrics.throttles(function),
          Trigger.REPEATED,
          "Lambda throttles " + name + ".");
    }
    for (StackTable table : metrics.tables()) {
      watch(
          table.id() + "TableThrottles",
          metrics.throttles(table),
          Trigger.REPEATED,
          "DynamoDB throttles " + table.declared() + " or one of its indexes.");
    }
  }

  private void watchStreams() {
    for (StackFunction handler : metrics.streamHandlers()) {
      watch(
          handler.spec().name() + "IteratorAge",
          metrics.iteratorAge(handler),
          Trigger.BEHIND,
          "The stream handler is over a minute behind other writers.");
    }
    watchForAny(
        "UnfixableItems",
        UNFIXABLE_ITEMS,
        "Another writer stored an item that cannot enter its index.");
    watchForAny(
        "DisputedItems",
        DISPUTED_ITEMS,
        "Another writer stored a key that is not as declared, and it was left as it is.");
    watchForAny(
        "MalformedRecords",
        MALFORMED_RECORDS,
        "The stream handler skipped records that it cannot read.");
    watchForAny(
        "WritesHeldBack",
        WRITES_HELD_BACK,
        "A global table has no writeRegion, so no stream handler keeps its keys.");
    watch(
        "StreamFailures",
        metrics.failedBatches(),
        Trigger.ONCE,
        "Lambda gave up on stream records, so derived keys may be wrong.");
  }

  private void watchForAny(String name, Metric counted, String meaning) {
    watch(name, metrics.embedded(counted, Map.of()), Trigger.ONCE, meaning);
  }

  private void watch(String name, IMetric metric, Trigger trigger, String meaning) {
    Alarm alarm =
        Alarm.Builder.create(stage.scope(), name + "Alarm")
            .alarmDescription(meaning + " See docs/runbook.md.")
            .metric(metric)
            .comparisonOperator(ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD)
            .threshold(trigger.threshold())
            .datapointsToAlarm(trigger.minutes())
            .evaluationPeriods(WINDOW_MINUTES)
            .treatMissingData(TreatMissingData.NOT_BREACHING)
            .build();
    alarm.addAlarmAction(notify);
    all.add(alarm);
  }

  private static Topic topic(Stage stage) {
    Topic topic = Topic.Builder.create(stage.scope(), "AlarmTopic").enforceSsl(true).build();
    // The policy that demands TLS replaces the default one, under which alarms could publish.
    topic.addToResourcePolicy(
        PolicyStatement.Builder.create()
            .principals(List.of(new ServicePrincipal("cloudwatch.amazonaws.com")))
            .actions(List.of("sns:Publish"))
            .resources(List.of(topic.getTopicArn()))
            .conditions(
                Map.of("StringEquals", Map.of("aws:SourceAccount", stage.stack().getAccount())))
            .build());
    stage.settings().alarmEmail().map(EmailSubscription::new).ifPresent(topic::addSubscription);
    stage.output("AlarmTopicArn", topic.getTopicArn());
    return topic;
  }
}
