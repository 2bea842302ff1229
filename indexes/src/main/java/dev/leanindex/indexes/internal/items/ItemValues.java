package dev.leanindex.indexes.internal.items;

import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Reads the declared fields of stored items. */
public final class ItemValues {

  private ItemValues() {}

  /** Every field. */
  public static Item of(Table entity, Map<String, AttributeValue> stored) {
    return reader(entity, entity.fields(), false).apply(entity.layout().unpack(stored));
  }

  /**
   * Reads the key and the wanted fields of unpacked items, and if {@code labelled} adds the
   * entity's name.
   */
  public static Function<Map<String, AttributeValue>, Item> reader(
      Table entity, Collection<Field> wanted, boolean labelled) {
    List<Field> chosen = new ArrayList<>(entity.fields());
    chosen.removeIf(field -> !entity.keyFields().contains(field) && !wanted.contains(field));
    boolean whole = chosen.size() == entity.fields().size();
    boolean untyped = hasUntyped(chosen);
    return item -> {
      Map<String, Object> values = new LinkedHashMap<>();
      if (labelled) {
        values.put(Item.ENTITY, entity.name());
      }
      for (Field field : chosen) {
        Object value = field.read(item);
        if (value != null) {
          values.put(field.name(), value);
        }
      }
      entity.layout().key().showSpellings(item, values);
      return new Item(Collections.unmodifiableMap(values), whole, untyped);
    };
  }

  /** An item that has all the {@link Table#shownFields}, as a whole one without any other. */
  public static Item shown(Table entity, Item item) {
    if (!entity.layout().hidesAny()) {
      return item;
    }
    Map<String, Object> values = new LinkedHashMap<>(item.values());
    values.keySet().removeIf(name -> entity.field(name).isHidden());
    return new Item(Collections.unmodifiableMap(values), true, hasUntyped(entity.shownFields()));
  }

  private static boolean hasUntyped(List<Field> fields) {
    return fields.stream().anyMatch(field -> field.kind() == FieldKind.ANY);
  }
}
