package dev.leanindex.console;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.SideTable;
import dev.leanindex.indexes.schema.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * An item or an index row, as the inspector shows it.
 *
 * @param entity null if the item is undeclared, or gone
 * @param label the start of its first text, if it carries one
 * @param attributes the stored values that bear on the index
 */
record InspectedItem(
    String token,
    List<String> key,
    @Nullable String entity,
    @Nullable String label,
    Map<String, String> attributes,
    long bytes,
    IndexMembership standing) {
  private static final int SHOWN_CHARACTERS = 300;

  /** {@code any} is any entity of the table. */
  static InspectedItem of(
      Table any,
      @Nullable Table entity,
      Map<String, AttributeValue> stored,
      List<String> shown,
      IndexMembership standing) {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (String attribute : shown) {
      AttributeValue value = stored.get(attribute);
      if (value != null) {
        attributes.put(attribute, text(value));
      }
    }
    String label =
        Stream.of(Field.Kind.TEXT, Field.Kind.LONG_TEXT)
            .flatMap(kind -> textFields(entity, kind))
            .findFirst()
            .map(field -> stored.get(field.attribute()))
            .map(InspectedItem::text)
            .orElse(null);
    return new InspectedItem(
        KeyToken.forItems(any.physical()).encode(stored),
        any.keyOf(stored).parts(),
        entity == null ? null : entity.name(),
        label,
        attributes,
        Attributes.size(stored),
        standing);
  }

  /** A row of the side table, under the key of its item. */
  static InspectedItem ofSideRow(
      Table any,
      @Nullable Table entity,
      Key item,
      Map<String, AttributeValue> stored,
      IndexMembership standing) {
    Key row = SideTable.keyOf(stored);
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(SideTable.LIST, row.parts().get(0));
    attributes.put(SideTable.POSITION, row.parts().get(1));
    return new InspectedItem(
        KeyToken.forItems(any.physical()).encode(item.attributes()),
        item.parts(),
        entity == null ? null : entity.name(),
        null,
        attributes,
        Attributes.size(stored),
        standing);
  }

  private static Stream<Field> textFields(@Nullable Table entity, Field.Kind kind) {
    return entity == null
        ? Stream.of()
        : entity.fields().stream()
            .filter(field -> field.kind() == kind && !entity.keyFields().contains(field));
  }

  private static String text(AttributeValue value) {
    String text =
        switch (value.type()) {
          case S, N, B, BOOL -> Attributes.text(value);
          case SS -> String.join(", ", value.ss());
          default -> "(" + Attributes.typeName(value) + ")";
        };
    return text.codePointCount(0, text.length()) <= SHOWN_CHARACTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARACTERS)) + "…";
  }
}
