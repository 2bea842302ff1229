package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The columns of a plain row that are named after attributes and not after fields, as in the AWS
 * console's CSV. Its keys and its type say whose row it is, and hold fields that it has no other
 * column for.
 */
final class StoredColumns {
  private final Table entity;
  private final Columns columns;

  /** The attributes that say something of a row, with their types. */
  private final Map<String, AttributeValue.Type> marks = new HashMap<>();

  private final Set<String> used = new HashSet<>();
  private List<String> lastColumns = List.of();
  private Map<String, Integer> byAttribute = Map.of();
  private Map<Field, Integer> byField = Map.of();

  StoredColumns(Table entity, Columns columns) {
    this.entity = entity;
    this.columns = columns;
    entity.physical().typeAttribute().ifPresent(name -> marks.put(name, AttributeValue.Type.S));
    entity.keys().forEach(key -> marks.put(key.attribute(), key.storedType()));
    marks.keySet().removeIf(name -> !isFree(name));
    if (!marks.isEmpty()) {
      entity.indexes().stream()
          .flatMap(index -> index.keys().stream())
          .filter(key -> !entity.layout().livingIn(key).isEmpty())
          .forEach(key -> marks.put(key.attribute(), key.storedType()));
    }
  }

  /** Not where the table's key is just fields, and it has no type attribute. */
  boolean canTell() {
    return !marks.isEmpty();
  }

  boolean canTellFrom(List<String> names) {
    match(names);
    return !Collections.disjoint(byAttribute.keySet(), marks.keySet());
  }

  /** Whether a column that matches no field was read all the same. */
  boolean uses(String column) {
    return used.contains(column);
  }

  /** The row with its keys and its type as attributes. */
  Row.Read marked(Row.Read row) {
    match(row.columns());
    Map<String, AttributeValue> item = new HashMap<>();
    marks.forEach(
        (name, type) -> {
          Object cell = cell(row, byAttribute.get(name));
          AttributeValue value = cell == null ? null : key(cell.toString(), type);
          if (value != null) {
            item.put(name, value);
          }
        });
    entity
        .physical()
        .typeAttribute()
        .ifPresent(name -> item.computeIfPresent(name, (same, type) -> asDeclared(type)));
    return row.withAttributes(item);
  }

  /** People type a row's type with spaces around it, or in another letter case. */
  private AttributeValue asDeclared(AttributeValue type) {
    List<String> like =
        entity.physical().entities().stream()
            .map(Table::type)
            .filter(Cells.plain(type.s())::equalsIgnoreCase)
            .toList();
    return like.size() == 1 ? AttributeValue.fromS(like.get(0)) : type;
  }

  /** A marked row of this entity, with a value for each field that its attributes hold. */
  Row.Read withFields(Row.Read row) {
    match(row.columns());
    Map<String, AttributeValue> item = entity.layout().unpack(row.attributes());
    List<String> names = new ArrayList<>(row.columns());
    List<@Nullable Object> values = new ArrayList<>(row.values());
    row.attributes().keySet().forEach(name -> use(row, byAttribute.get(name)));
    for (Field field : entity.fields()) {
      Integer own = byField.get(field);
      Integer stored = field.isStored() ? byAttribute.get(field.attribute()) : null;
      Object value = cell(row, stored) == null ? field.read(item) : cell(row, stored);
      if (own == null) {
        use(row, stored);
      }
      if (own == null && value != null) {
        names.add(field.name());
        values.add(value);
      } else if (own != null && value != null && cell(row, own) == null) {
        values.set(own, value);
      }
    }
    return new Row.Read(row.origin(), names, values, Map.of(), row.weight());
  }

  private void use(Row.Read row, @Nullable Integer position) {
    if (position != null) {
      used.add(row.columns().get(position));
    }
  }

  private void match(List<String> names) {
    if (names.equals(lastColumns)) {
      return;
    }
    lastColumns = names;
    byAttribute = new HashMap<>();
    byField = new HashMap<>();
    Map<String, Integer> free = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      for (Field field : columns.fieldsOf(names.get(i))) {
        byField.put(field, i);
      }
      if (isFree(names.get(i))) {
        byAttribute.put(names.get(i), i);
        free.putIfAbsent(Columns.simplify(names.get(i)), i);
      }
    }
    marks
        .keySet()
        .forEach(
            name -> byAttribute.computeIfAbsent(name, any -> free.get(Columns.simplify(name))));
  }

  private boolean isFree(String column) {
    return !columns.claims(column) && entity.findField(column).isEmpty();
  }

  private static @Nullable Object cell(Row.Read row, @Nullable Integer position) {
    Object cell = position == null ? null : row.values().get(position);
    return Cells.isBlank(cell) ? null : cell;
  }

  private static @Nullable AttributeValue key(String text, AttributeValue.Type type) {
    try {
      return Attributes.ofText(text, type);
    } catch (IllegalArgumentException notOfThatType) {
      return null;
    }
  }
}
