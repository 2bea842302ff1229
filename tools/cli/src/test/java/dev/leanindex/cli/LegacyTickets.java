package dev.leanindex.cli;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.operations.internal.connect.KeySchema;
import dev.leanindex.testkit.TestEngine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;

/** A fresh tickets table of another service, which knows nothing of derived keys. */
public record LegacyTickets(String name) {
  public static final DynamoDbClient CLIENT = TestEngine.shared().client();
  public static final String ENDPOINT = TestEngine.shared().endpoint().toString();

  /** With every declared index and a stream. */
  public static LegacyTickets indexed() {
    return create(declared());
  }

  /** With no index and no stream. */
  public static LegacyTickets bare() {
    return create(
        CreateTableRequest.builder()
            .tableName("legacy")
            .billingMode(BillingMode.PAY_PER_REQUEST)
            .keySchema(declared().keySchema())
            .attributeDefinitions(KeySchema.of(declared()).attributes())
            .build());
  }

  public static LegacyTickets create(CreateTableRequest request) {
    return new LegacyTickets(TestEngine.shared().createTable(request));
  }

  public static CreateTableRequest declared() {
    return DeployedTable.of(Tickets.RESOURCE.table(), "tickets").createTableRequest();
  }

  public static Map<String, AttributeValue> ticket(String id, String status) {
    return new HashMap<>(
        Map.of(
            "ticketId", fromS(id),
            "customerId", fromS("customer-" + Math.floorMod(id.hashCode(), 100)),
            "subject", fromS("About " + id),
            "status", fromS(status),
            "openedAt", fromS("2026-06-23T09:14:00.000Z")));
  }

  public void put(Map<String, AttributeValue> item) {
    CLIENT.putItem(r -> r.tableName(name).item(item));
  }

  public Map<String, AttributeValue> get(String id) {
    return CLIENT.getItem(r -> r.tableName(name).key(Map.of("ticketId", fromS(id)))).item();
  }

  /** The ids in an index. */
  public List<String> ids(String index) {
    return CLIENT.scanPaginator(r -> r.tableName(name).indexName(index)).items().stream()
        .map(row -> row.get("ticketId").s())
        .toList();
  }

  /** The words of a command on this table. */
  public String[] command(String command, String... options) {
    return Stream.concat(
            Stream.of(command, "tickets", "--endpoint", ENDPOINT, "-c", "ticketsTable=" + name),
            Stream.of(options))
        .toArray(String[]::new);
  }
}
