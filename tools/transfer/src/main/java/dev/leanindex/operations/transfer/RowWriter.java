package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.JobCalls;
import dev.leanindex.indexes.calls.Parallel;
import dev.leanindex.indexes.write.Writer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Writes rows a batch at a time. Within a batch, different keys are written side by side and rows
 * with one key in file order.
 */
final class RowWriter {
  private static final int BATCH_ROWS = 1_000;
  private static final long BATCH_CHARACTERS = 4_000_000;

  private final Writer writer;
  private final JobCalls calls;
  private final RowValues values;
  private final boolean overwrite;
  private final ImportTally tally;
  private final GeneratedIds generatedIds;
  private final List<Pending> batch = new ArrayList<>();
  private long batchCharacters;

  RowWriter(Writer writer, JobCalls calls, RowValues values, boolean overwrite, ImportTally tally) {
    this.writer = writer;
    this.calls = calls;
    this.values = values;
    this.overwrite = overwrite;
    this.tally = tally;
    generatedIds = new GeneratedIds(values.table());
  }

  void load(Rows rows) throws IOException {
    rows.forEach(this::add);
    flush();
  }

  private void add(Row row) {
    Pending pending = new Pending(row.line());
    if (row instanceof Row.Read read) {
      try {
        pending.input = values.of(read);
        if (generatedIds.complete(read, pending.input)) {
          tally.countGeneratedId();
        }
      } catch (Refusal e) {
        pending.rejection = e.getMessage();
      }
    } else if (row instanceof Row.Malformed malformed) {
      pending.rejection = malformed.cause();
    }
    batch.add(pending);
    pending
        .input
        .values()
        .forEach(value -> batchCharacters += value instanceof String text ? text.length() : 0);
    if (batch.size() >= BATCH_ROWS || batchCharacters >= BATCH_CHARACTERS) {
      flush();
    }
  }

  private void flush() {
    Map<List<AttributeValue>, List<Pending>> byKey =
        batch.stream()
            .filter(row -> row.rejection == null)
            .collect(Collectors.groupingBy(this::key));
    try {
      Parallel.forEach(List.copyOf(byKey.values()), sameKey -> sameKey.forEach(this::write));
    } finally {
      // Lines are reported in the order of the file, whichever write ended first.
      for (Pending row : batch) {
        if (row.rejection != null) {
          tally.reject(row.line, row.rejection);
        } else if (row.skipped) {
          tally.noteSkipped(row.line);
        }
      }
    }
    batch.clear();
    batchCharacters = 0;
  }

  /** In its stored form, in which 1.0 and 1 are one key. */
  private List<AttributeValue> key(Pending row) {
    return values.table().keyFields().stream()
        .map(field -> field.store(Objects.requireNonNull(row.input.get(field.name()))))
        .toList();
  }

  /** Restoring twice is harmless, so even a write of unknown outcome can be sent again. */
  private void write(Pending row) {
    try {
      Writer.Restored outcome =
          calls.write(
              overwrite,
              budget -> writer.restore(row.input, overwrite, budget),
              RowWriter::failedPuts);
      tally.count(outcome);
      row.skipped = outcome == Writer.Restored.SKIPPED;
    } catch (Refusal e) {
      switch (e.reason()) {
        case INVALID, ITEM_TOO_LARGE, ITEM_UNWRITABLE -> row.rejection = e.getMessage();
        default -> throw e;
      }
    }
  }

  /** A row whose item exists is first turned down as a new one. */
  private static int failedPuts(Writer.Restored outcome) {
    return outcome == Writer.Restored.CREATED ? 0 : 1;
  }

  private static final class Pending {
    private final long line;
    private Map<String, Object> input = Map.of();
    private boolean skipped;
    private @Nullable String rejection;

    Pending(long line) {
      this.line = line;
    }
  }
}
