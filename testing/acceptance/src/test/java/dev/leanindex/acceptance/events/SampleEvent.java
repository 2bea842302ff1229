package dev.leanindex.acceptance.events;

import static net.javacrumbs.jsonunit.assertj.JsonAssertions.assertThatJson;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.client.Answer;
import dev.leanindex.acceptance.client.OpenApi;
import dev.leanindex.acceptance.client.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpHeaders;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A file of {@code events/}, with what must come of it however its function is run. */
public sealed interface SampleEvent {
  ObjectMapper JSON = new ObjectMapper();

  String name();

  /** The construct id of the function that takes it. */
  String function();

  /** Hands the event to the invoker, and checks the answer and the tables. */
  void verify(DynamoDbClient tables, Invoker invoker) throws Exception;

  /** Runs an event through its function, and gives the function's answer in JSON. */
  @FunctionalInterface
  interface Invoker {
    byte[] invoke(SampleEvent event) throws Exception;
  }

  default Path file() {
    return Project.file("events/" + name() + ".json");
  }

  default JsonNode json() {
    try {
      return JSON.readTree(file().toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A request from the gateway. */
  record Request(String name, String function, Consumer<Answer> check) implements SampleEvent {
    /** The method and the path template. */
    public String route() {
      return json().get("httpMethod").asText() + " " + json().get("resource").asText();
    }

    @Override
    public void verify(DynamoDbClient tables, Invoker invoker) throws Exception {
      JsonNode envelope = JSON.readTree(invoker.invoke(this));
      Map<String, List<String>> named = new HashMap<>();
      envelope.required("headers").forEachEntry((k, v) -> named.put(k, List.of(v.textValue())));
      var headers = HttpHeaders.of(named, (header, value) -> true);
      int status = envelope.required("statusCode").intValue();
      String body = envelope.path("body").asText("");

      OpenApi.checkAnswer(
          json().get("httpMethod").asText(), json().get("path").asText(), status, headers, body);
      check.accept(new Answer(name, status, headers, body));
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * A stream record of another writer's change.
   *
   * @param derivedKeys all that the item must have afterwards
   */
  record Change(String name, Map<String, String> derivedKeys) implements SampleEvent {
    @Override
    public String function() {
      return "SparseKeyKeeper";
    }

    @Override
    public void verify(DynamoDbClient tables, Invoker invoker) throws Exception {
      JsonNode record = json().requiredAt("/Records/0");
      String table = record.get("eventSourceARN").asText().split("/")[1];
      Map<String, AttributeValue> key = item(record.at("/dynamodb/Keys"));
      Map<String, AttributeValue> image = item(record.at("/dynamodb/NewImage"));
      if (image.isEmpty()) {
        tables.deleteItem(delete -> delete.tableName(table).key(key));
      } else {
        tables.putItem(put -> put.tableName(table).item(image));
      }

      assertThatJson(JSON.readTree(invoker.invoke(this))).isEqualTo("{batchItemFailures:[]}");

      var expected = new HashMap<>(image);
      expected.keySet().removeIf(attribute -> attribute.endsWith("Bucket"));
      derivedKeys.forEach((attribute, text) -> expected.put(attribute, AttributeValue.fromS(text)));
      assertThat(tables.getItem(get -> get.tableName(table).key(key)).item()).isEqualTo(expected);
    }

    private static Map<String, AttributeValue> item(JsonNode image) {
      Map<String, AttributeValue> item = new HashMap<>();
      image.forEachEntry(
          (attribute, value) ->
              item.put(
                  attribute,
                  AttributeValue.builder()
                      .s(value.path("S").textValue())
                      .n(value.path("N").textValue())
                      .bool(value.has("BOOL") ? value.get("BOOL").asBoolean() : null)
                      .build()));
      return item;
    }

    @Override
    public String toString() {
      return name;
    }
  }
}
