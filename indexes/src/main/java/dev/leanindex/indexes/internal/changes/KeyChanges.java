package dev.leanindex.indexes.internal.changes;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.placement.KeyFit;
import dev.leanindex.indexes.internal.placement.Placement;
import dev.leanindex.indexes.internal.placement.Placements;
import dev.leanindex.indexes.internal.placement.Sharding;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.report.Finding;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The one judgement of derived keys, shared by writes, the stream, sweeps, import and the console:
 * item in, needed changes out. A derived key is present exactly when the item can be placed in an
 * index that uses it. A key that may hold the last copy of a value is left as it is, and so are
 * those of an index about which there are {@link Disputes}.
 */
public final class KeyChanges {

  private final Map<String, AttributeValue> set = new LinkedHashMap<>();
  private final Set<String> removed = new LinkedHashSet<>();

  /** Each with the attribute whose change mends it, if there is one. */
  private final Map<Finding, String> findings = new LinkedHashMap<>();

  private final Set<String> wanted = new HashSet<>();

  /** The indexes whose keys would change, if the declaration had the last word. */
  private final List<Index> left = new ArrayList<>();

  private final DeployedTable deployed;
  private final Table table;
  private final Map<String, AttributeValue> item;
  private final Disputes disputes;

  private KeyChanges(DeployedTable deployed, Map<String, AttributeValue> item) {
    this.deployed = deployed;
    table = deployed.table();
    this.item = table.layout().unpack(item);
    disputes = new Disputes(deployed, this.item);
  }

  /**
   * Covers every index of the item's entity, also those that the deployment leaves out. An
   * undeclared item needs nothing.
   */
  public static KeyChanges of(Deployment deployed, Map<String, AttributeValue> item) {
    Optional<Table> entity = deployed.table().entityOf(item);
    KeyChanges changes =
        new KeyChanges(deployed.entity(entity.orElse(deployed.table().entities().get(0))), item);
    if (entity.isPresent()) {
      changes.derive();
      changes.leaveDisputed();
    }
    return changes;
  }

  /**
   * For a caller's write. That makes the keys whose fields it changes, and all those of an index
   * that it takes the item into or out of. Any other that was disputed stays.
   */
  public static KeyChanges of(DeployedTable deployed, Change change) {
    KeyChanges changes = new KeyChanges(deployed, change.after());
    changes.derive();
    if (deployed.table().physical().ownsKeys()) {
      return changes;
    }
    KeyChanges earlier = of(deployed.deployment(), change.before());
    for (Index index : earlier.left) {
      if (earlier.disputes.isOut(index) == changes.disputes.isOut(index)) {
        changes.carryOver(index, earlier, change);
      }
    }
    return changes;
  }

  /** Whether the declaration has the last word on the keys of an index. */
  public static boolean corrects(DeployedTable entity, Index index) {
    Deployment deployed = entity.deployment();
    return deployed.table().ownsKeys() || deployed.corrected().contains(index.name());
  }

  public boolean isEmpty() {
    return set.isEmpty() && removed.isEmpty();
  }

  public List<Finding> findings() {
    return List.copyOf(findings.keySet());
  }

  /** The stored item as it is after these changes. */
  public Map<String, AttributeValue> appliedTo(Map<String, AttributeValue> stored) {
    if (isEmpty()) {
      return stored;
    }
    Map<String, AttributeValue> changed = new HashMap<>(stored);
    changed.putAll(set);
    changed.keySet().removeAll(removed);
    return changed;
  }

  public void addTo(Change change) {
    set.forEach(change::set);
    removed.forEach(change::remove);
    removed.stream()
        .flatMap(attribute -> undeclaredKeysWith(table, attribute))
        .flatMap(List::stream)
        .forEach(change::relyOn);
  }

  /** The attributes of every index whose keys change. The judgement rests on all of them. */
  public Stream<String> judged() {
    return table.indexes().stream()
        .filter(this::changes)
        .flatMap(index -> index.keys().stream().filter(table.layout()::derives))
        .map(IndexKey::attribute);
  }

  /** The fields behind the keys that are left. */
  public List<Field> disputedSources() {
    return left.stream().flatMap(index -> index.sources().stream()).toList();
  }

  private boolean changes(Index index) {
    return index.attributes().stream()
        .anyMatch(one -> set.containsKey(one) || removed.contains(one));
  }

  /** An index's keys are judged together: if one is disputed, none changes. */
  private void leaveDisputed() {
    if (isEmpty() || table.physical().ownsKeys()) {
      return;
    }
    for (Index index : table.indexes().stream().filter(this::changes).toList()) {
      if (disputes.hasOnlySortKey(index)) {
        keep(index);
      } else if (!corrects(deployed, index)) {
        leaveIfDisputed(index);
      }
    }
  }

  private void leaveIfDisputed(Index index) {
    Optional<String> reason = disputes.about(index);
    if (reason.isPresent()) {
      index.attributes().forEach(this::leave);
      findings
          .keySet()
          .removeIf(one -> one.index().equals(index) && one.kind() == Finding.Kind.UNFIXABLE);
      note(index, Finding.Kind.DISPUTED, reason.get());
      left.add(index);
    } else if (disputes.isHalfKeyed(index)) {
      keep(index);
    }
  }

  /** Removes none of its keys, and finds no fault with them. */
  private void keep(Index index) {
    index.attributes().stream().filter(removed::contains).forEach(this::leave);
    left.add(index);
  }

  private void leave(String attribute) {
    set.remove(attribute);
    removed.remove(attribute);
    findings.values().removeIf(attribute::equals);
  }

  /** The application may keep the item where the rule does not, so a key that is ours moves on. */
  private void carryOver(Index index, KeyChanges earlier, Change change) {
    for (IndexKey key : index.keys()) {
      boolean altered = key.template().fields().stream().anyMatch(change::alters);
      if (!table.layout().derives(key)
          || (altered && !(Placements.first(index, item) instanceof Placement.Out))) {
        continue;
      }
      AttributeValue value = earlier.item.get(key.attribute());
      if (altered && value != null && earlier.disputes.fit(key) != KeyFit.FOREIGN) {
        value =
            Placements.render(index, key, item) instanceof KeyTemplate.Rendered made
                ? made.key()
                : null;
      }
      leave(key.attribute());
      if (value == null) {
        removed.add(key.attribute());
      } else {
        set.put(key.attribute(), value);
      }
    }
  }

  private void derive() {
    List<StoredField> differing = table.layout().disputed(item);
    for (StoredField field : differing) {
      unfixable(
          table.itself(),
          field
              + (field.read(item) == null
                  ? " is absent, and the table's key has only part of it"
                  : " differs from its place in the table's key"));
    }
    Map<Index, String> unplaced = new LinkedHashMap<>();
    for (Index index : table.indexes()) {
      Placement placement = placement(index);
      if (!Collections.disjoint(index.sources(), differing)) {
        wanted.addAll(index.attributes());
      } else if (placement instanceof Placement.In in) {
        place(index, in);
      } else if (placement instanceof Placement.Out out) {
        unplaced.put(index, out.reason());
        keepLastCopies(index, true);
      } else if (placement instanceof Placement.Unfit unfit) {
        unplaced.put(index, unfit.reason());
        Finding.Kind kind =
            unfit.rejectsWrites() ? Finding.Kind.REJECTS_WRITES : Finding.Kind.UNFIXABLE;
        note(index, kind, unfit.reason());
        keepLastCopies(index, false);
      }
    }
    // Last, because two indexes may share a sort key that only one of them needs.
    unplaced.forEach(this::withdraw);
    for (Index list : table.sideLists()) {
      if (Placements.first(list, item) instanceof Placement.Unfit unfit) {
        unfixable(list, unfit.reason());
      }
    }
  }

  /**
   * We make no key that cannot be read back. One that the item has already is right all the same.
   */
  private Placement placement(Index index) {
    Placement placement = Placements.first(index, item);
    if (!(placement instanceof Placement.Unfit unfit) || unfit.rejectsWrites()) {
      return placement;
    }
    List<AttributeValue> keys = new ArrayList<>();
    for (IndexKey key : index.keys()) {
      AttributeValue stored = item.get(key.attribute());
      if (Placements.render(index, key, item) instanceof KeyTemplate.Rendered rendered) {
        keys.add(rendered.key());
      } else if (stored != null
          && table.layout().derives(key)
          && disputes.fit(key) == KeyFit.EXACT) {
        keys.add(stored);
      } else {
        return placement;
      }
    }
    return Placement.In.of(index, keys);
  }

  /**
   * A key stays if the item has lost a field of it that should be there, or that has no attribute.
   * The item then leaves the index by its other key, unless only a required field keeps it out:
   * that item stays as it is until someone has looked at it.
   */
  private void keepLastCopies(Index index, boolean out) {
    for (IndexKey key : index.keys()) {
      boolean present = key instanceof DerivedKey && item.containsKey(key.attribute());
      for (StoredField lost : present ? key.template().lostFields(item) : List.<StoredField>of()) {
        boolean garbled = !lost.isStored() && lost.storedIn(item) != null;
        if (Placements.expects(index, key, lost) || !lost.isStored()) {
          wanted.add(key.attribute());
        }
        if ((lost.isRequired() || garbled) && out) {
          unfixable(index, key + " may hold the last copy of " + lost);
        } else if (lost.isRequired() || garbled) {
          wanted.addAll(index.attributes());
        }
      }
    }
  }

  /** Two indexes may share an attribute, and the item be in the other by another writer's key. */
  public static Stream<List<String>> undeclaredKeysWith(Table table, String attribute) {
    Set<String> own = new HashSet<>(table.physical().key());
    table.indexes().forEach(index -> own.addAll(index.attributes()));
    return table.physical().indexes().stream()
        .map(GlobalIndex::key)
        .filter(key -> key.contains(attribute) && !own.containsAll(key));
  }

  private void place(Index index, Placement.In in) {
    for (int i = 0; i < index.keys().size(); i++) {
      IndexKey key = index.keys().get(i);
      AttributeValue stored = item.get(key.attribute());
      need(
          index,
          key,
          Sharding.of(key, deployed.shards()).place(in.key(i), stored, () -> table.keyOf(item)));
      if (key instanceof Field sort
          && index.sort().keys().contains(key)
          && isMisspelt(sort, in.key(i))) {
        String proper = sort.store(Instant.parse("2026-06-23T09:14:00Z")).s();
        note(index, Finding.Kind.MISORDERED, sort + " is not spelt as " + proper);
      }
    }
  }

  private boolean isMisspelt(Field field, AttributeValue stored) {
    if (field.kind() != FieldKind.TIME || stored.s() == null) {
      return false;
    }
    Object time = field.read(item);
    return time == null || !field.store(time).equals(stored);
  }

  private void need(Index index, IndexKey key, AttributeValue value) {
    String attribute = key.attribute();
    AttributeValue stored = item.get(attribute);
    if (!table.layout().derives(key)) {
      boolean home = stored != null && !table.layout().livingIn(key).isEmpty();
      if (home && !key.template().agrees(Objects.requireNonNull(stored), item, field -> true)) {
        unfixable(index, attribute + " differs from a stored field, and is another's only home");
      }
      return;
    }
    wanted.add(attribute);
    if (!Attributes.same(stored, value)) {
      set.put(attribute, value);
      findings.put(
          stored == null
              ? new Finding(index, Finding.Kind.MISSING, attribute + " is missing")
              : new Finding(index, Finding.Kind.WRONG, attribute + " has the wrong value"),
          attribute);
    }
  }

  private void withdraw(Index index, String reason) {
    Finding.Kind kind =
        Placements.first(index, item) instanceof Placement.Out
                || Placements.unspellable(index, item).isEmpty()
            ? Finding.Kind.STALE
            : Finding.Kind.WRONG;
    for (IndexKey key : index.keys()) {
      String attribute = key.attribute();
      if (table.layout().derives(key)
          && item.containsKey(attribute)
          && !wanted.contains(attribute)
          && undeclaredKeysWith(table, attribute).noneMatch(item.keySet()::containsAll)) {
        removed.add(attribute);
        findings.put(new Finding(index, kind, attribute + " is set, but " + reason), attribute);
      }
    }
  }

  private void unfixable(Index index, String reason) {
    note(index, Finding.Kind.UNFIXABLE, reason);
  }

  private void note(Index index, Finding.Kind kind, String reason) {
    findings.put(new Finding(index, kind, reason), "");
  }
}
