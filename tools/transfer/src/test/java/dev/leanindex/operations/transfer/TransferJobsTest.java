package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.runtime.DynamoClients;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Import and export as a Java program calls them, on a catalog without posts or tickets. */
class TransferJobsTest {
  private static final Resource ORDERS =
      Resource.of(
              "Order",
              Table.keyedBy("orders", Field.id("id"))
                  .fields(Field.flag("done"), Field.keyText("placed"))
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
  void anImportReportsEachRowAndAnExportGivesThemBack() throws IOException {
    List<String> log = new ArrayList<>();
    ImportReport imported =
        ImportJob.into(ORDERS)
            .options(JobOptions.DEFAULT.withLog(log::add))
            .readOptions(new ReadOptions().maps(List.of("No=id")))
            .run(target, text("No,done,colour\na,yes,red\na,no,red\nb,perhaps,red\n"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ExportReport exported = ExportJob.csv(ORDERS, ';').run(target, out);

    assertThat(imported.counts()).isEqualTo(new ImportReport.Counts(1, 0, 0, 1, 1));
    assertThat(imported.skippedLines()).containsExactly(3L);
    assertThat(imported.rejections()).extracting(ImportReport.Rejection::line).containsExactly(4L);
    assertThat(imported.leftOut()).containsExactly("colour");
    assertThat(log).anyMatch(line -> line.startsWith("line 4: done"));
    assertThat(out.toString(UTF_8)).isEqualTo("id;done;placed\r\n\"a\";true;\r\n");
    assertThat(exported).isEqualTo(new ExportReport(1, 1, List.of()));
  }

  @Test
  void anExportStartsWithSmallPagesOnlyUnderALowLimit() throws IOException {
    ImportJob.into(ORDERS).run(target, orders(10));

    assertThat(scans(JobOptions.DEFAULT)).isOne();
    assertThat(scans(JobOptions.DEFAULT.withReadUnitsPerSecond(100))).isEqualTo(3);
  }

  /** A slow machine cannot fail this: the limit only sets a least time. */
  @Test
  void anImportWaitsForItsWriteLimit() throws IOException {
    long start = System.nanoTime();

    ImportJob.into(ORDERS)
        .options(JobOptions.DEFAULT.withWriteUnitsPerSecond(4))
        .run(target, orders(5));

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(990));
  }

  @Test
  void progressCountsTheRowsOfABatchThatIsUnderWay() throws IOException {
    AtomicLong minutes = new AtomicLong();
    InstantSource racing = () -> Instant.ofEpochSecond(60 * minutes.incrementAndGet());
    List<String> log = new CopyOnWriteArrayList<>();

    ImportJob.into(ORDERS)
        .options(
            JobOptions.DEFAULT
                .withWriteUnitsPerSecond(4)
                .withLog(log::add)
                .withClock(racing.withZone(ZoneOffset.UTC)))
        .run(target, orders(8));

    assertThat(log).anyMatch(line -> line.matches("([1-7]) of 8 rows: \\1 created.*"));
  }

  @Test
  void aTypedItemWhoseReplyWasLostCountsAsCreated() throws IOException {
    network.inject(Faults.loseReply().on("PutItem", 1));
    DynamoDbClient retrying = TestEngine.shared().connect(DynamoClients.builder(network)).build();

    try (Target patient = Target.of("the test engine", retrying, target.settings())) {
      assertThat(ImportJob.into(ORDERS).run(patient, text("{\"id\":{\"S\":\"a\"}}")).counts())
          .isEqualTo(new ImportReport.Counts(1, 0, 0, 0, 0));
    }
    assertThat(network.takeCalls())
        .filteredOn(call -> call.operation().equals("PutItem"))
        .hasSize(2);
  }

  @Test
  void anExportThatLosesDynamoDbSaysSo() {
    network.inject(Faults.loseRequest().on("Scan", Integer.MAX_VALUE));

    assertThatThrownBy(
            () -> ExportJob.jsonLines(ORDERS).run(target, OutputStream.nullOutputStream()))
        .isInstanceOf(OperationFailure.class)
        .hasMessageContaining("did not answer");
  }

  private long scans(JobOptions options) throws IOException {
    network.takeCalls();
    assertThat(
            ExportJob.jsonLines(ORDERS)
                .options(options)
                .run(target, OutputStream.nullOutputStream())
                .exported())
        .isEqualTo(10);
    return network.takeCalls().stream().filter(call -> call.operation().equals("Scan")).count();
  }

  private static InputStream orders(int count) {
    return text(
        IntStream.range(0, count)
            .mapToObj("{\"id\":\"o%d\",\"done\":true,\"placed\":\"may\"}\n"::formatted)
            .collect(Collectors.joining()));
  }

  private static InputStream text(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }
}
