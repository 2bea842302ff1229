package dev.leanindex.operations.transfer;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a file, with the physical line on which it starts. */
sealed interface Row {
  long line();

  /**
   * A value for each column: text from CSV, any JSON value from JSON Lines.
   *
   * @param characters about how long it is in the file
   */
  record Read(
      long line, List<String> columns, List<? extends @Nullable Object> values, long characters)
      implements Row {}

  record Malformed(long line, String cause) implements Row {}
}
