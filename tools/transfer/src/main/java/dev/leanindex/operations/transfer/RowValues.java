package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.json.Json;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a row into the input that the write path takes. JSON keeps its types, as in the API. */
record RowValues(
    Table table,
    Format format,
    Columns columns,
    Replacements replacements,
    TimeCells times,
    NumberCells numbers) {

  private static final char NO_BREAK_SPACE = '\u00A0';
  private static final Map<String, Boolean> FLAGS =
      Map.of("true", true, "yes", true, "1", true, "false", false, "no", false, "0", false);

  /** The input by field name, or a refusal that says which value is wrong. */
  Map<String, Object> of(Row.Read row) {
    Map<String, Object> input = new HashMap<>();
    for (Field field : table.fields()) {
      Object value;
      try {
        value = of(row, field);
      } catch (AmbiguousValue e) {
        throw Refusal.invalid(e.getMessage() + ".");
      }
      validate(field, value);
      if (value != null) {
        input.put(field.name(), value);
      }
    }
    return input;
  }

  /** One field's input, not yet validated; null if the row has none. */
  @Nullable Object of(Row.Read row, Field field) {
    Integer position = columns.positions(row.columns()).get(field);
    Object value = position == null ? null : row.values().get(position);
    Optional<String> replacement = replacements.of(field, value);
    if (replacement.isPresent()) {
      return fromCell(field, replacement.get(), row.line());
    }
    boolean time = field.kind() == Field.Kind.TIME;
    if (value instanceof String text && (format == Format.CSV || (time && !text.isBlank()))) {
      return fromCell(field, text, row.line());
    }
    return time && value instanceof BigDecimal number
        ? times.read(field, number, row.line())
        : value;
  }

  /**
   * A key that fell back on a default such as "now" would make a second run add every row again.
   */
  boolean mustBeGiven(Field field) {
    return table.keyFields().contains(field)
        ? field.kind() != Field.Kind.ID
        : field.isRequired() && field.defaultAt(Instant.EPOCH).isEmpty();
  }

  private @Nullable Object fromCell(Field field, String cell, long line) {
    boolean freeText = field.kind() == Field.Kind.TEXT || field.kind() == Field.Kind.LONG_TEXT;
    if (freeText ? cell.isEmpty() : Cells.isBlank(cell)) {
      return null;
    }
    return switch (field.kind()) {
      case KEY_TEXT, TEXT, LONG_TEXT -> cell;
      case LIST, SET, MAP, ANY -> json(field, cell);
      case ID, SORTABLE_ID, CHOICE, DATE, BINARY -> cell.replace(NO_BREAK_SPACE, ' ').strip();
      case FLAG ->
          Objects.requireNonNullElse(FLAGS.get(Cells.plain(cell).toLowerCase(Locale.ROOT)), cell);
      case NUMBER -> numbers.read(field, cell);
      case TIME -> times.read(field, cell, line);
    };
  }

  private static @Nullable Object json(Field field, String cell) {
    try {
      return Json.read(new ByteArrayInputStream(cell.getBytes(UTF_8)));
    } catch (IOException notJson) {
      throw Refusal.invalid(field + " must be JSON. Found " + Refusal.quote(cell) + ".");
    }
  }

  /** Refuses as the write path would, but with the value that was found. */
  void validate(Field field, @Nullable Object value) {
    if (value == null) {
      if (mustBeGiven(field)) {
        throw Refusal.invalid(field + " is required.");
      }
      return;
    }
    try {
      field.store(value);
    } catch (Refusal e) {
      String shown =
          value instanceof String text
              ? Refusal.quote(text)
              : value instanceof Number ? "the number " + value : Refusal.quote(value.toString());
      boolean word =
          value instanceof String
              && (field.kind() == Field.Kind.CHOICE || field.kind() == Field.Kind.FLAG);
      throw Refusal.invalid(
          e.getMessage()
              + " Found "
              + shown
              + (word ? ", which --replace '" + field + ":OLD=NEW' can change." : "."));
    }
  }
}
