package dev.leanindex.init;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.indexes.schema.Attributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Reads one item in DynamoDB's JSON, as far as it is that. */
final class DynamoJson {
  private final Map<String, AttributeValue> item = new LinkedHashMap<>();
  private final List<String> invalid = new ArrayList<>();
  private boolean valid;

  DynamoJson(JsonNode json) {
    for (Map.Entry<String, JsonNode> member : json.properties()) {
      valid = !member.getKey().isEmpty();
      AttributeValue value = valid ? value(member.getValue()) : null;
      if (value != null) {
        item.put(member.getKey(), value);
      }
      if (!valid) {
        invalid.add(member.getKey());
      }
    }
  }

  /** A map or a list is kept without what is wrong in it, since its own type is clear. */
  Map<String, AttributeValue> item() {
    return item;
  }

  /** The attributes in which something is wrong. */
  List<String> invalid() {
    return invalid;
  }

  private @Nullable AttributeValue value(JsonNode json) {
    AttributeValue value = null;
    if (json.isObject() && json.size() == 1) {
      String type = json.fieldNames().next();
      try {
        value = typed(type, json.get(type));
      } catch (IllegalArgumentException notOfThatType) {
        value = null;
      }
    }
    valid &= value != null;
    return value;
  }

  private @Nullable AttributeValue typed(String type, JsonNode json) {
    return switch (type) {
      case "S", "N", "B" -> scalar(type, json);
      case "BOOL" ->
          json.asText().matches("true|false") ? AttributeValue.fromBool(json.asBoolean()) : null;
      case "NULL" -> Attributes.NULL;
      case "SS" -> AttributeValue.fromSs(members("S", json).map(AttributeValue::s).toList());
      case "NS" -> AttributeValue.fromNs(members("N", json).map(AttributeValue::n).toList());
      case "BS" -> AttributeValue.fromBs(members("B", json).map(AttributeValue::b).toList());
      case "L" ->
          json.isArray()
              ? AttributeValue.fromL(
                  json.valueStream().map(this::value).filter(Objects::nonNull).toList())
              : null;
      case "M" -> json.isObject() ? map(json) : null;
      default -> null;
    };
  }

  private AttributeValue map(JsonNode json) {
    Map<String, AttributeValue> members = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> member : json.properties()) {
      Optional.ofNullable(value(member.getValue()))
          .ifPresent(value -> members.put(member.getKey(), value));
    }
    return AttributeValue.fromM(members);
  }

  private static AttributeValue scalar(String type, JsonNode json) {
    if (!json.isTextual() && !(json.isNumber() && type.equals("N"))) {
      throw new IllegalArgumentException();
    }
    return Attributes.ofText(json.asText(), AttributeValue.Type.valueOf(type));
  }

  private static Stream<AttributeValue> members(String type, JsonNode json) {
    if (!json.isArray()) {
      throw new IllegalArgumentException();
    }
    return json.valueStream().map(member -> scalar(type, member));
  }
}
