package dev.leanindex.indexes.write;

import dev.leanindex.indexes.internal.calls.Clause;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.rules.Conditions;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The likeliest item under a key: it has its defaults, and is in as many lists as it can be, the
 * first declared before the others. A wrong guess costs a call and no more, since {@link Guards}
 * turns all that a write takes from it into conditions.
 */
final class PresumedItem {
  private final Table table;
  private final Map<String, AttributeValue> item;
  private final Set<StoredField> known;
  private final List<Clause> conditions = new ArrayList<>();

  PresumedItem(Table table, Key key) {
    this.table = table;
    item = table.layout().unpack(NewItem.identity(table, key));
    known = new HashSet<>(table.keyFields());
    // The key has only part of such a value, which is a good guess.
    table
        .layout()
        .key()
        .standIns(item)
        .forEach(
            (field, part) -> {
              item.put(field.attribute(), part);
              known.remove(field);
            });
    for (Field field : table.keyFields()) {
      AttributeValue part = item.get(field.slot());
      if (part != null && field.isStored() && known.contains(field)) {
        // A stored copy that differs from the key keeps the keys that depend on it as they are.
        conditions.add(Clause.missing(field.attribute()).or(Clause.is(field.attribute(), part)));
      }
    }
  }

  /** Takes a field to have exactly this value, or with null none. */
  void pin(StoredField field, @Nullable AttributeValue value) {
    if (known.add(field)) {
      conditions.add(field.isStored() ? Clause.is(field.attribute(), value) : Clause.never());
      item.compute(field.place(), (place, old) -> value);
    }
  }

  /** Takes the item to be as its row in the index shows, by its keys and its other attributes. */
  void pinTo(Index index, Map<String, AttributeValue> row) {
    for (Field field : index.sources()) {
      if (field.isStored() && row.containsKey(field.attribute())) {
        pin(field, row.get(field.attribute()));
      }
    }
    for (IndexKey key : index.keys()) {
      List<AttributeValue> parts = key.template().parts(row.get(key.attribute()));
      conditions.add(Clause.of(parts != null));
      for (int i = 0; parts != null && i < parts.size(); i++) {
        Placeholder placeholder = key.template().placeholders().get(i);
        if (placeholder.isShard()
            || (placeholder.losesValue() && table.layout().key().spells(placeholder))) {
          continue;
        }
        // A part that is less than a field's value cannot stand in for it.
        conditions.add(
            Clause.of(
                !placeholder.losesValue() && table.fields().containsAll(placeholder.fields())));
        pin(placeholder.fields(), parts.get(i));
      }
    }
  }

  /** The value came from the last of the fields that can have it, and those before have none. */
  private void pin(List<StoredField> alternatives, AttributeValue value) {
    int source = alternatives.size() - 1;
    while (source > 0
        && isKnown(alternatives.get(source))
        && !Attributes.same(alternatives.get(source).storedIn(item), value)) {
      source--;
    }
    alternatives.subList(0, source).forEach(field -> pin(field, null));
    pin(alternatives.get(source), value);
  }

  /** Guesses the other fields, so that the item meets the rule if it can. */
  Map<String, AttributeValue> complete(Conditions wanted, Instant now) {
    Set<StoredField> settled = new HashSet<>(known);
    settled.addAll(table.keyFields());
    for (Field field : table.fields()) {
      if (settled.add(field)) {
        List<@Nullable AttributeValue> candidates = new ArrayList<>();
        candidates.add(field.defaultAt(now).orElseGet(() -> likely(field, settled::contains)));
        wanted
            .asOne()
            .tests()
            .filter(test -> test.field().equals(field))
            .forEach(
                test -> {
                  candidates.addAll(test.candidates());
                  candidates.addAll(Arrays.asList(null, example(field)));
                });
        for (AttributeValue candidate : candidates) {
          item.compute(field.place(), (place, old) -> candidate);
          if (wanted.failing(item, settled::contains) == null) {
            break;
          }
        }
      }
    }
    return item;
  }

  boolean isKnown(StoredField field) {
    return known.contains(field);
  }

  /** That the known fields are as they were taken to be. */
  Clause condition() {
    return Clause.all(conditions);
  }

  /** An optional field is there if a list needs it, unless an earlier one needs it gone. */
  private @Nullable AttributeValue likely(Field field, Predicate<StoredField> settled) {
    AttributeValue example = example(field);
    if (field.isRequired() || field.isTouched()) {
      return example;
    }
    for (Index index : table.indexes()) {
      if (index.sources().contains(field)) {
        Map<String, AttributeValue> with = new HashMap<>(item);
        with.put(field.place(), example);
        boolean fitsWith = index.rule().conditions().failing(with, settled) == null;
        boolean fitsWithout = index.rule().conditions().failing(item, settled) == null;
        if (fitsWith != fitsWithout || (fitsWith && isLastResort(index, field))) {
          return fitsWith ? example : null;
        }
      }
    }
    return null;
  }

  private static boolean isLastResort(Index index, Field field) {
    return index.keys().stream()
        .flatMap(key -> key.template().placeholders().stream())
        .anyMatch(one -> one.fields().indexOf(field) == one.fields().size() - 1);
  }

  private static AttributeValue example(Field field) {
    Object value = field.type().accept(field.example(1));
    return value == null ? Attributes.NULL : field.type().store(value);
  }
}
