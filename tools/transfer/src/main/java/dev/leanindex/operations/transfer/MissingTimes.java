package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.write.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the rows that get the time of the import, and looks for the column that was meant. */
final class MissingTimes {
  private static final Pattern TIME =
      Pattern.compile(
          "\\d{4}\\D\\d\\d?\\D\\d|\\d\\d?[-./]\\d\\d?[-./]\\d\\d|.{0,20}\\b\\d\\d?:\\d\\d\\b|1\\d{9}(\\d{3})?$");
  private static final Pattern BEGINNING = Pattern.compile("(?i)creat|open|submit|added|placed");
  private static final int ROWS_SEARCHED = 100;

  private final List<Field> datedByDefault;
  private final Columns columns;
  private final Map<Field, Long> counts = new LinkedHashMap<>();
  private final List<String> candidates = new ArrayList<>();
  private int searched;

  MissingTimes(RowValues values) {
    columns = values.columns();
    datedByDefault =
        values.table().fields().stream()
            .filter(field -> field.kind() == FieldKind.TIME && !field.isTouched())
            .filter(field -> field.defaultAt(Instant.EPOCH).isPresent())
            .filter(field -> field.constantDefault().isEmpty())
            .toList();
  }

  /** The fields that the row leaves to be dated. Rows come from one thread. */
  List<Field> of(Row.Read row, Map<String, Object> input) {
    List<Field> missing =
        datedByDefault.stream().filter(field -> !input.containsKey(field.name())).toList();
    if (!missing.isEmpty() && searched < ROWS_SEARCHED) {
      searched++;
      for (int i = 0; i < row.columns().size(); i++) {
        if (!columns.claims(row.columns().get(i))) {
          search(row.columns().get(i), row.values().get(i));
        }
      }
    }
    return missing;
  }

  /** An item that is overwritten keeps its fixed time. */
  synchronized void count(List<Field> missing, Writer.Restored outcome) {
    for (Field field : missing) {
      if (outcome == Writer.Restored.CREATED
          || (outcome == Writer.Restored.OVERWRITTEN && !field.isFixed())) {
        counts.merge(field, 1L, Long::sum);
      }
    }
  }

  synchronized List<ImportReport.DatedNow> all() {
    Optional<String> likeliest =
        candidates.stream().min(Comparator.comparing(name -> !BEGINNING.matcher(name).find()));
    return counts.entrySet().stream()
        .map(
            count ->
                new ImportReport.DatedNow(
                    count.getKey().name(),
                    count.getValue(),
                    likeliest.filter(any -> !columns.has(count.getKey()))))
        .toList();
  }

  private void search(String path, @Nullable Object value) {
    Json.members(value).forEach((name, member) -> search(path + "." + name, member));
    if ((value instanceof String || value instanceof Number)
        && TIME.matcher(value.toString()).lookingAt()
        && candidates.size() < ROWS_SEARCHED) {
      candidates.add(path);
    }
  }
}
