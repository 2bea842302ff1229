package dev.leanindex.operations.internal.plan;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.declaration.internal.CdkJson;
import dev.leanindex.operations.internal.connect.Stack;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Refuses a migration whose deploys would do more than change indexes and functions. */
public final class DeployGuard {
  private DeployGuard() {}

  public static void check(
      Stack stack, List<TableDiff> tables, DesiredSettings desired, Path project) {
    if (!CdkJson.isIn(project)) {
      throw refusal(
          "there is no cdk.json in "
              + project.toAbsolutePath()
              + " to deploy with; run this in the CDK app's folder");
    }
    Settings settings = desired.settings();
    Set<String> owned = stack.ownedTables();
    Set<String> lost = new TreeSet<>(owned);
    for (TableDiff diff : tables) {
      PhysicalTable table = diff.verified.table();
      String id = ServicePlan.tableId(settings.catalog(), table);
      Optional<String> existing = settings.existingTable(table);
      boolean deployed = stack.outputs().containsKey(id + "TableName");
      if (existing.isEmpty() && deployed && !owned.contains(id + "Table")) {
        throw refusal(
            "a deploy would put a new, empty table in the place of "
                + stack.tableName(table)
                + "; name that one as existing");
      }
      if (deployed && diff.live == null && !diff.verified.name().equals(stack.tableName(table))) {
        throw refusal(
            "there is no table %s, and a new, empty one would take the place of %s"
                .formatted(diff.verified.name(), stack.tableName(table)));
      }
      if (existing.isEmpty()) {
        lost.remove(id + "Table");
      }
      // A side table is named after its table.
      if (settings.deployment(table).side().isPresent()
          && existing.map(stack.tableName(table)::equals).orElse(true)) {
        lost.remove(id + "SideTable");
      }
      if (deployed) {
        requireSameShards(table, stack, desired);
      }
    }
    if (stack.apiUrl().isPresent() && desired.next().gateway() != stack.settings().gateway()) {
      throw refusal(
          "a deploy would also change the gateway from %s to %s, and with it the URL; change it with cdk deploy, before or after"
              .formatted(stack.settings().gateway().setting(), desired.next().gateway().setting()));
    }
    if (!lost.isEmpty()) {
      throw refusal(
          "a deploy would take %s out of the stack, and migrate never does that to a table; keep it declared, or run cdk deploy yourself"
              .formatted(String.join(" and ", lost)));
    }
  }

  /** Changed in one deploy, they would leave items where no read looks. */
  private static void requireSameShards(PhysicalTable table, Stack stack, DesiredSettings desired) {
    Shards deployed = stack.settings().deployment(table).shards();
    if (!deployed.equals(desired.shardsInFile(table))) {
      throw refusal(
          "a deploy would also change the shards of %s to those of cdk.json, which takes steps of its own; change them before or after. %s"
              .formatted(
                  table.name(),
                  StackDiff.toKeep(stack, desired, stack.settings().namesOf(table).shards())));
    }
    if (!deployed.equals(desired.settings().deployment(table).shards())) {
      throw refusal(
          "-c would also change the shards of %s, which a deploy takes from cdk.json alone; change them there, before or after"
              .formatted(table.name()));
    }
  }

  private static OperationFailure refusal(String why) {
    return new OperationFailure(why + ". Nothing was changed.");
  }
}
