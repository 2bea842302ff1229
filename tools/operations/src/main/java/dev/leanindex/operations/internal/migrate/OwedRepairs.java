package dev.leanindex.operations.internal.migrate;

import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.operations.internal.plan.VerifiedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Notes of the tables that a migration has yet to repair. Most debts show in the live table, as an
 * index that is missing. One that a new stream leaves does not.
 */
record OwedRepairs(Path folder, String target) {

  boolean has(VerifiedTable table) {
    return Files.exists(note(table));
  }

  /** The first deploy has the stack forget how they were spelt. */
  List<String> respelt(VerifiedTable table) throws IOException {
    return has(table) ? Files.readAllLines(note(table)).stream().skip(1).toList() : List.of();
  }

  void add(VerifiedTable table, Set<String> respelt) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(note(table), table.name() + "\n" + String.join("\n", respelt));
  }

  void remove(VerifiedTable table) throws IOException {
    Files.deleteIfExists(note(table));
  }

  private Path note(VerifiedTable table) {
    return folder.resolve("migrate-" + Digest.hex(List.of(target, table.name()), Long.BYTES));
  }
}
