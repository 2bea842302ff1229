package dev.leanindex.indexes.calls;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.StringJoiner;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The names and values of one request's expressions, so that no text ever becomes syntax. */
@API(status = INTERNAL)
public final class Placeholders {
  private final Map<String, String> byAttribute = new LinkedHashMap<>();
  private final Map<String, AttributeValue> values = new LinkedHashMap<>();

  public String name(String attribute) {
    String placeholder = byAttribute.get(attribute);
    if (placeholder == null) {
      placeholder = "#n" + byAttribute.size();
      byAttribute.put(attribute, placeholder);
    }
    return placeholder;
  }

  public String value(AttributeValue value) {
    String placeholder = ":v" + values.size();
    values.put(placeholder, value);
    return placeholder;
  }

  /** A projection expression, without repeats. */
  public String projection(Collection<String> attributes) {
    StringJoiner expression = new StringJoiner(", ");
    for (String attribute : new LinkedHashSet<>(attributes)) {
      expression.add(name(attribute));
    }
    return expression.toString();
  }

  public Map<String, String> names() {
    Map<String, String> names = new LinkedHashMap<>();
    byAttribute.forEach((attribute, placeholder) -> names.put(placeholder, attribute));
    return names;
  }

  /** Null if there are none, since DynamoDB refuses an empty map. */
  public @Nullable Map<String, AttributeValue> values() {
    return values.isEmpty() ? null : values;
  }
}
