package dev.leanindex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.Commands.Result;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** From a table to its defects with init, audit and repair. */
class InitCommandTest {
  private static final DynamoDbClient CLIENT = TestEngine.shared().client();
  private static final String ENDPOINT = TestEngine.shared().endpoint().toString();
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  private Result run(String... words) {
    return new Commands(folder).run(words);
  }

  private Path file() {
    return folder.resolve("drafted.yaml");
  }

  private Result init(String table, String... more) {
    Stream<String> words = Stream.of("init", "--table", table, "--endpoint", ENDPOINT);
    return run(Stream.concat(words, Stream.of(more)).toArray(String[]::new));
  }

  private Result sweep(String command, String table) {
    return run(command, table, "--json", "--endpoint", ENDPOINT, "-c", "declaration=" + file());
  }

  private static String ordersTable() {
    Field partition = Field.keyText("GSI1PK");
    Field sort = Field.keyText("GSI1SK");
    Table any =
        Table.keyedBy("any", Field.keyText("PK"), Field.keyText("SK"))
            .fields(partition, sort)
            .indexes(Index.on("GSI1", partition, sort))
            .build();
    return TestEngine.shared().createTable(DeployedTable.of(any, "Orders").createTableRequest());
  }

  private static void put(String table, Map<String, ?> item) {
    CLIENT.putItem(put -> put.tableName(table).item(Field.map("item").store(item).m()));
  }

  private static List<Map<String, AttributeValue>> items(String table) {
    return CLIENT.scanPaginator(scan -> scan.tableName(table)).items().stream().toList();
  }

  @Test
  void aDraftFindsTheOrderThatLostItsKeysAndOnceReviewedRepairsIt() throws IOException {
    String table = ordersTable();
    for (int i = 0; i < 5; i++) {
      put(
          table,
          Map.of("PK", "CUSTOMER#c" + i, "SK", "PROFILE", "type", "customer", "name", "Ann"));
    }
    for (int i = 0; i < 15; i++) {
      String time = "2026-03-%02dT09:00:00Z".formatted(i + 1);
      Map<String, Object> order =
          new HashMap<>(Map.of("PK", "CUSTOMER#c" + i % 5, "SK", "ORDER#10" + i, "type", "order"));
      order.putAll(Map.of("status", i % 3 == 0 ? "open" : "shipped", "placedAt", time));
      if (i % 3 == 0 && i != 6) {
        order.putAll(Map.of("GSI1PK", "STATUS#open", "GSI1SK", time));
      }
      put(table, order);
    }
    List<Map<String, AttributeValue>> before = items(table);

    Result drafted = init(table, "-o", file().toString());
    assertThat(drafted.exitCode()).as(drafted.err()).isZero();
    assertThat(drafted.out()).isEmpty();
    assertThat(drafted.err())
        .contains("Read all 20 items", "0.5 read units", "1 of the 20 items has");
    assertThat(run("check", "-c", "declaration=" + file()).out()).contains("GET /orders?open=true");

    JsonNode audit = JSON.readTree(sweep("audit", table).out());
    assertThat(audit.findValuesAsText("id")).containsExactly("CUSTOMER#c1/ORDER#106");
    assertThat(audit.get("undeclared").asInt()).isZero();
    assertThat(sweep("repair", table).err()).contains("is a draft");
    assertThat(items(table)).isEqualTo(before);

    Files.writeString(file(), Files.readString(file()).replace("\ndraft: true", ""));
    assertThat(sweep("repair", table).exitCode()).isZero();
    assertThat(items(table))
        .filteredOn(item -> !before.contains(item))
        .extracting(item -> item.get("GSI1PK").s() + " " + item.get("GSI1SK").s())
        .containsExactly("STATUS#open 2026-03-07T09:00:00Z");
  }

  @Test
  void noFileIsOverwrittenUnasked() throws IOException {
    String table = ordersTable();
    Files.writeString(file(), "mine");

    Result refused = init(table, "-o", file().toString());
    assertThat(refused.exitCode()).isEqualTo(ExitCode.FAILURE);
    assertThat(refused.err()).contains("exists", "--force").doesNotContain("Read ");
    assertThat(file()).hasContent("mine");

    Result forced = init(table, "-o", file().toString(), "--force");
    assertThat(forced.exitCode()).isZero();
    assertThat(forced.err()).contains("is empty");
    assertThat(file()).hasContent(init(table).out());
    assertThat(run("check", "-c", "declaration=" + file()).exitCode()).isZero();
  }

  @Test
  @Tag("slow")
  void aModelThatDoesNotFitInMemoryIsRefused() throws Exception {
    String items =
        IntStream.range(0, 200_000)
            .mapToObj("{'id': {'S': 'item-%d'}, 'n': {'N': '1'}}"::formatted)
            .collect(Collectors.joining(","));
    String model =
        "{'DataModel': [{'TableName': 'Large', 'TableData': [%s], 'KeyAttributes': {'PartitionKey': {'AttributeName': 'id', 'AttributeType': 'S'}}}]}";
    Files.writeString(file(), model.formatted(items).replace('\'', '"'));

    Process init =
        new Commands(folder).process("48m", "init", "--model", file().toString()).start();

    assertThat(new String(init.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("does not fit", "raise -Xmx")
        .hasLineCount(1);
    assertThat(init.waitFor()).isEqualTo(ExitCode.FAILURE);
  }

  @Test
  void wrongUsageNamesItsCause() {
    assertThat(run("init").err()).contains("give either --table NAME or --model FILE");
    assertThat(run("init", "--model", "none.json").err()).contains("no such file: none.json");
    assertThat(run("init", "--model", "m", "--sample", "5").err()).contains("goes with --table");
    assertThat(init("Nowhere").err()).contains("there is no table Nowhere");
    assertThat(init("Nowhere", "--sample", "0").err()).contains("1 to 100,000 items");
    assertThat(init("Nowhere", "-o", folder + "/a/b").err()).contains("no such folder");
  }
}
