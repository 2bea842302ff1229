package dev.leanindex.indexes.internal.changes;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.placement.KeyFit;
import dev.leanindex.indexes.internal.placement.Placement;
import dev.leanindex.indexes.internal.placement.Placements;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Whether the declaration, and not the item, may be what is wrong. It can be mistaken or older than
 * the application, so a stored key changes only where the item itself shows that it has drifted.
 *
 * @param item unpacked
 */
record Disputes(DeployedTable deployed, Map<String, AttributeValue> item) {

  /** Why the keys that the item has in an index are to be left, in words that quote none of it. */
  Optional<String> about(Index index) {
    List<IndexKey> stored = storedKeys(index);
    if (stored.isEmpty()) {
      return Optional.empty();
    }
    for (IndexKey key : stored) {
      if (fit(key) == KeyFit.FOREIGN) {
        return Optional.of(key + " is not of the form " + key.template());
      }
    }
    if (isOut(index)) {
      return Optional.empty();
    }
    Optional<Field> unknown =
        index.sources().stream().filter(field -> decidesUnknown(index, field)).findFirst();
    if (unknown.isPresent()) {
      StoredField field = unknown.get();
      return Optional.of(
          field.read(item) == null
              ? field + " is not " + field.type().expectation()
              : field + " has a word that is not declared");
    }
    return stored.stream()
        .filter(key -> fit(key) == KeyFit.RESPELT || fit(key) == KeyFit.OBSCURE)
        .findFirst()
        .map(key -> key + " is spelt otherwise than " + key.template() + " gives it");
  }

  /**
   * Whether it lacks a key that cannot be made, and has the other as it should be. Some libraries
   * write each key that they can, and the item is in no list for that.
   */
  boolean isHalfKeyed(Index index) {
    List<IndexKey> stored = storedKeys(index);
    return index.rule().conditions().holds(item)
        && !stored.isEmpty()
        && stored.stream().allMatch(key -> fit(key).isCurrent())
        && index.keys().stream()
            .anyMatch(
                key ->
                    !item.containsKey(key.attribute())
                        && !(Placements.render(index, key, item) instanceof KeyTemplate.Rendered));
  }

  /**
   * Whether it does not belong, has no partition, and has its sort key as it should be. An
   * application that leaves that key may bring the item back by the partition key alone.
   */
  boolean hasOnlySortKey(Index index) {
    List<IndexKey> blank = index.partition().keys().stream().filter(this::isBlank).toList();
    return !blank.isEmpty()
        && Placements.first(index, item) instanceof Placement.Out
        && storedKeys(index).stream().allMatch(key -> blank.contains(key) || fit(key).isCurrent());
  }

  /** Absent, or just the label of an absent field, as ElectroDB writes it. */
  private boolean isBlank(IndexKey key) {
    AttributeValue stored = item.get(key.attribute());
    return deployed.table().layout().derives(key)
        && (stored == null
            || (key.template().render(item) instanceof KeyTemplate.Absent
                && key.template().literals().get(0).equals(stored.s())));
  }

  /** Whether the item is left out, whatever its values that the declaration does not know mean. */
  boolean isOut(Index index) {
    return Placements.first(index, item) instanceof Placement.Out
        && (index.rule().conditions().failsWithout(item, field -> isUnknown(index, field))
            || index.keys().stream()
                .anyMatch(
                    key -> Placements.render(index, key, item) instanceof KeyTemplate.Absent));
  }

  KeyFit fit(IndexKey key) {
    AttributeValue stored = Objects.requireNonNull(item.get(key.attribute()));
    return KeyFit.of(key, stored, item, deployed.shards());
  }

  /** The derived keys of an index that the item has. */
  List<IndexKey> storedKeys(Index index) {
    return index.keys().stream()
        .filter(key -> deployed.table().layout().derives(key) && item.containsKey(key.attribute()))
        .toList();
  }

  /** Whether such a value is what fails the rule, or lacks a rank. */
  private boolean decidesUnknown(Index index, StoredField field) {
    boolean decides =
        (index.rule().conditions().fields().contains(field)
                && !index.rule().conditions().holds(item))
            || placeholders(index.keys(), field).anyMatch(Placeholder::isRank);
    return decides && isUnknown(index, field);
  }

  /** A value that the field cannot read, or a word that the application may have and we lack. */
  private boolean isUnknown(Index index, StoredField field) {
    if (Attributes.isAbsent(field.storedIn(item))) {
      return false;
    }
    Object value = field.read(item);
    return value == null
        || (field.kind() == FieldKind.CHOICE
            && !field.choices().contains(value)
            && (field.isPartial()
                || storedKeys(index).stream().anyMatch(key -> spells(key, field))));
  }

  private boolean spells(IndexKey key, StoredField field) {
    AttributeValue stored = Objects.requireNonNull(item.get(key.attribute()));
    return placeholders(List.of(key), field).findAny().isPresent()
        && (fit(key).isCurrent()
            || KeyFit.of(key.template(), stored, item, field::equals).isCurrent());
  }

  private static Stream<Placeholder> placeholders(List<IndexKey> keys, StoredField field) {
    return keys.stream()
        .flatMap(key -> key.template().placeholders().stream())
        .filter(one -> one.fields().contains(field));
  }
}
