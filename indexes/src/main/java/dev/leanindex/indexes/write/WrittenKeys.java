package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.placement.Placement;
import dev.leanindex.indexes.internal.placement.Placements;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What only a caller's own write does to keys: it refuses a value that no key could hold, and
 * remakes a key that is a value's only home.
 */
final class WrittenKeys {

  private WrittenKeys() {}

  static void apply(Table table, Change change) {
    for (Index index : table.indexes()) {
      if (Placements.first(index, change.after()) instanceof Placement.Unfit
          && Placements.first(index, change.before()) instanceof Placement.Out) {
        Placements.unspellable(index, change.after()).ifPresent(KeyTemplate.Unusable::orRefuse);
      }
      for (IndexKey key : index.keys()) {
        if (key instanceof DerivedKey
            && key.template().fields().stream().anyMatch(change::alters)) {
          if (Placements.render(index, key, change.after())
              instanceof KeyTemplate.Unusable unusable) {
            refuse(unusable, index, key.template().fields(), change);
          }
          rehouse(key, table.layout().livingIn(key), change);
          if (table.layout().derives(key) && isOutdated(index, key, change)) {
            change.remove(key.attribute());
          }
        }
      }
    }
    for (Index list : table.sideLists()) {
      Placements.unusableInSideTable(list, change.after())
          .filter(
              one ->
                  change.alters(one.field())
                      || Placements.unusableInSideTable(list, change.before()).isEmpty())
          .ifPresent(KeyTemplate.Unusable::orRefuse);
    }
    for (GlobalIndex index : table.physical().indexes()) {
      for (StoredField field : table.fields()) {

        AttributeValue value = change.after().get(field.attribute());
        if (field.isStored()
            && value != null
            && change.alters(field)
            && index.key().contains(field.attribute())) {
          KeyTemplate.of(field).requireSize(value, index.keyBytes(field.attribute()));
        }
      }
    }
  }

  /**
   * With its keys derived. AWS does not say whether a key's limit is for each of its attributes or
   * for their sum, so our own writes keep to the sum.
   */
  static void requireRoom(Table table, Change change) {
    for (GlobalIndex index : table.physical().indexes()) {
      for (List<String> key : List.of(index.partitionKey(), index.sortKey())) {
        if (key.size() > 1
            && change.after().keySet().containsAll(key)
            && bytes(key, change.after())
                > Math.max(index.keyBytes(key.get(0)), bytes(key, change.before()))) {
          throw Refusal.invalid(
              "%s must be at most %d bytes long together, for the key of %s."
                  .formatted(String.join(" and ", key), index.keyBytes(key.get(0)), index.name()));
        }
      }
    }
  }

  private static long bytes(List<String> key, Map<String, AttributeValue> item) {
    return key.stream().filter(item::containsKey).map(item::get).mapToLong(Attributes::size).sum();
  }

  /**
   * Values that cannot be in a key together are refused, in whichever order they come. A time that
   * only follows from the write holds it up no more than a value that another writer has spoilt.
   */
  private static void refuse(
      KeyTemplate.Unusable unusable, Index list, List<StoredField> ofKey, Change change) {
    boolean belongs = list.rule().conditions().holds(change.after());
    if (change.alters(unusable.field())
        || (unusable.field().read(change.after()) != null
            && ofKey.stream()
                .anyMatch(
                    one ->
                        change.alters(one)
                            && (belongs || !(one instanceof Field field && field.isKept()))))) {
      unusable.orRefuse();
    }
  }

  /**
   * A key of an item that is not in the index may be kept as a last copy, but not of an old value.
   */
  private static boolean isOutdated(Index index, IndexKey key, Change change) {
    return !(Placements.first(index, change.after()) instanceof Placement.In)
        && key.template().lostFields(change.after()).stream().allMatch(change::alters);
  }

  private static void rehouse(IndexKey home, List<StoredField> living, Change change) {
    Predicate<StoredField> kept = field -> living.contains(field) && !change.alters(field);
    Optional<StoredField> needy =
        living.stream().filter(one -> one.read(change.after()) != null).findAny();
    if (needy.isEmpty()) {
      if (living.stream().anyMatch(change::alters)) {
        change.remove(home.attribute());
      }
      return;
    }
    KeyTemplate.Rendering rendering = home.template().render(change.after(), kept);
    if (rendering instanceof KeyTemplate.Absent absent) {
      throw Refusal.invalid(
          "%s needs %s too, because it is stored only in the key %s."
              .formatted(needy.get(), absent.placeholder().field(), home.template()));
    }
    change.set(home.attribute(), rendering.orRefuse());
  }
}
