package dev.leanindex.operations.verify;

import dev.leanindex.indexes.schema.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Notes of the tables that a migration has yet to repair. Most debts show in the live table, as an
 * index that is missing. One that a new stream leaves does not.
 */
record OwedRepairs(Path folder, String target) {

  boolean has(VerifiedTable table) {
    return Files.exists(note(table));
  }

  void add(VerifiedTable table) throws IOException {
    Files.createDirectories(folder);
    Files.writeString(note(table), table.name() + "\n");
  }

  void remove(VerifiedTable table) throws IOException {
    Files.deleteIfExists(note(table));
  }

  private Path note(VerifiedTable table) {
    return folder.resolve("migrate-" + Digest.hex(List.of(target, table.name()), Long.BYTES));
  }
}
