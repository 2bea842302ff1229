package dev.leanindex.operations.transfer;

import java.io.IOException;
import java.util.function.Consumer;

/** The rows of a file, which can be gone through more than once. Empty rows are left out. */
sealed interface Rows permits CsvRows, JsonRows {

  /** Stops with a failure where the file is broken so that rows cannot be told apart. */
  void forEach(Consumer<Row> action) throws IOException;
}
