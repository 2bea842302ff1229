package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Tells {@code [{"S":"chop"}]} of the AWS console, which is a list of text, from a list of maps
 * with a member called S. One cell cannot say, so its column and its file do.
 */
final class NestedCells {
  /** Who seems to have written a file. */
  enum Source {
    /** Its lists and maps are plain, whatever they look like. */
    EXPORT,
    CONSOLE,
    UNKNOWN
  }

  private final @Nullable NestedForm given;
  private final ImportNotes notes;
  private final Set<Field> typed = new HashSet<>();

  NestedCells(@Nullable NestedForm given, ImportNotes notes) {
    this.given = given;
    this.notes = notes;
  }

  /** Finds the columns that have DynamoDB's types in most cells, or in any from the console. */
  void survey(Rows rows, RowValues values, Source source) throws IOException {
    List<Field> fields =
        values.table().fields().stream()
            .filter(field -> field.kind().isNested() && field.kind() != FieldKind.SET)
            .filter(field -> field.kind() != FieldKind.ANY || values.format() == Format.CSV)
            .toList();
    if (given != null || source == Source.EXPORT || fields.isEmpty()) {
      return;
    }
    Map<Field, Long> votes = new HashMap<>();
    rows.map(
            row -> {
              for (Field field : fields) {
                if (values.columns().value(row, field) instanceof String cell) {
                  long vote = vote(field, cell, row.origin());
                  votes.merge(
                      field, source == Source.CONSOLE ? Math.max(0, vote) : vote, Long::sum);
                }
              }
              return row;
            })
        .forEach(row -> {});
    fields.stream().filter(field -> votes.getOrDefault(field, 0L) > 0).forEach(typed::add);
  }

  /** The JSON of a cell, without DynamoDB's types if its column has them. */
  @Nullable Object ofCell(Field field, @Nullable Object json, Origin origin) {
    if (given != null || !looksTyped(json) || !takesObjects(field, json)) {
      return ofValue(field, json);
    }
    boolean isTyped = typed.contains(field);
    notes.add(
        "types in " + field,
        "%s looks like DynamoDB JSON at %s, and is read as %s. If that is wrong, set --nested %s."
            .formatted(
                field, origin, isTyped ? "that" : "plain JSON", isTyped ? "plain" : "dynamodb"));
    return isTyped ? TypedValues.input(field, read(field, json)) : json;
  }

  /** A value of a JSON row is plain, unless the option says otherwise. */
  @Nullable Object ofValue(Field field, @Nullable Object json) {
    return given == NestedForm.DYNAMODB && field.kind().isNested() && looksTyped(json)
        ? TypedValues.input(field, read(field, json))
        : json;
  }

  /** A list of text has no other reading, so there is nothing to decide. */
  private static boolean takesObjects(Field field, @Nullable Object json) {
    return json instanceof Map
        || field.type().elements().map(one -> one.kind().isNested()).orElse(true);
  }

  /** For DynamoDB's types 1, against them -1. */
  private static long vote(Field field, String cell, Origin origin) {
    try {
      Object json = Cells.json(field.name(), cell, origin);
      if (!looksTyped(json)) {
        return within(json).isEmpty() ? 0 : -1;
      }
      read(field, json);
      return 1;
    } catch (Refusal notJsonOrNotDynamoDbs) {
      return Cells.isBlank(cell) || !cell.strip().matches("(?s)[\\[{].*[\\]}]") ? 0 : -1;
    }
  }

  private static boolean looksTyped(@Nullable Object json) {
    return !within(json).isEmpty() && within(json).stream().allMatch(TypedValues::isTyped);
  }

  private static Collection<?> within(@Nullable Object json) {
    return json instanceof Map<?, ?> map ? map.values() : Json.elements(json);
  }

  private static AttributeValue read(Field field, @Nullable Object json) {
    return TypedValues.read(
        field.name(), json instanceof Map<?, ?> map ? Map.of("M", map) : Map.of("L", within(json)));
  }
}
