package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the template of an index's key, unless that attribute is better left a field. */
record IndexKeySearch(EntityDraft entity, GlobalIndex index, BitSet members) {
  /** Fewer items may have two equal fields by chance. */
  private static final int ENOUGH = 8;

  /** {@code earlier} are the index's keys before this one. */
  Optional<Template> find(String attribute, Collection<Template> earlier) {
    boolean source =
        entity.isSource(attribute)
            || earlier.stream()
                .anyMatch(key -> key.columns().contains(entity.columns().storedAs(attribute)));
    // A key that stays while the item is out of the index does not follow from its membership.
    if (source
        || isSharded(attribute)
        || !Counts.few(strays(attribute).cardinality(), members.cardinality())) {
      return Optional.empty();
    }
    boolean derived = !index.isLocal() && earlier.stream().anyMatch(key -> !key.isLone());
    return entity.search(
        attribute,
        members,
        index.sortKey().contains(attribute),
        template ->
            Counts.few(template.exceptions().cardinality(), members.cardinality())
                && (!entity.lowersKeys() || template.homes().isEmpty())
                && isMadeUp(attribute, template, derived)
                && !clashes(template, earlier));
  }

  /** A time in a spelling of its own can be copied as text or cut as a time, but not both. */
  private boolean clashes(Template template, Collection<Template> earlier) {
    List<Template.Slot> others =
        Stream.concat(
                entity.templates().entrySet().stream()
                    .filter(key -> !key.getValue().isStoredAs(key.getKey()))
                    .map(Map.Entry::getValue),
                earlier.stream())
            .flatMap(key -> key.slots().stream())
            .toList();
    return template.slots().stream()
        .anyMatch(
            slot ->
                others.stream()
                        .filter(other -> other.column().equals(slot.column()))
                        .anyMatch(
                            other ->
                                other.spelling().needs(FieldKind.TIME)
                                    != slot.spelling().needs(FieldKind.TIME))
                    && FieldTypes.isMisspeltTime(slot.column()));
  }

  /** An attribute with a name of its own is a field, unless it is plainly made of others. */
  private boolean isMadeUp(String attribute, Template template, boolean hasDerivedPartition) {
    if (template.isLone() && !template.homes().isEmpty()) {
      return Vocabulary.namesKey(attribute) && FieldTypes.holdsTimes(template.homes().get(0));
    }
    if (Vocabulary.namesKey(attribute)) {
      return true;
    }
    if (template.slots().isEmpty()) {
      return members.cardinality() < entity.rows().size()
          && !Vocabulary.namesIdentity(attribute)
          && !Vocabulary.namesChoice(attribute);
    }
    if (!template.homes().isEmpty()) {
      return template.homes().size() < template.slots().size() && template.toString().contains("#");
    }
    if (template.columns().size() != 1
        || !template.words().isEmpty()
        || template.shards() != null) {
      return true;
    }
    // It is one field again, or respelt. Two fields that mostly agree are still two.
    Column source = template.columns().get(0);
    int count = members.cardinality();
    boolean faithful =
        count >= ENOUGH && template.exceptions().cardinality() <= Math.max(2, count / 50);
    if (template.isLone() && count >= source.present().cardinality()) {
      return false;
    }
    return (source.isStored() && Words.extend(attribute, source.name()))
        || (faithful
            && !(template.isLone() && Vocabulary.namesChange(source.name()))
            && (!Vocabulary.namesEvent(attribute) || hasDerivedPartition));
  }

  /** The rows that have the attribute, and are in no index by it. */
  BitSet strays(String attribute) {
    BitSet strays = (BitSet) entity.columns().storedAs(attribute).present().clone();
    entity.table().indexes().stream()
        .filter(other -> other.key().contains(attribute))
        .forEach(other -> strays.andNot(entity.membersOf(other)));
    // A library writes each key that it can, and they are left on an item with no partition.
    return Vocabulary.namesKey(attribute)
        ? Counts.where(strays, row -> entity.hasPartition(index, row))
        : strays;
  }

  /** As the product spells shards: OPEN, OPEN#1, OPEN#2. */
  boolean isSharded(String attribute) {
    Set<String> values = Set.copyOf(entity.columns().storedAs(attribute).texts());
    return index.partitionKey().contains(attribute)
        && values.stream()
            .anyMatch(
                value ->
                    value.matches(".*#[1-9]\\d?")
                        && values.contains(value.substring(0, value.lastIndexOf('#'))));
  }
}
