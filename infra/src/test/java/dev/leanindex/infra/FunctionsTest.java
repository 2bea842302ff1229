package dev.leanindex.infra;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.infra.fixture.Template.Part;
import dev.leanindex.infra.fixture.Variant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FunctionsTest {
  @ParameterizedTest
  @CsvSource({"DEFAULT, arm64, PublishedVersions", "REST, x86_64, ''"})
  void everyFunctionIsAPublishedVersionBehindAnAlias(
      Variant variant, String architecture, String snapStart) {
    Template template = variant.template();
    for (FunctionSpec spec : ServicePlan.functions(variant.settings().catalog())) {
      Part function = template.function(spec.name());

      assertThat(function.text("Runtime")).isEqualTo("java25");
      assertThat(function.texts("Architectures")).containsExactly(architecture);
      assertThat(function.text("SnapStart/ApplyOn")).isEqualTo(snapStart);
      assertThat(function.text("Timeout")).isEqualTo("" + spec.timeout().toSeconds());
      assertThat(template.environment(spec.name())).containsEntry("LEANINDEX_ENDPOINT", "");
      assertThat(alias(template, spec.name()).text("FunctionVersion"))
          .isEqualTo(version(template, spec.name()) + ".Version");
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyStreamFeedsTheAliasAndCannotBlockForEver(Variant variant) {
    Template template = variant.template();
    String queue = template.only("SQS::Queue").id() + ".Arn";

    assertThat(template.all("Lambda::EventSourceMapping"))
        .hasSameSizeAs(variant.settings().catalog().tables())
        .allSatisfy(
            mapping -> {
              String stream = mapping.text("EventSourceArn");
              assertThat(mapping.text("FunctionName"))
                  .isEqualTo(template.function("SparseKeyKeeper").id() + ":live");
              assertThat(mapping.text("StartingPosition")).isEqualTo("TRIM_HORIZON");
              assertThat(mapping.texts("FunctionResponseTypes"))
                  .containsExactly("ReportBatchItemFailures");
              assertThat(mapping.text("BisectBatchOnFunctionError")).isEqualTo("true");
              assertThat(mapping.text("MaximumRetryAttempts")).asInt().isBetween(1, 100);
              assertThat(mapping.text("MaximumRecordAgeInSeconds")).asInt().isBetween(60, 86_399);
              assertThat(mapping.text("DestinationConfig/OnFailure/Destination")).isEqualTo(queue);
              assertThat(template.grants("SparseKeyKeeper"))
                  .contains(
                      "dynamodb:DescribeStream " + stream,
                      "dynamodb:GetShardIterator " + stream,
                      "dynamodb:GetRecords " + stream,
                      "sqs:SendMessage " + queue);
            });
  }

  @Test
  void everySnapshotIsInvokedDailyWithAnEventThatDoesNothing() {
    Template template = Variant.DEFAULT.template();
    for (FunctionSpec spec : ServicePlan.functions(template.settings().catalog())) {
      String alias =
          "arn:aws:lambda:us-east-1:123456789012:function:"
              + template.function(spec.name()).id()
              + ":live";
      Part rule = template.where("Events::Rule", "Targets/0/Arn", alias);

      assertThat(rule.text("ScheduleExpression")).isEqualTo("rate(1 day)");
      assertThat(rule.text("Targets/0/Input"))
          .isEqualTo(
              spec.handlesStreams() ? "{\"Records\":[]}" : "{\"httpMethod\":\"KEEP-ALIVE\"}");
      assertThat(
              template
                  .where("Lambda::Permission", "SourceArn", rule.id() + ".Arn")
                  .text("FunctionName"))
          .isEqualTo(alias);
    }
    assertThat(Variant.REST.template().all("Events::Rule")).as("without SnapStart").isEmpty();
  }

  @Test
  void aReaderHasOnlyItsTableAndItsOwnLog() {
    Template template = Variant.DEFAULT.template();
    String logs = template.function("PostReader").text("LoggingConfig/LogGroup") + ".Arn";

    assertThat(template.grants("PostReader"))
        .filteredOn(grant -> !grant.contains(Template.TABLE_ARN + "PostTable"))
        .containsExactly("logs:CreateLogStream " + logs, "logs:PutLogEvents " + logs);
  }

  @Test
  void aNewVersionComesWithASettingThatTheFunctionReadsAndWithNoOther() {
    Template before = Variant.DEFAULT.template();
    Template after =
        Template.of(before.settings().with(Map.of("postShards", "2", "gateway", "http")));

    for (String changed : List.of("PostReader", "PostWriter", "SparseKeyKeeper")) {
      assertThat(version(after, changed)).isNotEqualTo(version(before, changed));
    }
    for (String same : List.of("TicketReader", "TicketWriter")) {
      assertThat(version(after, same)).isEqualTo(version(before, same));
    }
  }

  /** Lambda refuses to publish a version that equals the last. */
  @Test
  void namingTheStacksOwnTableReallyChangesTheFunction() {
    Template owned = Variant.DEFAULT.template();
    Template named = Variant.EXISTING_TABLES.template();

    assertThat(named.environment("PostReader")).isEqualTo(owned.environment("PostReader"));
    assertThat(version(named, "PostReader")).isNotEqualTo(version(owned, "PostReader"));
    assertThat(named.function("PostReader").properties())
        .isNotEqualTo(owned.function("PostReader").properties());
  }

  @Test
  void rightsComeBeforeANewVersionAndGoOnlyAfterTheOldOne() {
    Template before =
        Template.of(Variant.DEFAULT.settings().with(Map.of("listingIndex", "include")));
    Template after = Variant.DEFAULT.template();

    assertThat(policy(after, "PostReader").id()).isNotEqualTo(policy(before, "PostReader").id());
    assertThat(policy(after, "PostReader").text("PolicyName"))
        .isNotEqualTo(policy(before, "PostReader").text("PolicyName"));
    assertThat(policy(after, "PostWriter")).isEqualTo(policy(before, "PostWriter"));
    assertThat(after.function("PostReader").json().get("DependsOn"))
        .extracting(JsonNode::asText)
        .contains(policy(after, "PostReader").id());
  }

  private static Part policy(Template template, String function) {
    String role = template.function(function).text("Role").replace(".Arn", "");
    return template.where("IAM::Policy", "Roles/0", role);
  }

  private static Part alias(Template template, String function) {
    return template.where("Lambda::Alias", "FunctionName", template.function(function).id());
  }

  private static String version(Template template, String function) {
    return template.where("Lambda::Version", "FunctionName", template.function(function).id()).id();
  }
}
