package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Declared fields of an item, by name and in declared order. Values that are missing or of no use
 * are left out, and so are derived keys and the attributes of other writers.
 *
 * @param whole whether every declared field was read
 */
@API(status = STABLE)
public record Item(Map<String, Object> values, boolean whole) {
  private static final int VERSION_BYTES = 16;

  static Item read(List<Field> fields, Map<String, AttributeValue> stored, boolean whole) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Field field : fields) {
      Object value = field.read(stored);
      if (value != null) {
        values.put(field.name(), value);
      }
    }
    return new Item(Collections.unmodifiableMap(values), whole);
  }

  /** A hash of the values. Of a whole item, it changes whenever anyone changes a declared field. */
  public String version() {
    List<String> parts = new ArrayList<>();
    new TreeMap<>(values)
        .forEach((name, value) -> Collections.addAll(parts, name, value.toString()));
    return Digest.hex(parts, VERSION_BYTES);
  }
}
