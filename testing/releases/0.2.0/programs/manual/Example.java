import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import dev.leanindex.indexes.typed.ItemPage;
import dev.leanindex.indexes.typed.Items;
import dev.leanindex.indexes.typed.Patch;
import dev.leanindex.indexes.typed.Versioned;
import dev.leanindex.indexes.write.Precondition;
import java.net.URI;
import java.time.Instant;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

public class Example {
  static final Field CUSTOMER = Field.keyText("customerId").required();
  static final Field TOTAL = Field.number("total").required();
  static final Field STATUS = Field.choice("status", "paid", "shipped").byDefault("paid");
  static final Field PLACED = Field.time("placedAt", TimeForm.ISO_TEXT).nowByDefault().fixed();

  static final Table ORDERS =
      Table.keyedBy("orders", Field.id("orderId"))
          .fields(CUSTOMER, TOTAL, STATUS, PLACED)
          .indexes(
              Index.on("by-customer", CUSTOMER, PLACED),
              Index.on("to-ship", DerivedKey.bucket("shipBucket", "TO_SHIP"), PLACED)
                  .when(Rule.is(STATUS, "paid"))
                  .selectedBy("toShip")
                  .including(TOTAL))
          .build();

  enum Status { PAID, SHIPPED }

  record Order(String orderId, String customerId, int total, Status status, Instant placedAt) {}

  record Amount(String orderId, int total) {}

  static void run(Items<Order> orders) {
    Instant monday = Instant.parse("2026-06-22T08:00:00Z");
    Instant tuesday = Instant.parse("2026-06-23T08:00:00Z");
    orders.create(new Order("o1", "acme", 40, Status.PAID, monday));
    orders.create(new Order("o2", "acme", 15, Status.PAID, tuesday));

    // Ships o1 unless someone changes it first. The same update takes it out of the sparse index.
    Versioned<Order> seen = orders.versioned().get("o1").orElseThrow();
    orders.patch(
        orders.keyOf(seen), Patch.of(STATUS, Status.SHIPPED), Precondition.hasVersion(seen.version()));

    for (Order order : orders.where(CUSTOMER, "acme").between(monday, tuesday).descending()) {
      System.out.println(order.orderId() + " is " + order.status());
    }

    // The sparse index holds all that this record needs, so a page is one Query.
    ItemPage<Amount> page = orders.as(Amount.class).where("toShip").page();
    System.out.println(page.items() + " for " + page.cost());
  }

  public static void main(String[] args) {
    try (DynamoDbClient client =
        DynamoDbClient.builder()
            .endpointOverride(URI.create(args[0]))
            .region(Region.US_EAST_1)
            .credentialsProvider(() -> AwsBasicCredentials.create("local", "local"))
            .build()) {
      DeployedTable table = DeployedTable.of(ORDERS, "example-orders");
      client.createTable(table.createTableRequest());
      client.waiter().waitUntilTableExists(request -> request.tableName(table.name()));
      run(Items.of(client, table, Order.class));
      client.deleteTable(request -> request.tableName(table.name()));
    }
  }
}
