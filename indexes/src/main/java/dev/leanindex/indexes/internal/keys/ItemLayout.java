package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Where an entity's stored items have its fields: in attributes of their own, or within keys. */
public final class ItemLayout {

  /** Stands for a field whose key is there but is not of its template. No such field reads it. */
  private static final AttributeValue UNREADABLE = AttributeValue.fromM(Map.of());

  /** The key that each field is read from, where that is a template. */
  private final Map<StoredField, KeyAttribute> homes = new LinkedHashMap<>();

  private final TableKey key;

  /** The fields of which the table's key has only part, and no list needs more. */
  private final List<StoredField> sufficing;

  private final List<KeyAttribute> keys = new ArrayList<>();
  private final Set<String> underived = new HashSet<>();
  private final Set<String> hiding = new HashSet<>();
  private final boolean hidesAny;

  /**
   * A field that is not stored lives in the first key that names it: the table's, or else an
   * index's.
   *
   * @param uses all that the entity's keys and rules make of its fields
   */
  public ItemLayout(
      List<? extends KeyAttribute> tableKey,
      List<? extends KeyAttribute> indexKeys,
      List<? extends StoredField> fields,
      @Nullable String typeAttribute,
      List<Placeholder> uses) {
    key = new TableKey(tableKey, typeAttribute == null);
    sufficing =
        key.blurred().stream()
            .filter(
                field ->
                    uses.stream().allMatch(use -> !use.fields().contains(field) || key.spells(use)))
            .toList();
    for (KeyAttribute one : tableKey) {
      add(one, field -> tableKey.stream().noneMatch(field::equals));
      underived.add(one.attribute());
    }
    indexKeys.forEach(one -> add(one, field -> !field.isStored()));
    if (typeAttribute != null) {
      underived.add(typeAttribute);
    }
    hidesAny = fields.stream().anyMatch(StoredField::isHidden);
    fields.stream()
        .filter(StoredField::isHidden)
        .map(this::attributesHolding)
        .forEach(hiding::addAll);
  }

  private void add(KeyAttribute one, Predicate<StoredField> livesHere) {
    keys.add(one);
    for (Placeholder placeholder : one.template().placeholders()) {
      StoredField field = placeholder.field();
      if (livesHere.test(field)
          && placeholder.holdsField()
          && homes.putIfAbsent(field, one) == null) {
        underived.add(one.attribute());
      }
    }
  }

  /** The table's key. */
  public TableKey key() {
    return key;
  }

  public boolean hidesAny() {
    return hidesAny;
  }

  /** Whether an attribute holds a hidden value, alone or as part of a key. */
  public boolean hides(String attribute) {
    return hiding.contains(attribute);
  }

  /** The attribute that a field is read from: its own, or the key that it lives in. */
  public String attributeOf(StoredField field) {
    KeyAttribute home = homes.get(field);
    return home == null ? field.attribute() : home.attribute();
  }

  /** Whether a key holds nothing that is not stored elsewhere, so that it can be remade at will. */
  public boolean derives(KeyAttribute indexKey) {
    return !(indexKey instanceof StoredField) && !underived.contains(indexKey.attribute());
  }

  /** The fields whose only home is this key of an index. */
  public List<StoredField> livingIn(KeyAttribute indexKey) {
    List<StoredField> living = new ArrayList<>();
    homes.forEach(
        (field, home) -> {
          if (home.attribute().equals(indexKey.attribute()) && !key.fields().contains(field)) {
            living.add(field);
          }
        });
    return living;
  }

  /** Its own attribute, and each key that it is part of. */
  public List<String> attributesHolding(StoredField field) {
    Stream<String> holding =
        keys.stream()
            .filter(one -> one.template().fields().contains(field))
            .map(KeyAttribute::attribute);
    return Stream.concat(Stream.of(field.attribute()).filter(own -> field.isStored()), holding)
        .toList();
  }

  /**
   * A stored item with the values that live in its keys taken out, for fields, rules and indexes to
   * read. The result is not for DynamoDB.
   */
  public Map<String, AttributeValue> unpack(Map<String, AttributeValue> item) {
    if (homes.isEmpty() && sufficing.isEmpty()) {
      return item;
    }
    Map<String, AttributeValue> unpacked = new HashMap<>(item);
    for (StoredField field : sufficing) {
      if (Attributes.isAbsent(item.get(field.attribute()))) {
        unpacked.compute(field.slot(), (slot, old) -> key.standIns(item).get(field));
      }
    }
    homes.forEach(
        (field, home) -> {
          AttributeValue stored = item.get(home.attribute());
          if (stored != null) {
            AttributeValue part = home.template().partOf(field, stored);
            unpacked.putIfAbsent(field.slot(), part == null ? UNREADABLE : part);
          }
        });
    return unpacked;
  }

  /**
   * The stored fields of an unpacked item that differ from their place in the table's key. One that
   * the key cannot give back must also be there, if a list needs more of it.
   */
  public List<StoredField> disputed(Map<String, AttributeValue> item) {
    List<StoredField> disputed = new ArrayList<>(key.standIns(item).keySet());
    disputed.removeIf(
        field -> sufficing.contains(field) && Attributes.isAbsent(item.get(field.attribute())));
    for (StoredField field : homes.keySet()) {
      AttributeValue own = field.isStored() ? item.get(field.attribute()) : null;
      if (own != null
          && !Attributes.isAbsent(own)
          && !Objects.equals(field.type().read(own), field.read(item))) {
        disputed.add(field);
      }
    }
    return disputed;
  }
}
