package dev.leanindex.console.internal;

import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Key;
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
 * @param token that of its item; null for a row of the side table that names none
 * @param version its item's {@link ItemVersion}, if that was read
 * @param row its own token, if it is a row of the side table
 * @param entity null if the item is undeclared, or gone
 * @param label the start of its first text, if it carries one
 * @param attributes the stored values that bear on the index
 * @param problems those in any index, if they were asked for
 */
record InspectedItem(
    @Nullable String token,
    @Nullable String version,
    @Nullable String row,
    List<String> key,
    @Nullable String entity,
    @Nullable String label,
    Map<String, String> attributes,
    long bytes,
    IndexMembership standing,
    List<IndexPlace> problems) {
  private static final int SHOWN_CHARACTERS = 300;

  /** What is stored is the item itself, or its row in an index. The item may be gone. */
  static InspectedItem of(
      Deployment deployed,
      Map<String, AttributeValue> stored,
      @Nullable Map<String, AttributeValue> item,
      List<String> shown,
      IndexMembership standing,
      List<IndexPlace> problems) {
    Table entity = entityOf(deployed, item);
    String label =
        Stream.of(FieldKind.TEXT, FieldKind.LONG_TEXT)
            .flatMap(kind -> textFields(entity, kind))
            .findFirst()
            .map(field -> stored.get(field.attribute()))
            .map(InspectedItem::text)
            .orElse(null);
    return new InspectedItem(
        KeyToken.forItems(deployed.table()).encode(stored),
        ItemVersion.of(deployed, item),
        null,
        deployed.table().keyOf(stored).parts(),
        entity == null ? null : entity.name(),
        label,
        texts(HiddenValues.masked(deployed.table(), entity, stored), shown),
        Attributes.size(stored),
        standing,
        problems);
  }

  /**
   * A row of the side table, under the key of its item if it names one.
   *
   * @param version that of its item, if that was read
   */
  static InspectedItem ofSideRow(
      Deployment deployed,
      @Nullable Key item,
      @Nullable String version,
      @Nullable Table entity,
      Map<String, AttributeValue> stored,
      IndexMembership standing,
      List<IndexPlace> problems) {
    Key row = HiddenValues.masked(deployed.table(), SideTable.keyOf(stored));
    return new InspectedItem(
        item == null ? null : KeyToken.forItems(deployed.table()).encode(item.attributes()),
        version,
        KeyToken.forSideRows(deployed).encode(stored),
        (item == null ? row : item).parts(),
        entity == null ? null : entity.name(),
        null,
        texts(row.attributes(), List.of(SideKeys.LIST, SideKeys.POSITION)),
        Attributes.size(stored),
        standing,
        problems);
  }

  static @Nullable Table entityOf(Deployment deployed, @Nullable Map<String, AttributeValue> item) {
    return item == null ? null : deployed.table().entityOf(item).orElse(null);
  }

  private static Map<String, String> texts(Map<String, AttributeValue> stored, List<String> shown) {
    Map<String, String> attributes = new LinkedHashMap<>();
    for (String attribute : shown) {
      AttributeValue value = stored.get(attribute);
      if (value != null) {
        attributes.put(attribute, text(value));
      }
    }
    return attributes;
  }

  private static Stream<Field> textFields(@Nullable Table entity, FieldKind kind) {
    return entity == null
        ? Stream.of()
        : entity.shownFields().stream()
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
