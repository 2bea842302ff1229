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
public abstract class FloorHandler implements RequestStreamHandler {
  private static final JsonFactory JSON = new JsonFactory();

  private final DynamoDbClient client = DynamoDbClient.create();
  private final String table;
  private final boolean oneHop;

  FloorHandler(String table, boolean oneHop) {
    this.table = table;
    this.oneHop = oneHop;
  }

  abstract QueryRequest.Builder query(Map<String, String> parameters);

  abstract String projection(Map<String, String> parameters);

  abstract Map<String, AttributeValue> key(Map<String, AttributeValue> row);

  /** The key as one text. */
  abstract String id(Map<String, AttributeValue> item);

  abstract void write(JsonGenerator json, Map<String, AttributeValue> item) throws IOException;

  @Override
  public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
    Map<String, String> parameters = parameters(in);
    QueryResponse rows = client.query(query(parameters).tableName(table).limit(20).build());
    byte[] body = page(rows, oneHop ? rows.items() : fetch(rows, projection(parameters)));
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

  private List<Map<String, AttributeValue>> fetch(QueryResponse rows, String projection) {
    List<Map<String, AttributeValue>> keys = new ArrayList<>();
    for (Map<String, AttributeValue> row : rows.items()) {
      keys.add(key(row));
    }
    KeysAndAttributes wanted =
        KeysAndAttributes.builder().keys(keys).projectionExpression(projection).build();
    BatchGetItemRequest request =
        BatchGetItemRequest.builder().requestItems(Map.of(table, wanted)).build();
    Map<String, Map<String, AttributeValue>> byId = new HashMap<>();
    for (var item : requireNonNull(client.batchGetItem(request).responses().get(table))) {
      byId.put(id(item), item);
    }
    List<Map<String, AttributeValue>> items = new ArrayList<>();
    for (Map<String, AttributeValue> row : rows.items()) {
      items.add(requireNonNull(byId.get(id(row))));
    }
    return items;
  }

  private byte[] page(QueryResponse rows, List<Map<String, AttributeValue>> items)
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
}
