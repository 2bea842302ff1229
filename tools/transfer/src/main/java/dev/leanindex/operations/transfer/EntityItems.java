package dev.leanindex.operations.transfer;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The rows for one entity, told by their attributes. The export of a whole table holds those of its
 * others too.
 */
final class EntityItems implements Rows {
  private final Rows items;
  private final Table entity;
  private final Columns columns;

  /** The attributes that a write makes itself. */
  private final Set<String> reserved = new HashSet<>(Attributes.BOOKKEEPING);

  // An attribute that goes into a field, or that --map leaves out, says nothing of its item.
  private final @Nullable String typeAttribute;
  private final List<String> keyAttributes;

  private final Map<String, Long> passedOver = new TreeMap<>();

  EntityItems(Rows items, Table entity, Columns columns) {
    this.items = items;
    this.entity = entity;
    this.columns = columns;
    typeAttribute = entity.physical().typeAttribute().filter(not(columns::claims)).orElse(null);
    keyAttributes = entity.physical().key().stream().filter(not(columns::claims)).toList();
    reserved.addAll(entity.physical().key());
    entity.physical().typeAttribute().ifPresent(reserved::add);
    entity.fields().forEach(field -> reserved.add(entity.layout().attributeOf(field)));
    entity.indexes().forEach(index -> reserved.addAll(index.attributes()));
  }

  @Override
  public boolean anyMatch(Predicate<Row> test) throws IOException {
    passedOver.clear();
    return items.anyMatch(
        row -> {
          Row.Read item = itemOf(row);
          Table owner = item == null ? entity : owner(item.attributes());
          if (!owner.equals(entity)) {
            passedOver.merge(owner.name(), 1L, Long::sum);
            return false;
          }
          return test.test(row instanceof Row.Deletion deletion ? presumedOurs(deletion) : row);
        });
  }

  /** Whether any item is already laid out as the entity stores it. */
  boolean anyIsStored() throws IOException {
    return anyMatch(row -> Optional.ofNullable(itemOf(row)).filter(this::isStored).isPresent());
  }

  /**
   * With plain values, for typed items whose attributes must first be put into fields.
   *
   * @param anyIsStored what {@link #anyIsStored} answered, which can take a whole pass
   */
  Rows asPlainRows(boolean anyIsStored) {
    boolean ofThisTable = anyIsStored || !passedOver.isEmpty();
    return map(
        row ->
            plain(
                !isStored(row) && isForeign(row.attributes(), ofThisTable)
                    ? StoredItems.ofEntity(row, entity)
                    : row));
  }

  /** Of plain rows that were marked with their keys and their type. */
  Rows withFields(StoredColumns stored) throws IOException {
    boolean ofThisTable =
        anyMatch(row -> row instanceof Row.Read read && isMarkedOurs(read.attributes()))
            || !passedOver.isEmpty();
    return map(
        row -> {
          if (isMarkedOurs(row.attributes())) {
            return stored.withFields(row);
          }
          if (isForeign(row.attributes(), ofThisTable)) {
            throw Refusal.invalid(
                "By its %s, the row is of no entity. To import it all the same, leave each out with --map 'COLUMN='."
                    .formatted(String.join(" and ", new TreeSet<>(row.attributes().keySet()))));
          }
          return row.withAttributes(Map.of());
        });
  }

  /** Whether an attribute that goes into no field is stored all the same. */
  boolean keeps(String attribute) {
    return !reserved.contains(attribute) && !columns.claims(attribute);
  }

  /** How many rows of other entities the last pass left out. */
  long passedOver() {
    return passedOver.values().stream().mapToLong(Long::longValue).sum();
  }

  /** The same for people. */
  Optional<String> others() {
    String counts =
        passedOver.entrySet().stream()
            .map(count -> count.getValue() + " of " + count.getKey())
            .collect(joining(", "));
    return counts.isEmpty()
        ? Optional.empty()
        : Optional.of("Items of other entities are left out: " + counts + ".");
  }

  private static Row.@Nullable Read itemOf(Row row) {
    if (row instanceof Row.Deletion deletion) {
      return deletion.item();
    }
    return row instanceof Row.Read item ? item : null;
  }

  /** Another entity if the type or the keys are its own and not ours, and otherwise ours. */
  private Table owner(Map<String, AttributeValue> item) {
    List<Table> all = entity.physical().entities();
    Table certain = all.size() == 1 ? entity : entity.physical().entityOf(item).orElse(null);
    if (certain != null) {
      return certain;
    }
    String type = type(item);
    Map<String, AttributeValue> keys = keys(item);
    List<Table> typed = all.stream().filter(one -> one.type().equals(type)).toList();
    List<Table> keyed = all.stream().filter(one -> one.layout().key().mayFit(keys)).toList();
    return Stream.of(typed, keyed)
        .filter(named -> !named.isEmpty() && !named.contains(entity))
        .map(named -> named.stream().filter(keyed::contains).findFirst().orElse(named.get(0)))
        .findFirst()
        .orElse(entity);
  }

  /** A key alone has no type. The write then deletes only an item that has ours. */
  private Row presumedOurs(Row.Deletion deletion) {
    Map<String, AttributeValue> item = new HashMap<>(deletion.item().attributes());
    entity
        .physical()
        .typeAttribute()
        .filter(any -> entity.layout().key().fits(item))
        .ifPresent(name -> item.putIfAbsent(name, AttributeValue.fromS(entity.type())));
    return new Row.Deletion(deletion.item().withAttributes(item));
  }

  private boolean isStored(Row.Read row) {
    return entity.owns(row.attributes());
  }

  private boolean isMarkedOurs(Map<String, AttributeValue> item) {
    String type = type(item);
    return (type == null ? !keys(item).isEmpty() : type.equals(entity.type()))
        && entity.layout().key().mayFit(keys(item));
  }

  /** An item of an entity that nobody declared must not become one of this entity. */
  private boolean isForeign(Map<String, AttributeValue> item, boolean ofThisTable) {
    String type = type(item);
    boolean keyed = !keys(item).isEmpty() || item.keySet().containsAll(entity.physical().key());
    return type == null
        ? keyed && ofThisTable
        : !type.equals(entity.type()) && (keyed || ofThisTable);
  }

  private @Nullable String type(Map<String, AttributeValue> item) {
    AttributeValue type = typeAttribute == null ? null : item.get(typeAttribute);
    return type == null ? null : type.s();
  }

  private Map<String, AttributeValue> keys(Map<String, AttributeValue> item) {
    return keyAttributes.stream().filter(item::containsKey).collect(toMap(name -> name, item::get));
  }

  private Row.Read plain(Row.Read row) {
    Map<String, AttributeValue> item = row.attributes();
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    item.forEach((name, value) -> members.put(name, TypedValues.plain(value)));
    if (entity.owns(item)) {
      readFields(entity.layout().unpack(item), members);
    }
    Map<String, AttributeValue> kept = new LinkedHashMap<>(item);
    kept.keySet().removeIf(name -> !keeps(name));
    return Row.Read.of(row.origin(), members, row.weight()).withAttributes(kept);
  }

  /** A field may live in a key, under another name, or in a unit of its own. */
  private void readFields(Map<String, AttributeValue> item, Map<String, @Nullable Object> members) {
    for (Field field : entity.fields()) {
      Object raw = field.isStored() ? members.remove(field.attribute()) : null;
      Object value = Optional.ofNullable(field.read(item)).orElse(raw);
      AttributeValue stored = field.storedIn(item);
      if (value != null) {
        members.put(
            field.name(),
            stored != null && TypedValues.takesAnything(field)
                ? TypedValues.input(field, stored)
                : value);
      }
    }
  }
}
