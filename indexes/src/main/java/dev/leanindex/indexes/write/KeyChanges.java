package dev.leanindex.indexes.write;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Placement;
import dev.leanindex.indexes.schema.Shards;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The one derivation of sparse keys, shared by writes, the stream and repair: item in, needed
 * changes out. A derived key is present exactly when the item can be placed in an index that uses
 * it.
 */
@API(status = INTERNAL)
public final class KeyChanges {
  private final Map<String, AttributeValue> set = new LinkedHashMap<>();
  private final Set<String> removed = new LinkedHashSet<>();
  private final List<Finding> findings = new ArrayList<>();
  private final Set<String> wanted = new HashSet<>();
  private final Map<String, AttributeValue> item;

  private KeyChanges(Map<String, AttributeValue> item) {
    this.item = item;
  }

  /** Covers every declared index, also those that the deployment leaves out. */
  public static KeyChanges of(DeployedTable deployed, Map<String, AttributeValue> item) {
    KeyChanges changes = new KeyChanges(item);
    Map<Index, String> unplaced = new LinkedHashMap<>();
    for (Index index : deployed.table().indexes()) {
      Placement placement = index.place(item);
      if (placement instanceof Placement.In in) {
        changes.place(deployed, index, in);
      } else if (placement instanceof Placement.Out out) {
        unplaced.put(index, out.reason());
      } else if (placement instanceof Placement.Unfit unfit) {
        unplaced.put(index, unfit.reason());
        Finding.Kind kind =
            unfit.rejectsWrites() ? Finding.Kind.REJECTS_WRITES : Finding.Kind.UNFIXABLE;
        changes.findings.add(new Finding(index, kind, unfit.reason()));
      }
    }
    // Last, because two indexes may share a sort key that only one of them needs.
    unplaced.forEach(changes::withdraw);
    return changes;
  }

  public boolean isEmpty() {
    return set.isEmpty() && removed.isEmpty();
  }

  public List<Finding> findings() {
    return Collections.unmodifiableList(findings);
  }

  void addTo(Change change) {
    set.forEach(change::set);
    removed.forEach(change::remove);
  }

  private void place(DeployedTable deployed, Index index, Placement.In in) {
    Shards shards = deployed.shards();
    AttributeValue partition = in.partition();
    if (index.isSharded()) {
      AttributeValue stored = item.get(index.partition().attribute());
      partition =
          stored != null && shards.reads(partition, stored)
              ? stored
              : shards.assign(partition, deployed.table().keyOf(item));
    }
    need(index, index.partition(), partition);
    need(index, index.sort(), in.sort());
    if (index.sort() instanceof Field sort && isMisspelt(sort, in.sort())) {
      String reason = sort + " is not spelt as 2026-06-23T09:14:00.000Z";
      findings.add(new Finding(index, Finding.Kind.MISORDERED, reason));
    }
  }

  private boolean isMisspelt(Field field, AttributeValue stored) {
    if (field.kind() != Field.Kind.TIME || stored.s() == null) {
      return false;
    }
    Object time = field.read(item);
    return time == null || !field.store(time).equals(stored);
  }

  private void need(Index index, IndexKey key, AttributeValue value) {
    if (!(key instanceof DerivedKey)) {
      return;
    }
    String attribute = key.attribute();
    wanted.add(attribute);
    AttributeValue stored = item.get(attribute);
    if (!Attributes.same(stored, value)) {
      set.put(attribute, value);
      findings.add(
          stored == null
              ? new Finding(index, Finding.Kind.MISSING, attribute + " is missing")
              : new Finding(index, Finding.Kind.WRONG, attribute + " has the wrong value"));
    }
  }

  private void withdraw(Index index, String reason) {
    for (IndexKey key : List.of(index.partition(), index.sort())) {
      String attribute = key.attribute();
      if (key instanceof DerivedKey && item.containsKey(attribute) && !wanted.contains(attribute)) {
        removed.add(attribute);
        findings.add(new Finding(index, Finding.Kind.STALE, attribute + " is set, but " + reason));
      }
    }
  }
}
