package dev.leanindex.operations.verify;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.operations.connect.Stack;
import dev.leanindex.operations.connect.Target;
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
record VerifiedTable(
    Resource resource,
    DeployedTable wanted,
    Ownership ownership,
    boolean onStack,
    Set<String> inUse,
    Optional<String> keeperStream) {

  /** Who decides about a table's indexes. */
  enum Ownership {
    /** The stack, so a change is a deploy. */
    STACK,
    /** Someone else, whose own indexes must be left alone. */
    SHARED,
    /** Nobody else: a local table under its declared name. */
    LOCAL,
    /** A local table of a declaration file, which need not mention every index that it has. */
    DECLARED
  }

  static VerifiedTable of(Resource resource, Target target, Settings desired) {
    DeployedTable wanted = desired.table(resource);
    boolean existing = desired.existingTable(resource).isPresent();
    if (target.stack().isEmpty()) {
      Ownership own =
          desired.catalog().declaration().isPresent() ? Ownership.DECLARED : Ownership.LOCAL;
      Ownership ownership = existing || target.aws().isPresent() ? Ownership.SHARED : own;
      return new VerifiedTable(resource, wanted, ownership, false, names(wanted), Optional.empty());
    }
    Stack stack = target.stack().get();
    Settings deployed = stack.settings();
    String name = desired.existingTable(resource).orElse(stack.tableName(resource));
    boolean sameTable = name.equals(stack.tableName(resource));
    return new VerifiedTable(
        resource,
        new DeployedTable(wanted.table(), name, wanted.shards(), wanted.leftOut()),
        sameTable && deployed.existingTable(resource).isEmpty()
            ? Ownership.STACK
            : Ownership.SHARED,
        true,
        sameTable ? names(deployed.table(resource)) : Set.of(),
        deployed.existingStreamArn(resource));
  }

  /** As a table whose undeclared indexes are someone else's, unless a stack owns it. */
  VerifiedTable keepingUndeclared() {
    Ownership kept = ownership == Ownership.LOCAL ? Ownership.DECLARED : ownership;
    return new VerifiedTable(resource, wanted, kept, onStack, inUse, keeperStream);
  }

  String name() {
    return wanted.name();
  }

  boolean isOwned() {
    return ownership == Ownership.STACK;
  }

  /** With the lists of the side table. */
  Set<String> wantedIndexes() {
    return names(wanted);
  }

  /** The table with every declared index, also those that are left out. */
  CreateTableRequest declared() {
    return DeployedTable.of(wanted.table(), name()).createTableRequest();
  }

  static Set<String> names(DeployedTable table) {
    return table.table().physical().indexNames().stream()
        .filter(name -> !table.leftOut().contains(name))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
