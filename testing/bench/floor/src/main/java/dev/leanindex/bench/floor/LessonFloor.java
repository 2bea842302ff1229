package dev.leanindex.bench.floor;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/** A teacher's lessons, from the one table of the school example. */
public final class LessonFloor extends FloorHandler {
  public LessonFloor() {
    super("school", false);
  }

  @Override
  QueryRequest.Builder query(Map<String, String> parameters) {
    return QueryRequest.builder()
        .indexName("GSI1")
        .keyConditionExpression("GSI1PK = :teacher")
        .expressionAttributeValues(
            Map.of(":teacher", AttributeValue.fromS("TEACHER#" + parameters.get("teacherId"))));
  }

  /** What leanindex fetches, the type attribute included. */
  @Override
  String projection(Map<String, String> parameters) {
    return "PK,SK,GSI1PK,room,startsAt,materials,kind";
  }

  @Override
  Map<String, AttributeValue> key(Map<String, AttributeValue> row) {
    return Map.of("PK", get(row, "PK"), "SK", get(row, "SK"));
  }

  @Override
  String id(Map<String, AttributeValue> item) {
    return get(item, "PK").s() + get(item, "SK").s();
  }

  @Override
  void write(JsonGenerator json, Map<String, AttributeValue> item) throws IOException {
    json.writeStartObject();
    json.writeStringField("courseId", afterPrefix(item, "PK"));
    json.writeNumberField("number", Integer.parseInt(afterPrefix(item, "SK")));
    json.writeStringField("teacherId", afterPrefix(item, "GSI1PK"));
    json.writeStringField("room", get(item, "room").s());
    json.writeStringField("startsAt", get(item, "startsAt").s());
    json.writeArrayFieldStart("materials");
    for (AttributeValue material : get(item, "materials").l()) {
      json.writeStartObject();
      json.writeNumberField("pages", Integer.parseInt(get(material.m(), "pages").n()));
      json.writeStringField("title", get(material.m(), "title").s());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static String afterPrefix(Map<String, AttributeValue> item, String name) {
    String key = get(item, name).s();
    return key.substring(key.indexOf('#') + 1);
  }

  private static AttributeValue get(Map<String, AttributeValue> item, String name) {
    return requireNonNull(item.get(name));
  }
}
