package dev.leanindex.infra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.functions.internal.runtime.Metric;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.infra.fixture.Template.Part;
import dev.leanindex.infra.fixture.Variant;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitoringTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void alarmsWatchWhatCanGoWrong() {
    Template template = Variant.DEFAULT.template();
    String api = Variant.JWT.template().only("ApiGatewayV2::Api").id();

    assertThat(watched(template))
        .contains(
            "AWS/ApiGateway 5XXError [leanindex-prod, prod]",
            "AWS/ApiGateway Count [leanindex-prod, prod]",
            "AWS/Lambda Throttles [" + template.function("TicketWriter").id() + "]",
            "AWS/DynamoDB ThrottledRequests [Query, PostTable]",
            "AWS/DynamoDB ReadThrottleEvents [PostTable]",
            "AWS/DynamoDB ThrottledRequests [UpdateItem, TicketTable]",
            "AWS/Lambda IteratorAge [" + template.function("SparseKeyKeeper").id() + "]",
            "leanindex UnfixableItems [prod]",
            "leanindex MalformedRecords [prod]",
            "leanindex WritesHeldBack [prod]",
            "AWS/SQS ApproximateNumberOfMessagesVisible ["
                + template.only("SQS::Queue").id()
                + ".QueueName]");
    assertThat(watched(Variant.JWT.template()))
        .contains(
            "AWS/ApiGateway 5xx [" + api + ", $default]", "leanindex/prod GatewayThrottles []");
    assertThat(watched(Variant.REST.template()))
        .contains(
            "AWS/ApiGateway 5XXError [leanindex-dev, dev]",
            "leanindex/dev GatewayThrottles []",
            "leanindex UnfixableItems [dev]");
  }

  @Test
  void alarmsCanReachTheAddress() {
    Template template = Variant.JWT.template();
    String topic = template.outputs().get("AlarmTopicArn");
    Part subscription = template.where("SNS::Subscription", "TopicArn", topic);
    JsonNode policy = template.only("SNS::TopicPolicy").properties();

    assertThat(template.all("CloudWatch::Alarm"))
        .extracting(alarm -> alarm.texts("AlarmActions"))
        .containsOnly(List.of(topic));
    assertThat(subscription.text("Protocol")).isEqualTo("email");
    assertThat(subscription.text("Endpoint")).isEqualTo("oncall@example.com");
    assertThat(Template.allowedBy(policy)).containsExactly("sns:Publish " + topic);
    assertThat(policy.findValuesAsText("Service")).containsExactly("cloudwatch.amazonaws.com");
    assertThat(Variant.DEFAULT.template().all("SNS::Subscription")).isEmpty();
  }

  @Test
  void theDashboardShowsEveryEmbeddedMetricWithItsDimensions() throws IOException {
    String body = Variant.DEFAULT.template().only("CloudWatch::Dashboard").text("DashboardBody");
    List<List<String>> graphed =
        JSON.readTree(body).findValues("metrics").stream()
            .flatMap(JsonNode::valueStream)
            .map(
                line ->
                    line.valueStream().filter(JsonNode::isTextual).map(JsonNode::asText).toList())
            .toList();

    for (Metric metric : Metric.values()) {
      assertThat(graphed)
          .filteredOn(line -> line.contains(metric.metricName()))
          .isNotEmpty()
          .allSatisfy(
              line ->
                  assertThat(line)
                      .startsWith(Metric.NAMESPACE)
                      .containsAll(metric.dimensions())
                      .hasSize(2 + 2 * metric.dimensions().size()));
    }
    assertThat(graphed)
        .contains(List.of("leanindex", "ReadUnits", "Plan", "two-hop", "Stage", "prod"));
  }

  @ParameterizedTest
  @CsvSource({
    "JWT, ApiGatewayV2::Stage, AccessLogSettings",
    "REST, ApiGateway::Stage, AccessLogSetting"
  })
  void accessLogsAreJsonWithoutUsersData(Variant variant, String type, String property)
      throws IOException {
    Template template = variant.template();
    Part stage = template.only(type);
    String format = stage.text(property + "/Format");

    assertThat(stage.text(property + "/DestinationArn"))
        .isEqualTo(template.only("Logs::MetricFilter").text("LogGroupName") + ".Arn");
    assertThat(JSON.readTree(format).get("requestId").asText()).isEqualTo("$context.requestId");
    assertThat(JSON.readTree(format).get("status").asText()).isEqualTo("$context.status");
    assertThat(format).doesNotContain("$context.path", "userAgent");
    assertThat(template.all("Logs::LogGroup"))
        .extracting(group -> group.text("RetentionInDays"))
        .containsOnly("30");
  }

  private static List<String> watched(Template template) {
    return template.all("CloudWatch::Alarm").stream()
        .flatMap(alarm -> alarm.properties().findParents("MetricName").stream())
        .map(
            metric ->
                "%s %s %s"
                    .formatted(
                        metric.get("Namespace").asText(),
                        metric.get("MetricName").asText(),
                        metric.path("Dimensions").findValuesAsText("Value")))
        .toList();
  }
}
