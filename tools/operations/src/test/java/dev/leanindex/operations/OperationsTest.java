package dev.leanindex.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.cost.CostComparison;
import dev.leanindex.operations.cost.TableSample;
import dev.leanindex.operations.cost.Workload;
import dev.leanindex.operations.report.Difference;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.verify.VerifyJob;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The operations as a Java program calls them, on a catalog without posts or tickets. */
class OperationsTest {
  private static final Field ID = Field.id("id");
  private static final Field DONE = Field.flag("done");
  private static final Field PLACED = Field.keyText("placed");
  private static final Resource ORDERS =
      Resource.of(
              "Order",
              Table.keyedBy("orders", ID)
                  .fields(DONE, PLACED)
                  .indexes(
                      Index.on("done-orders", DerivedKey.bucket("doneBucket", "DONE"), PLACED)
                          .when(Rule.isTrue(DONE))
                          .selectedBy("done"))
                  .build())
          .build();

  private final FaultyNetwork network = new FaultyNetwork(UrlConnectionHttpClient.create());
  private final String table =
      TestEngine.shared()
          .createTable(DeployedTable.of(ORDERS.table(), "orders").createTableRequest());
  private final Target target =
      Target.of(
          "the test engine",
          TestEngine.shared().clientWithoutRetries(network),
          Settings.of(Catalog.of(ORDERS), Map.of("ordersTable", table)));

  @AfterEach
  void close() {
    target.close();
  }

  @Test
  void aRepairMendsWhatAnAuditFinds() throws IOException {
    putWithoutDerivedKey("a");

    assertThat(SweepJob.audit(ORDERS).run(target).isClean()).isFalse();
    assertThat(SweepJob.repair(ORDERS).run(target).tally().repaired()).isOne();
    assertThat(SweepJob.audit(ORDERS).run(target).isClean()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"DescribeTable, cannot reach DynamoDB", "Scan, did not answer"})
  void anAuditThatLosesDynamoDbSaysSo(String operation, String message) {
    network.inject(Faults.loseRequest().on(operation, Integer.MAX_VALUE));

    assertThatThrownBy(() -> SweepJob.audit(ORDERS).run(target))
        .isInstanceOf(OperationFailure.class)
        .hasMessageContaining(message);
  }

  @Test
  void twoJobsOfOneProgramDoNotShareACheckpoint(@TempDir Path folder) throws IOException {
    SweepJob audit = SweepJob.audit(ORDERS).segments(1).checkpointFolder(folder);
    AtomicReference<Throwable> second = new AtomicReference<>();
    network.inject(
        Faults.before(() -> second.set(catchThrowable(() -> audit.run(target)))).on("Scan", 1));

    assertThat(audit.run(target).isClean()).isTrue();

    assertThat(second.get())
        .isInstanceOf(OperationFailure.class)
        .hasMessageStartingWith("another audit is running");
    assertThat(audit.run(target).isClean()).isTrue();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void verifyFindsADroppedIndex(@TempDir Path project) throws IOException {
    assertThat(VerifyJob.run(target, project, Map.of()).differences()).isEmpty();

    target
        .client()
        .updateTable(
            r ->
                r.tableName(table)
                    .globalSecondaryIndexUpdates(u -> u.delete(d -> d.indexName("done-orders"))));

    assertThat(VerifyJob.run(target, project, Map.of()).differences())
        .extracting(Difference::index, Difference::kind)
        .containsExactly(tuple("done-orders", Difference.Kind.MISSING));
  }

  @Test
  void theCostOfATableComesFromItsSample() {
    List.of("a", "b", "c").forEach(this::putWithoutDerivedKey);

    CostComparison cost =
        Workload.of(Map.of("reads", "2.5M")).compare(TableSample.take(target, ORDERS, 10));

    assertThat(cost.shape().items()).isEqualTo(3);
    assertThat(cost.traffic().reads()).isEqualTo(2_500_000);
  }

  private void putWithoutDerivedKey(String id) {
    Map<String, AttributeValue> item =
        Map.of(
            "id",
            AttributeValue.fromS(id),
            "done",
            AttributeValue.fromBool(true),
            "placed",
            AttributeValue.fromS("may"));
    target.client().putItem(put -> put.tableName(table).item(item));
  }
}
