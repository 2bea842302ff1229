package dev.leanindex.operations.cost;

import static dev.leanindex.indexes.schema.TimeForm.EPOCH_MILLIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.testkit.TestEngine;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Holds the model's read units against those that the engine bills the real reader. */
class ModelAgainstEngineTest {
  private static final Field ID = Field.id("id");
  private static final Field OWNER = Field.keyText("owner");
  private static final Field AT = Field.time("at", EPOCH_MILLIS);
  private static final Field SUMMARY = Field.text("summary");
  private static final Field BODY = Field.text("body");
  private static final Table TABLE =
      Table.keyedBy("notes", ID)
          .fields(OWNER, AT, SUMMARY, BODY)
          .indexes(
              Index.on("KEYS_ONLY", OWNER, AT),
              Index.on("INCLUDE", OWNER, AT).including(SUMMARY),
              Index.on("ALL", OWNER, AT).includingAll())
          .build();
  private static final Resource NOTES = Resource.of("Note", TABLE).listing(SUMMARY).build();

  private final DynamoDbClient client = TestEngine.shared().client();
  private final DeployedTable deployed =
      DeployedTable.of(
          TABLE,
          TestEngine.shared().createTable(DeployedTable.of(TABLE, "notes").createTableRequest()));
  private final Target target =
      Target.of(
          "the engine",
          client,
          Settings.of(Catalog.of(NOTES), Map.of("notesTable", deployed.name())));

  @ParameterizedTest
  @CsvSource({"5120, 20", "4096, 20", "4097, 7", "1500, 100", "51200, 10", "2048, 1"})
  void aPageOfEqualItems(int itemBytes, int pageSize) {
    fill(pageSize, i -> itemBytes);

    assertThatTheModelHolds(
        new TableShape(1, 1, ItemSize.of(100), ItemSize.of(1024), ItemSize.of(itemBytes)),
        pageSize);
  }

  @Test
  void aSampleKeepsTheRoundingOfUnequalItems() {
    fill(16, i -> i % 4 == 0 ? 9000 : 1100);

    TableSample sample = TableSample.take(target, NOTES, 1000);

    assertThat(sample.shape())
        .isEqualTo(
            new TableShape(
                16, 1, ItemSize.of(100), ItemSize.of(1024), new ItemSize(3075, 1.5, 3.75)));
    assertThat(sample.describe()).isEqualTo("Sampled 16 items of notes for 6.5 read units.");
    assertThatTheModelHolds(sample.shape(), 16);
  }

  @Test
  void aSampleStopsAtItsLimitAndCountsASparseIndexAsAFraction() {
    fill(6, i -> 2000);
    put(Map.of("id", fromS("ownerless")));
    put(Map.of("id", fromS("stray")));

    assertThat(TableSample.take(target, NOTES, 100).shape().indexes()).isEqualTo(0.75);
    assertThat(TableSample.take(target, NOTES, 4).sampled()).isEqualTo(4);
  }

  @Test
  void anEmptyTableIsNoSample() {
    assertThatThrownBy(() -> TableSample.take(target, NOTES, 10))
        .hasMessageContaining("notes is empty");
  }

  private void assertThatTheModelHolds(TableShape shape, int pageSize) {
    for (Projection projection : Projection.values()) {
      for (boolean whole : List.of(false, true)) {
        for (boolean consistent : List.of(false, true)) {
          Traffic traffic = new Traffic(1, pageSize, whole ? 100 : 0, consistent, 0, 0);
          View view =
              View.of(whole ? TABLE.fields() : List.of(SUMMARY))
                  .in(consistent ? View.Mode.CONSISTENT : View.Mode.CHEAPEST);

          assertThat(new Estimate(projection, shape, traffic, Prices.DEFAULT).pageUnits())
              .as("%s, %s", projection, traffic)
              .isEqualTo(billed(projection, view, pageSize));
        }
      }
    }
  }

  private double billed(Projection projection, View view, int pageSize) {
    Set<String> others = new HashSet<>(Set.of("KEYS_ONLY", "INCLUDE", "ALL"));
    others.remove(projection.name());
    Reader reader =
        new Reader(client, new DeployedTable(TABLE, deployed.name(), deployed.shards(), others));
    Budget budget = Budget.of(Duration.ofSeconds(30));
    assertThat(
            reader.list(Selection.of(TABLE, "owner", "ann"), pageSize, null, view, budget).items())
        .hasSize(pageSize);
    return budget.readUnits();
  }

  /** Items with 100 bytes of keys, and 1 KB with their summary. */
  private void fill(int count, IntUnaryOperator bytes) {
    for (int i = 0; i < count; i++) {
      Map<String, AttributeValue> item = new HashMap<>();
      item.put("owner", fromS("ann"));
      item.put("at", fromN("1"));
      pad(item, "id", String.valueOf(i), 100);
      pad(item, "summary", "", 1024);
      pad(item, "body", "", bytes.applyAsInt(i));
      put(item);
    }
  }

  private static void pad(Map<String, AttributeValue> item, String name, String start, int bytes) {
    item.put(name, fromS(start));
    item.put(name, fromS(start + "x".repeat(bytes - (int) Attributes.size(item))));
  }

  private void put(Map<String, AttributeValue> item) {
    client.putItem(r -> r.tableName(deployed.name()).item(item));
  }
}
