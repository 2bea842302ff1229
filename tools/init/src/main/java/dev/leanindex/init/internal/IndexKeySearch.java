package dev.leanindex.init.internal;

import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.BitSet;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/** Finds the template of an index's key, unless that attribute is better left a field. */
record IndexKeySearch(EntityDraft entity, GlobalIndex index, BitSet members) {
  /** {@code earlier} are the index's keys before this one. */
  Optional<Template> find(String attribute, Collection<Template> earlier) {
    boolean source =
        entity.isSource(attribute)
            || earlier.stream()
                .anyMatch(key -> key.columns().contains(entity.columns().storedAs(attribute)));
    // A key that stays while the item is out of the index does not follow from its membership.
    if (source
        || entity.table().otherKeys().contains(attribute)
        || isSharded(attribute)
        || !Counts.few(strays(attribute).cardinality(), members.cardinality())) {
      return Optional.empty();
    }
    return entity.search(
        attribute,
        members,
        index.key().indexOf(attribute) == 1,
        template ->
            Counts.few(template.exceptions().cardinality(), members.cardinality())
                && isMadeUp(attribute, template));
  }

  /** An attribute with a name of its own is a field, unless it is plainly made of others. */
  private boolean isMadeUp(String attribute, Template template) {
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
    if (template.isLone()) {
      return Words.extend(attribute, template.columns().get(0).name())
          && template.columns().get(0).isStored()
          && members.cardinality() < template.columns().get(0).present().cardinality();
    }
    return template.homes().size() < template.slots().size()
        && (template.toString().contains("#")
            || (template.homes().isEmpty() && template.slots().size() > 1));
  }

  /** The rows that have the attribute, and are in no index by it. */
  BitSet strays(String attribute) {
    BitSet strays = (BitSet) entity.columns().storedAs(attribute).present().clone();
    entity.table().indexes().stream()
        .filter(other -> other.key().contains(attribute))
        .forEach(other -> strays.andNot(entity.membersOf(other)));
    return strays;
  }

  /** As the product spells shards: OPEN, OPEN#1, OPEN#2. */
  boolean isSharded(String attribute) {
    Set<String> values = Set.copyOf(entity.columns().storedAs(attribute).texts());
    return index.key().indexOf(attribute) == 0
        && values.stream()
            .anyMatch(
                value ->
                    value.matches(".*#[1-9]\\d?")
                        && values.contains(value.substring(0, value.lastIndexOf('#'))));
  }
}
