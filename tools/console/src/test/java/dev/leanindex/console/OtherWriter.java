package dev.leanindex.console;

import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A program that writes tickets and knows nothing of derived keys. */
record OtherWriter(DynamoDbClient client, String table) {

  /** The attributes come as name, value, name, value. */
  void put(String id, String... attributes) {
    Map<String, AttributeValue> item = new HashMap<>(Map.of("ticketId", fromS(id)));
    for (int i = 0; i < attributes.length; i += 2) {
      item.put(attributes[i], fromS(attributes[i + 1]));
    }
    client.putItem(r -> r.tableName(table).item(item));
  }

  void setStatus(String id, String status) {
    client.updateItem(
        r ->
            r.tableName(table)
                .key(Map.of("ticketId", fromS(id)))
                .updateExpression("SET #status = :status")
                .expressionAttributeNames(Map.of("#status", "status"))
                .expressionAttributeValues(Map.of(":status", fromS(status))));
  }

  Map<String, AttributeValue> get(String id) {
    return client.getItem(r -> r.tableName(table).key(Map.of("ticketId", fromS(id)))).item();
  }

  void deleteAll() {
    for (var item : client.scanPaginator(r -> r.tableName(table)).items()) {
      client.deleteItem(r -> r.tableName(table).key(Map.of("ticketId", item.get("ticketId"))));
    }
  }
}
