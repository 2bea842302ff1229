package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A first pass over the whole file, before anything is written. It stops at a problem that is the
 * file's and not a row's, with one message.
 */
final class ImportPrecheck {
  /** So many values of a column with one problem are a habit of the file, not slips. */
  private static final int HABIT = 20;

  private final RowValues values;
  private final Map<Field, Tally> ambiguous = new LinkedHashMap<>();
  private final Map<Field, Tally> invalid = new LinkedHashMap<>();
  private final Tally shape = new Tally();
  private long withoutId;
  private long deletions;

  private ImportPrecheck(RowValues values) {
    this.values = values;
  }

  /** The number of rows. */
  static long check(Rows rows, RowValues values) throws IOException {
    ImportPrecheck precheck = new ImportPrecheck(values);
    rows.forEach(precheck::see);
    precheck.conclude();
    return precheck.shape.all + precheck.deletions;
  }

  /**
   * Stops if an option names no column of the file, or a required field or every field has none.
   */
  static void checkColumns(RowValues values, boolean fixedHeader) {
    Columns columns = values.columns();
    List<String> leftOut = columns.leftOut().stream().map(Refusal::quote).toList();
    String unused =
        leftOut.isEmpty()
            ? ""
            : " (columns that match no field: " + String.join(", ", leftOut) + ")";
    Optional<String> unusedMap = columns.unusedMap();
    if (unusedMap.isPresent()) {
      throw new OperationFailure(
          "--map " + Refusal.quote(unusedMap.get()) + " names no column of the file" + unused);
    }
    List<String> missing =
        values.needed().stream().filter(field -> !columns.has(field)).map(Field::name).toList();
    if (!missing.isEmpty() && (fixedHeader || !leftOut.isEmpty())) {
      throw new OperationFailure(
          "no column holds %s, which every row needs; set --map 'COLUMN=%s'%s%s"
              .formatted(
                  String.join(" or ", missing),
                  missing.get(0),
                  fixedHeader ? "" : ", or 'COLUMN.MEMBER=" + missing.get(0) + "' for nested JSON",
                  unused));
    }
    if (!leftOut.isEmpty() && values.table().fields().stream().noneMatch(columns::has)) {
      throw new OperationFailure(
          "no column goes into a field; set --map 'COLUMN=FIELD'%s%s"
              .formatted(fixedHeader ? "" : ", or --rows for rows deeper in the file", unused));
    }
  }

  private void see(Row row) {
    if (row instanceof Row.Deletion) {
      deletions++;
      return;
    }
    shape.all++;
    if (row instanceof Row.Read read) {
      try {
        values.columns().match(read.columns());
      } catch (Refusal twoColumnsForOneField) {
        shape.fail(row.origin(), twoColumnsForOneField.getMessage());
        return;
      }
      values.table().fields().forEach(field -> see(read, field));
    } else if (row instanceof Row.Malformed malformed) {
      shape.fail(row.origin(), malformed.cause());
    }
  }

  private void see(Row.Read row, Field field) {
    Tally tally = ambiguous.computeIfAbsent(field, any -> new Tally());
    try {
      Object value = values.of(row, field);
      if (value != null) {
        tally.all++;
      } else if (GeneratedIds.canMake(values.table(), field) && ++withoutId > GeneratedIds.LIMIT) {
        throw new OperationFailure(
            "more than %s rows have no %s; give them one, with --map 'COLUMN=%s'"
                .formatted(GeneratedIds.LIMIT, field, field));
      }
      values.validate(field, value);
    } catch (AmbiguousValue e) {
      tally.all++;
      tally.fail(row.origin(), String.valueOf(e.getMessage()));
    } catch (Refusal e) {
      invalid.computeIfAbsent(field, any -> new Tally()).fail(row.origin(), e.getMessage());
    }
  }

  private void conclude() {
    if (shape.all > 1 && shape.failed == shape.all) {
      throw new OperationFailure("no row can be read; " + shape.first);
    }
    if (shape.failed < shape.all) {
      checkColumns(values, false);
    }
    Optional<String> wrongOrder = values.times().wrongOrder();
    if (wrongOrder.isPresent()) {
      throw new OperationFailure(wrongOrder.get());
    }
    ambiguous.forEach(
        (field, tally) -> {
          // One 1,5 changes what every 1.234 in its column means.
          long tolerated = field.kind() == FieldKind.NUMBER ? 0 : Math.min(HABIT, tally.all / 2);
          if (tally.failed > tolerated) {
            throw new OperationFailure(tally.first);
          }
        });
    invalid.forEach(
        (field, tally) -> {
          if (tally.failed > HABIT && tally.failed == shape.all - shape.failed) {
            throw new OperationFailure(
                "%s is wrong in every row, so check --map and --replace; %s"
                    .formatted(field, tally.first));
          }
        });
  }

  /** Counts rows or values, and keeps the first problem. */
  static final class Tally {
    long all;
    long failed;
    String first = "";

    void count(Origin origin, @Nullable String problem) {
      all++;
      if (problem != null) {
        fail(origin, problem);
      }
    }

    boolean allFailed() {
      return all > 0 && failed == all;
    }

    void fail(Origin origin, String cause) {
      if (failed++ == 0) {
        first = origin + ": " + cause;
      }
    }
  }
}
