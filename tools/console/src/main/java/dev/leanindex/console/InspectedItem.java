package dev.leanindex.console;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * An item or an index row, as the inspector shows it.
 *
 * @param label its first short text, if it carries one
 * @param attributes the stored values that bear on the index
 */
record InspectedItem(
    String token,
    String key,
    @Nullable String label,
    Map<String, String> attributes,
    long bytes,
    IndexMembership standing) {

  static InspectedItem of(
      Table table,
      Map<String, AttributeValue> stored,
      Stream<? extends IndexKey> shown,
      IndexMembership standing) {
    Map<String, String> attributes = new LinkedHashMap<>();
    shown.forEach(
        key -> {
          AttributeValue value = stored.get(key.attribute());
          if (value != null) {
            attributes.put(key.attribute(), text(value));
          }
        });
    String label =
        table.fields().stream()
            .filter(field -> field.kind() == Field.Kind.TEXT)
            .findFirst()
            .map(field -> stored.get(field.attribute()))
            .map(InspectedItem::text)
            .orElse(null);
    return new InspectedItem(
        KeyToken.forItems(table).encode(stored),
        table.keyOf(stored).toString(),
        label,
        attributes,
        Attributes.size(stored),
        standing);
  }

  private static String text(AttributeValue value) {
    return switch (value.type()) {
      case S, N -> Attributes.text(value);
      case BOOL -> value.bool().toString();
      default -> "(" + Attributes.typeName(value) + ")";
    };
  }
}
