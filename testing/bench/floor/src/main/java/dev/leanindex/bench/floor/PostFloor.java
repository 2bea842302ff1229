package dev.leanindex.bench.floor;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;

/** An author's newest posts. */
public final class PostFloor extends FloorHandler {
  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();
  private static final String LIST_FIELDS = "postId,authorId,title,excerpt,createdAt";
  private static final String ALL_FIELDS = LIST_FIELDS + ",body,tag,kind,flagged,updatedAt";

  /** The Query alone, on the covering index: the least that any one-hop page can cost. */
  private static final boolean ONE_HOP = System.getenv("FLOOR_ONE_HOP") != null;

  public PostFloor() {
    super("posts", ONE_HOP);
  }

  @Override
  QueryRequest.Builder query(Map<String, String> parameters) {
    return QueryRequest.builder()
        .indexName(ONE_HOP ? "posts-by-author-include" : "posts-by-author")
        .keyConditionExpression("authorId = :author")
        .expressionAttributeValues(
            Map.of(":author", AttributeValue.fromS(parameters.get("authorId"))))
        .scanIndexForward(false);
  }

  @Override
  String projection(Map<String, String> parameters) {
    return parameters.containsKey("fields") ? ALL_FIELDS : LIST_FIELDS;
  }

  @Override
  Map<String, AttributeValue> key(Map<String, AttributeValue> row) {
    return Map.of("postId", AttributeValue.fromS(id(row)));
  }

  @Override
  String id(Map<String, AttributeValue> item) {
    return requireNonNull(item.get("postId")).s();
  }

  @Override
  void write(JsonGenerator json, Map<String, AttributeValue> item) throws IOException {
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
}
