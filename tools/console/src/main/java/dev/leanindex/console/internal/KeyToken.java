package dev.leanindex.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;

/**
 * The key of an item or an index row as text for the page to hand back, whatever its format.
 *
 * @param hidden whether the key may hold a hidden value, so that the page gets only a handle
 */
record KeyToken(PhysicalTable table, List<String> keys, boolean hidden) {

  static KeyToken forItems(PhysicalTable table) {
    return new KeyToken(table, table.key(), false);
  }

  static KeyToken forSideRows(Deployment deployed) {
    PhysicalTable side = deployed.side().orElseThrow().table();
    return new KeyToken(side, side.key(), HiddenValues.anyIn(deployed.table()));
  }

  static KeyToken forRows(PhysicalTable table, GlobalIndex index) {
    List<String> keys = new ArrayList<>(table.key());
    keys.addAll(index.key());
    return new KeyToken(
        table,
        keys,
        index.partitionKey().stream().anyMatch(key -> HiddenValues.hides(table, null, key)));
  }

  /** The key that the token of an item stands for. */
  static Key keyOf(Deployment deployed, String token) {
    return deployed.table().keyOf(forItems(deployed.table()).decode(token));
  }

  /** A Scan that goes on after the cursor. Without one, or with an empty one, it starts. */
  ScanRequest.Builder scan(Deployment deployed, @Nullable String cursor) {
    return ScanRequest.builder()
        .tableName(deployed.name())
        .exclusiveStartKey(cursor == null || cursor.isEmpty() ? null : decode(cursor));
  }

  /** The cursor that goes on after a search, unless that reached the end. */
  @Nullable String next(BoundedScan.Found<?> found) {
    if (!found.more()) {
      return null;
    }
    return found.last().isEmpty() ? "" : encode(found.last());
  }

  String encode(Map<String, AttributeValue> item) {
    String token =
        keys.stream()
            .map(key -> Attributes.text(Objects.requireNonNull(item.get(key))))
            .map(
                text ->
                    Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8)))
            .collect(Collectors.joining("."));
    return hidden ? Handles.of(token) : token;
  }

  private Map<String, AttributeValue> decode(String token) {
    String[] parts = Handles.token(token).split("\\.", -1);
    if (parts.length != keys.size()) {
      throw garbled();
    }
    Map<String, AttributeValue> key = new HashMap<>();
    for (int i = 0; i < parts.length; i++) {
      key.put(keys.get(i), value(parts[i], table.typeOf(keys.get(i))));
    }
    return key;
  }

  private static AttributeValue value(String part, AttributeValue.Type type) {
    AttributeValue value;
    try {
      value = Attributes.ofText(new String(Base64.getUrlDecoder().decode(part), UTF_8), type);
    } catch (IllegalArgumentException e) {
      throw garbled();
    }
    if (!Attributes.isKey(value, type, Attributes.PARTITION_KEY_BYTES)) {
      throw garbled();
    }
    return value;
  }

  private static Refusal garbled() {
    return Refusal.invalid("That key did not come from this table.");
  }
}
