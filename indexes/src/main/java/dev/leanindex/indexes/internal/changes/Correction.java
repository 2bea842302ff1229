package dev.leanindex.indexes.internal.changes;

import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What a repair is about to do to one item, in terms that need no declaration to be undone. A null
 * value stands for no attribute.
 *
 * @param key empty for rows of the side table that name no item
 * @param fields the attributes that the judgement rests on, and that stay as they are
 * @param was the derived keys that change
 * @param now what they become
 * @param rows the rows of the side table that may change, as they were
 */
public record Correction(
    Map<String, AttributeValue> key,
    Map<String, @Nullable AttributeValue> fields,
    Map<String, @Nullable AttributeValue> was,
    Map<String, @Nullable AttributeValue> now,
    List<Row> rows) {

  /** A row of the side table. Its content is empty if it did not exist. */
  public record Row(Map<String, AttributeValue> key, Map<String, AttributeValue> was) {}

  /** The values that are replaced or removed, and may be logged: none is made of a hidden field. */
  public Map<String, AttributeValue> replaced(PhysicalTable table) {
    Map<String, AttributeValue> item = new HashMap<>(key);
    table
        .typeAttribute()
        .ifPresent(type -> item.compute(type, (name, old) -> fields.getOrDefault(type, old)));
    Map<String, AttributeValue> replaced = new TreeMap<>();
    was.forEach(
        (attribute, value) -> {
          if (value != null
              && table.entityOf(item).filter(one -> !one.layout().hides(attribute)).isPresent()) {
            replaced.put(attribute, value);
          }
        });
    return replaced;
  }

  public static Map<String, @Nullable AttributeValue> valuesOf(
      Map<String, AttributeValue> item, Collection<String> attributes) {
    Map<String, @Nullable AttributeValue> values = new TreeMap<>();
    attributes.forEach(attribute -> values.put(attribute, item.get(attribute)));
    return values;
  }
}
