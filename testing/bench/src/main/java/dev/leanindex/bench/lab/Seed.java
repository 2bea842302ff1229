package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Writer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Made-up items, and tables that hold them. */
public final class Seed {
  private static final Instant FIRST = Instant.parse("2026-01-01T00:00:00Z");
  private static final List<String> WORDS =
      List.of("an index row names one item and the table holds what it leaves out".split(" ", -1));

  private Seed() {}

  public static String time(int minute) {
    return Times.format(FIRST.plusSeconds(60L * minute));
  }

  /** Paragraphs of words, the same for the same seed. */
  static String prose(int seed, int length) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    while (text.length() < length) {
      text.append(WORDS.get(random.nextInt(WORDS.size())))
          .append(text.length() % 97 == 96 ? ".\n" : " ");
    }
    return text.substring(0, length - 1) + ".";
  }

  public static void table(
      DynamoDbClient client, DeployedTable table, List<? extends JsonNode> items) {
    client.createTable(table.createTableRequest());
    items(client, table, items);
  }

  static void items(DynamoDbClient client, DeployedTable table, List<? extends JsonNode> items) {
    Writer writer = new Writer(client, table, Clock.systemUTC());
    for (JsonNode item : items) {
      writer.restore(
          Json.members(Lab.JSON.convertValue(item, Map.class)),
          false,
          Budget.of(Duration.ofMinutes(1)));
    }
  }

  /** The ticket as a list shows it. */
  public static ObjectNode ticket(int number, String customer, String status) {
    return Lab.JSON
        .createObjectNode()
        .put("ticketId", "ticket-" + number)
        .put("customerId", customer)
        .put("subject", prose(number, 50))
        .put("status", status)
        .put("priority", "normal")
        .put("openedAt", time(number));
  }

  public static JsonNode array(Stream<? extends JsonNode> items) {
    ArrayNode array = Lab.JSON.createArrayNode();
    items.forEach(array::add);
    return array;
  }
}
