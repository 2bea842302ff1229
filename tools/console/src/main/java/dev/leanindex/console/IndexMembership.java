package dev.leanindex.console;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Placement;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.KeyChanges;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * How an item stands with one index, and why.
 *
 * @param held whether it has the stored keys that give it a row, rightly or not
 */
record IndexMembership(State state, boolean held, String reason) {

  enum State {
    IN,
    OUT,
    MISSING,
    STALE,
    WRONG,
    UNFIXABLE,
    /** The index has a row that the table no longer accounts for. */
    LAGGING
  }

  static IndexMembership ofItem(
      DeployedTable deployed, Index index, Map<String, AttributeValue> item) {
    boolean held = keys(index).allMatch(key -> holds(item, key));
    if (!deployed.table().owns(item)) {
      return new IndexMembership(State.OUT, held, "it is not one of " + deployed.table());
    }
    List<Finding> findings =
        KeyChanges.of(deployed, item).findings().stream()
            .filter(finding -> finding.index().equals(index))
            .toList();
    if (!findings.isEmpty()) {
      // What a repair can mend comes first, so that the page offers it.
      Finding first =
          findings.stream()
              .filter(one -> one.kind().isFixable())
              .findFirst()
              .orElse(findings.get(0));
      String reasons = findings.stream().map(Finding::reason).collect(Collectors.joining("; "));
      return new IndexMembership(state(first.kind()), held, reasons);
    }
    return index.place(deployed.table().unpack(item)) instanceof Placement.Out out
        ? new IndexMembership(State.OUT, held, out.reason())
        : new IndexMembership(State.IN, held, "has " + String.join(" and ", index.attributes()));
  }

  /** Of a row that the index gave, by its item as the table has it now. */
  static IndexMembership ofRow(
      DeployedTable deployed,
      Index index,
      Map<String, AttributeValue> row,
      @Nullable Map<String, AttributeValue> item) {
    if (item == null) {
      return new IndexMembership(
          State.LAGGING, true, "its item is deleted, and the index is behind");
    }
    return keys(index)
            .map(IndexKey::attribute)
            .allMatch(attribute -> Attributes.same(row.get(attribute), item.get(attribute)))
        ? ofItem(deployed, index, item)
        : new IndexMembership(
            State.LAGGING, true, "its item's keys have changed, and the index is behind");
  }

  boolean needsAttention() {
    return state != State.IN && state != State.OUT;
  }

  private static Stream<IndexKey> keys(Index index) {
    return index.keys().stream();
  }

  private static boolean holds(Map<String, AttributeValue> item, IndexKey key) {
    AttributeValue value = item.get(key.attribute());
    return value != null
        && Attributes.isKey(value, key.storedType(), Attributes.PARTITION_KEY_BYTES);
  }

  private static State state(Finding.Kind kind) {
    return switch (kind) {
      case MISSING -> State.MISSING;
      case STALE -> State.STALE;
      case WRONG -> State.WRONG;
      case MISORDERED -> State.IN;
      case UNDECLARED -> State.OUT;
      case UNFIXABLE, REJECTS_WRITES -> State.UNFIXABLE;
    };
  }
}
