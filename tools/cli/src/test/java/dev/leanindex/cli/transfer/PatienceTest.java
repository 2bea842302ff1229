package dev.leanindex.cli.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class PatienceTest {
  private final FaultyNetwork network = new FaultyNetwork(UrlConnectionHttpClient.create());
  private final DynamoDbClient client =
      TestEngine.shared()
          .connect(DynamoDbClient.builder())
          .httpClient(network)
          .overrideConfiguration(config -> config.retryStrategy(AwsRetryStrategy.doNotRetry()))
          .build();
  private TestTable tickets;

  @BeforeEach
  void createTable(@TempDir Path folder) {
    tickets = new TestTable("tickets", folder);
  }

  @AfterEach
  void close() {
    client.close();
  }

  @Test
  void outlastsThrottling() {
    network.inject(Faults.throttle().on("PutItem", 4));

    assertThat(restore()).isEqualTo(Writer.Restored.CREATED);
  }

  @Test
  void aLostReplyLeavesOneItem() {
    network.inject(Faults.loseReply().on("PutItem", 1));

    restore();

    assertThat(tickets.items("ticketId")).containsExactly("t1");
  }

  @Test
  void givesUpSoonWhereNobodyAnswers() {
    network.inject(Faults.loseRequest());

    assertThatThrownBy(this::restore).isInstanceOf(Refusal.class);
    assertThat(network.takeCalls()).hasSize(2);
  }

  private Writer.Restored restore() {
    Writer writer =
        new Writer(
            client, DeployedTable.of(Tickets.RESOURCE.table(), tickets.name()), Clock.systemUTC());
    return Patience.retrying(
        budget ->
            writer.restore(
                Map.of("ticketId", "t1", "customerId", "c", "subject", "s"), false, budget));
  }
}
