package dev.leanindex.bench.floor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/**
 * One Query, one BatchGetItem and the JSON: no validation, recheck, deadline or log. The SDK's own
 * system property chooses its HTTP client.
 */
public final class FloorHandler implements RequestStreamHandler {
  private static final JsonFactory JSON = new JsonFactory();
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
  private static final String LIST_FIELDS = "postId,authorId,title,excerpt,createdAt";
  private static final String ALL_FIELDS = LIST_FIELDS + ",body,tag,kind,flagged,updatedAt";

  /** The Query alone, on the covering index: the least that any one-hop page can cost. */
  private static final boolean ONE_HOP = System.getenv("FLOOR_ONE_HOP") != null;

  private final DynamoDbClient client = DynamoDbClient.create();

  @Override
  public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
    Map<String, String> query = parameters(in);
    QueryResponse rows =
        client.query(
            QueryRequest.builder()
                .tableName("posts")
                .indexName(ONE_HOP ? "posts-by-author-include" : "posts-by-author")
                .keyConditionExpression("authorId = :author")
                .expressionAttributeValues(
                    Map.of(":author", AttributeValue.fromS(query.get("authorId"))))
                .scanIndexForward(false)
                .limit(20)
                .build());
    byte[] body = page(rows, ONE_HOP ? rows.items() : fetch(rows, query.containsKey("fields")));
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("statusCode", 200);
      json.writeObjectFieldStart("headers");
      json.writeStringField("Content-Type", "application/json");
      json.writeEndObject();
      json.writeFieldName("body");
      json.writeUTF8String(body, 0, body.length);
      json.writeEndObject();
    }
  }

  private List<Map<String, AttributeValue>> fetch(QueryResponse rows, boolean whole) {
    List<Map<String, AttributeValue>> keys = new ArrayList<>();
    for (Map<String, AttributeValue> row : rows.items()) {
      keys.add(Map.of("postId", AttributeValue.fromS(id(row))));
    }
    KeysAndAttributes wanted =
        KeysAndAttributes.builder()
            .keys(keys)
            .projectionExpression(whole ? ALL_FIELDS : LIST_FIELDS)
            .build();
    BatchGetItemRequest request =
        BatchGetItemRequest.builder().requestItems(Map.of("posts", wanted)).build();
    Map<String, Map<String, AttributeValue>> byId = new HashMap<>();
    for (var item : requireNonNull(client.batchGetItem(request).responses().get("posts"))) {
      byId.put(id(item), item);
    }
    List<Map<String, AttributeValue>> items = new ArrayList<>();
    for (Map<String, AttributeValue> row : rows.items()) {
      items.add(requireNonNull(byId.get(id(row))));
    }
    return items;
  }

  private static byte[] page(QueryResponse rows, List<Map<String, AttributeValue>> items)
      throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (JsonGenerator json = JSON.createGenerator(body)) {
      json.writeStartObject();
      json.writeArrayFieldStart("data");
      for (Map<String, AttributeValue> item : items) {
        write(json, item);
      }
      json.writeEndArray();
      if (rows.hasLastEvaluatedKey()) {
        byte[] last = id(rows.lastEvaluatedKey()).getBytes(UTF_8);
        json.writeStringField("next", Base64.getUrlEncoder().encodeToString(last));
      }
      json.writeEndObject();
    }
    return body.toByteArray();
  }

  private static void write(JsonGenerator json, Map<String, AttributeValue> item)
      throws IOException {
    json.writeStartObject();
    for (Map.Entry<String, AttributeValue> attribute : item.entrySet()) {
      String name = attribute.getKey();
      AttributeValue value = attribute.getValue();
      if (value.n() != null) {
        json.writeStringField(name, TIME.format(Instant.ofEpochMilli(Long.parseLong(value.n()))));
      } else if (value.bool() != null) {
        json.writeBooleanField(name, value.bool());
      } else {
        json.writeStringField(name, value.s());
      }
    }
    json.writeEndObject();
  }

  private static Map<String, String> parameters(InputStream event) throws IOException {
    Map<String, String> query = new HashMap<>();
    try (JsonParser json = JSON.createParser(event)) {
      json.nextToken();
      while (!json.nextFieldName().equals("queryStringParameters")) {
        json.nextToken();
        json.skipChildren();
      }
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        query.put(json.currentName(), json.nextTextValue());
      }
    }
    return query;
  }

  private static String id(Map<String, AttributeValue> item) {
    return requireNonNull(item.get("postId")).s();
  }
}
