package dev.leanindex.indexes.audit;

import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.KeyChanges;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What a sweep found in an item, or in a row of the side table.
 *
 * @param image null for a row
 * @param violations why DynamoDB rejects the item's writes, by the index whose key it breaks
 */
record Checked(
    Suspect suspect,
    List<Finding> findings,
    ItemRepair.@Nullable Scanned image,
    Map<String, String> violations) {

  static Checked ofItem(
      DeployedTable deployed, Map<String, AttributeValue> item, SideAudit.@Nullable Verdict rows) {
    KeyChanges changes = KeyChanges.of(deployed, item);
    List<Finding> found = new ArrayList<>(changes.findings());
    found.addAll(rows == null ? List.of() : rows.findings());
    if (deployed.entityOf(item).isEmpty()) {
      found.add(
          new Finding(
              deployed.table().itself(),
              Finding.Kind.UNDECLARED,
              "it fits no entity, or more than one"));
    }
    return new Checked(
        Suspect.of(deployed.table().keyOf(item)),
        found,
        new ItemRepair.Scanned(item, rows),
        violations(deployed.table().physical(), changes.appliedTo(item)));
  }

  static Checked ofRow(Suspect row, List<Finding> findings) {
    return new Checked(row, findings, null, Map.of());
  }

  boolean hasDrifted() {
    return findings.stream().anyMatch(finding -> finding.kind().isFixable());
  }

  /** Its key in the table that was scanned. */
  Key position() {
    return Objects.requireNonNullElse(suspect.row(), suspect.shown());
  }

  /** DynamoDB checks the key attributes of every index, whatever entity an item is. */
  private static Map<String, String> violations(
      PhysicalTable table, Map<String, AttributeValue> item) {
    Map<String, String> reasons = new HashMap<>();
    for (GlobalIndex index : table.indexes()) {
      for (int i = 0; i < index.key().size(); i++) {
        String attribute = index.key().get(i);
        AttributeValue value = item.get(attribute);
        String reason =
            value == null
                ? null
                : Attributes.whyNoKey(value, table.typeOf(attribute), Attributes.keyBytes(i));
        if (reason != null) {
          reasons.putIfAbsent(index.name(), attribute + " " + reason);
        }
      }
    }
    return reasons;
  }
}
