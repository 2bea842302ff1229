package dev.leanindex.operations.internal.connect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.internal.plan.TableChanges;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Call;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.FaultyEndpoint;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

class LocalClientsTest {
  @Test
  @Tag("slow")
  void aChangeOfATableIsAwaitedPastTheUsualTimeout() throws IOException {
    String table =
        TestEngine.shared()
            .createTable(
                Deployment.of(Tickets.RESOURCE.physical(), "tickets").createTableRequest());
    try (FaultyEndpoint endpoint = new FaultyEndpoint();
        DynamoDbClient client = LocalClients.dynamoDb(endpoint.url())) {
      endpoint.network.inject(Faults.delay(Duration.ofSeconds(6)).on("UpdateTable", 1));

      client.updateTable(TableChanges.dropIndex(table, "open-tickets-index"));

      assertThat(endpoint.network.takeCalls())
          .extracting(Call::operation)
          .containsExactly("UpdateTable");
    }
  }
}
