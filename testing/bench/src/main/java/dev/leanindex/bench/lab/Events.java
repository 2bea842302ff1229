package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.internal.json.WireJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The project's sample events, with other parameters. */
public final class Events {
  private final Path folder;

  Events(Path folder) {
    this.folder = folder;
  }

  public byte[] list(String table, Map<String, String> query) throws IOException {
    return withQuery(sample("list-" + table), query);
  }

  /** A list of an entity that has no sample event. */
  public byte[] declaredList(String entity, Map<String, String> query) throws IOException {
    String event = sample("list-posts").toString().replace("/posts", "/" + entity);
    return withQuery((ObjectNode) Lab.JSON.readTree(event), query);
  }

  private static byte[] withQuery(ObjectNode event, Map<String, String> query) throws IOException {
    event.putPOJO("queryStringParameters", query);
    ObjectNode multiple = event.putObject("multiValueQueryStringParameters");
    query.forEach((name, value) -> multiple.putArray(name).add(value));
    return Lab.JSON.writeValueAsBytes(event);
  }

  public byte[] batch(String table, Object body) throws IOException {
    return Lab.JSON.writeValueAsBytes(
        sample("batch-" + table).put("body", Lab.JSON.writeValueAsString(body)));
  }

  /** An action on a ticket. With {@code If-Match: *} it reads first, whatever it could presume. */
  public byte[] action(String name, String ticketId, boolean readFirst) throws IOException {
    ObjectNode event = sample(name + "-ticket");
    event.withObject("pathParameters").put("id", ticketId);
    if (readFirst) {
      event.withObject("headers").put("If-Match", "*");
    }
    return Lab.JSON.writeValueAsBytes(event);
  }

  /** A stream batch with one record for each new image of a ticket. */
  public byte[] stream(String table, List<Map<String, AttributeValue>> images) throws IOException {
    ObjectNode event = sample("stream-insert-ticket");
    ObjectNode model = (ObjectNode) event.at("/Records/0");
    model.put(
        "eventSourceARN",
        model.path("eventSourceARN").asText().replace("/tickets/", "/" + table + "/"));
    ArrayNode records = event.putArray("Records");
    for (Map<String, AttributeValue> image : images) {
      ObjectNode record = model.deepCopy();
      record
          .withObject("dynamodb")
          .put("SequenceNumber", "" + (1000 + records.size()))
          .putPOJO("Keys", WireJson.of(Map.of("ticketId", image.get("ticketId"))))
          .putPOJO("NewImage", WireJson.of(image));
      records.add(record);
    }
    return Lab.JSON.writeValueAsBytes(event);
  }

  private ObjectNode sample(String name) throws IOException {
    return (ObjectNode) Lab.JSON.readTree(folder.resolve(name + ".json").toFile());
  }
}
