package dev.leanindex.functions.internal.stream;

import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent.DynamodbStreamRecord;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import com.amazonaws.services.lambda.runtime.events.models.dynamodb.AttributeValue;
import com.amazonaws.services.lambda.runtime.events.models.dynamodb.StreamRecord;
import dev.leanindex.functions.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a stream event that the stream handler uses. Unlike Lambda's own serializer, this
 * lets one malformed record through without failing the batch.
 */
final class StreamEvents {
  private StreamEvents() {}

  static DynamodbEvent read(InputStream in) throws IOException {
    if (!(Json.members(Json.read(in)).get("Records") instanceof List<?> records)) {
      throw new IllegalArgumentException("This is not a DynamoDB stream event: it has no Records.");
    }
    DynamodbEvent event = new DynamodbEvent();
    event.setRecords(records.stream().map(StreamEvents::record).toList());
    return event;
  }

  static void write(StreamsEventResponse response, OutputStream out) throws IOException {
    List<?> failures =
        response.getBatchItemFailures().stream()
            .map(failure -> Map.of("itemIdentifier", failure.getItemIdentifier()))
            .toList();
    Json.write(out, Map.of("batchItemFailures", failures));
  }

  private static DynamodbStreamRecord record(@Nullable Object json) {
    Map<String, @Nullable Object> members = Json.members(json);
    Map<String, @Nullable Object> change = Json.members(members.get("dynamodb"));
    StreamRecord details =
        new StreamRecord().withSequenceNumber(Json.string(change.get("SequenceNumber")));
    try {
      details.setKeys(attributes(change.get("Keys")));
      details.setNewImage(attributes(change.get("NewImage")));
    } catch (IllegalArgumentException badBase64) {
      details.setNewImage(null);
    }
    DynamodbStreamRecord record = new DynamodbStreamRecord();
    record.setEventName(Json.string(members.get("eventName")));
    record.setEventSourceARN(Json.string(members.get("eventSourceARN")));
    record.setDynamodb(details);
    return record;
  }

  private static Map<String, AttributeValue> attributes(@Nullable Object json) {
    Map<String, AttributeValue> attributes = new HashMap<>();
    Json.members(json).forEach((name, value) -> attributes.put(name, attribute(value)));
    return attributes;
  }

  private static AttributeValue attribute(@Nullable Object json) {
    AttributeValue attribute = new AttributeValue();
    Json.members(json).forEach((type, value) -> set(attribute, type, value));
    return attribute;
  }

  private static void set(AttributeValue attribute, String type, @Nullable Object value) {
    List<?> elements = Json.elements(value);
    switch (type) {
      case "S" -> attribute.setS(Json.string(value));
      case "N" -> attribute.setN(Json.string(value));
      case "B" -> attribute.setB(bytes(value));
      case "BOOL" -> attribute.setBOOL(value instanceof Boolean flag ? flag : null);
      case "NULL" -> attribute.setNULL(true);
      case "M" -> attribute.setM(attributes(value));
      case "L" -> attribute.setL(elements.stream().map(StreamEvents::attribute).toList());
      case "SS" -> attribute.setSS(elements.stream().map(String::valueOf).toList());
      case "NS" -> attribute.setNS(elements.stream().map(String::valueOf).toList());
      case "BS" -> attribute.setBS(elements.stream().map(StreamEvents::bytes).toList());
      default -> {}
    }
  }

  private static ByteBuffer bytes(@Nullable Object base64) {
    return ByteBuffer.wrap(Base64.getDecoder().decode(String.valueOf(base64)));
  }
}
