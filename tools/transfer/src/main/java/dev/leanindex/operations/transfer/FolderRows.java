package dev.leanindex.operations.transfer;

import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** The rows of a folder's JSON files, one file after the other. */
record FolderRows(Path folder, ExportFolder export, Charset encoding, JsonLayout layout)
    implements Rows {
  @Override
  public boolean anyMatch(Predicate<Row> test) throws IOException {
    Path base = folder.toAbsolutePath().normalize();
    AtomicLong rows = new AtomicLong();
    for (Path file : export.files()) {
      String label = base.relativize(file).toString();
      try (InputFile input = InputFile.open(file, label, encoding)) {
        if (layout.rows(input).anyMatch(row -> rows.incrementAndGet() > 0 && test.test(row))) {
          return true;
        }
      } catch (OperationFailure e) {
        throw new OperationFailure(label + ": " + e.getMessage(), e);
      }
    }
    export.requireWhole(rows.get());
    return false;
  }
}
