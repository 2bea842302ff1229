package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Call;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The declarations of these tests, and a network that counts their calls. */
final class Shop {

  enum Status {
    PAID,
    IN_TRANSIT,
    SHIPPED
  }

  record Order(
      String customerId,
      UUID orderId,
      int total,
      Status status,
      Instant placedAt,
      Optional<String> packer) {}

  record NewOrder(String customerId, int total, Instant placedAt) {}

  static final Instant START = Instant.parse("2026-06-01T00:00:00Z");
  static final Field CUSTOMER = Field.keyText("customerId").keyOnly();
  static final Field ORDER = Field.id("orderId").keyOnly();
  static final Field TOTAL = Field.number("total").required();
  static final Field STATUS =
      Field.choice("status", "paid", "in-transit", "shipped").byDefault("paid");
  static final Field PLACED = Field.time("placedAt", TimeForm.ISO_TEXT).nowByDefault();
  static final Field PACKER = Field.keyText("packer");
  static final Rule TO_PACK = Rule.is(STATUS, "paid").and(Rule.isAbsent(PACKER));
  private static final IndexKey ACCOUNT = DerivedKey.of("PK", "CUSTOMER#{customerId}", CUSTOMER);

  static final PhysicalTable TABLE =
      PhysicalTable.named("shop")
          .entity(
              Table.keyedBy("customers", ACCOUNT, DerivedKey.of("SK", "PROFILE"))
                  .fields(Field.text("name")))
          .entity(
              Table.keyedBy("orders", ACCOUNT, DerivedKey.of("SK", "ORDER#{orderId}", ORDER))
                  .fields(TOTAL, STATUS, PLACED, PACKER)
                  .indexes(
                      Index.on(
                          "by-status",
                          DerivedKey.of("PK1", "C#{customerId}", CUSTOMER),
                          DerivedKey.of("SK1", "{status}#{placedAt}", STATUS, PLACED)),
                      Index.on("by-packer", PACKER, PLACED).selectedBy("packedBy"),
                      Index.on("to-pack", DerivedKey.bucket("packBucket", "PACK"), PLACED)
                          .when(TO_PACK)
                          .selectedBy("toPack")
                          .including(TOTAL)))
          .collection("accounts", "CUSTOMER#{customerId}")
          .build();

  final FaultyNetwork network = new FaultyNetwork(UrlConnectionHttpClient.create());
  final DynamoDbClient client = TestEngine.shared().clientWithoutRetries(network);
  final DeployedTable deployed;
  final Items<Order> orders;

  Shop(int shards) {
    deployed = create(TABLE.entity("orders")).withShards(new Shards(shards, shards));
    orders = Items.of(client, deployed, Order.class);
  }

  static DeployedTable create(Table table) {
    return DeployedTable.of(
        table,
        TestEngine.shared().createTable(DeployedTable.of(table, "typed").createTableRequest()));
  }

  static Instant day(int day) {
    return START.plus(Duration.ofDays(day));
  }

  /** Orders of acme, whose totals and days count from 1. */
  List<Order> place(int count) {
    List<Order> placed =
        IntStream.rangeClosed(1, count)
            .mapToObj(i -> orders.create(new NewOrder("acme", i, day(i))))
            .toList();
    calls();
    return placed;
  }

  /** As another writer would. */
  void set(Order order, String attribute, AttributeValue value) {
    client.updateItem(
        update ->
            update
                .tableName(deployed.name())
                .key(orders.keyOf(order).attributes())
                .updateExpression("SET #a = :v")
                .expressionAttributeNames(Map.of("#a", attribute))
                .expressionAttributeValues(Map.of(":v", value)));
    calls();
  }

  /** The operations since it was last asked. */
  List<String> calls() {
    return network.takeCalls().stream().map(Call::operation).toList();
  }
}
