package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.runtime.DynamoClients;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.write.Precondition;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.testkit.TestEngine;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.metrics.CoreMetric;
import software.amazon.awssdk.metrics.MetricCollection;
import software.amazon.awssdk.metrics.MetricPublisher;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClientBuilder;

/** What a library user's own client sees, and is told. */
class OwnClientTest {
  private static final Map<String, Object> POST =
      Map.of("postId", "p", "authorId", "ann", "title", "T");

  private final DeployedTable posts = Service.start().settings.table(Posts.RESOURCE);
  private final Key key = posts.table().key(Map.of("postId", "p"));
  private final DynamoDbClientBuilder builder =
      TestEngine.shared().connect(DynamoClients.builder());
  private final Budget budget = Budget.of(Duration.ofMinutes(1));

  @Test
  void itsMetricPublisherSeesEveryCallOnce() {
    List<String> seen = new ArrayList<>();
    MetricPublisher publisher =
        new MetricPublisher() {
          @Override
          public void publish(MetricCollection call) {
            seen.addAll(call.metricValues(CoreMetric.OPERATION_NAME));
          }

          @Override
          public void close() {}
        };
    try (DynamoDbClient client =
        builder.overrideConfiguration(own -> own.addMetricPublisher(publisher)).build()) {
      Writer writer = new Writer(client, posts, Clock.systemUTC());
      writer.create(POST, null, budget);
      writer.patch(key, Map.of("flagged", true), Precondition.NONE, budget);
      writer.delete(key, Precondition.of(item -> true, ""), budget);
    }

    assertThat(seen).containsExactly("PutItem", "UpdateItem", "GetItem", "DeleteItem");
  }

  @Test
  void missingCredentialsAreNamed() {
    var none = AwsCredentialsProviderChain.of(ProfileCredentialsProvider.create("no-such-profile"));
    try (DynamoDbClient client = builder.credentialsProvider(none).build()) {
      Writer writer = new Writer(client, posts, Clock.systemUTC());

      assertThatThrownBy(() -> writer.create(POST, null, budget))
          .hasMessageStartingWith("No AWS credentials");
      assertThatThrownBy(() -> writer.delete(key, Precondition.NONE, budget))
          .hasMessageStartingWith("No AWS credentials");
    }
  }
}
