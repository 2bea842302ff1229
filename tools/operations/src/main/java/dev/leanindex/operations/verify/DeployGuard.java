package dev.leanindex.operations.verify;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.CdkJson;
import dev.leanindex.operations.connect.Stack;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Refuses a migration whose deploys would do more than change indexes and functions. */
final class DeployGuard {
  private DeployGuard() {}

  static void check(Stack stack, List<TableDiff> tables, DesiredSettings desired, Path project) {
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
      Resource table = diff.verified.resource();
      String id = settings.catalog().tableId(table);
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
      if (settings.table(table).side().isPresent()
          && existing.map(stack.tableName(table)::equals).orElse(true)) {
        lost.remove(id + "SideTable");
      }
      if (deployed) {
        requireSameShards(table, stack.settings(), desired.next());
      }
    }
    if (!lost.isEmpty()) {
      throw refusal(
          "a deploy would take %s out of the stack, and migrate never does that to a table; keep it declared, or run cdk deploy yourself"
              .formatted(String.join(" and ", lost)));
    }
  }

  /** Changed in one deploy, they would leave items where no read looks. */
  private static void requireSameShards(Resource table, Settings deployed, Settings next) {
    if (!deployed.table(table).shards().equals(next.table(table).shards())) {
      throw refusal(
          "a deploy would also change the shards of %s, which takes steps of its own; change them before or after"
              .formatted(table.table().physical().name()));
    }
  }

  private static OperationFailure refusal(String why) {
    return new OperationFailure(why + ". Nothing was changed.");
  }
}
