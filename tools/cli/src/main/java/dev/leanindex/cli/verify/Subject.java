package dev.leanindex.cli.verify;

import dev.leanindex.cli.connect.Stack;
import dev.leanindex.cli.connect.Target;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Index;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;

/**
 * One table to verify.
 *
 * @param wanted the table as it should be
 * @param inUse the declared indexes that the stack has switched on now
 * @param keeperStream the stream that the stack's keeper reads, for a table that it does not own
 */
record Subject(
    Resource resource,
    DeployedTable wanted,
    Custody custody,
    boolean onStack,
    Set<String> inUse,
    Optional<String> keeperStream) {

  /** Who decides about a table's indexes. */
  enum Custody {
    /** The stack, so a change is a deploy. */
    STACK,
    /** Someone else, whose own indexes must be left alone. */
    SHARED,
    /** Nobody else: a local table under its declared name. */
    LOCAL
  }

  static Subject of(Resource resource, Target target, Settings goal) {
    DeployedTable wanted = goal.table(resource);
    boolean existing = goal.existingTable(resource).isPresent();
    if (target.stack().isEmpty()) {
      Custody custody = existing ? Custody.SHARED : Custody.LOCAL;
      return new Subject(resource, wanted, custody, false, names(wanted), Optional.empty());
    }
    Stack stack = target.stack().get();
    Settings deployed = stack.settings();
    String name = goal.existingTable(resource).orElse(stack.tableName(resource));
    boolean sameTable = name.equals(stack.tableName(resource));
    return new Subject(
        resource,
        new DeployedTable(wanted.table(), name, wanted.shards(), wanted.leftOut()),
        sameTable && deployed.existingTable(resource).isEmpty() ? Custody.STACK : Custody.SHARED,
        true,
        sameTable ? names(deployed.table(resource)) : Set.of(),
        deployed.existingStreamArn(resource));
  }

  String name() {
    return wanted.name();
  }

  boolean isOwned() {
    return custody == Custody.STACK;
  }

  Set<String> wantedIndexes() {
    return names(wanted);
  }

  /** The table with every declared index, also those that are left out. */
  CreateTableRequest declared() {
    return DeployedTable.of(wanted.table(), name()).createTableRequest();
  }

  private static Set<String> names(DeployedTable table) {
    return table.indexes().stream()
        .map(Index::name)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
