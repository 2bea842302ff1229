package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The CSV of the AWS console, whose header has each attribute's type, as in {@code total (N)}. */
final class TypedCsv {
  private static final Pattern COLUMN =
      Pattern.compile(
          "(.+?) ?[(（](" + String.join("|", TypedValues.TYPES) + ")[)）]\\s*", Pattern.DOTALL);

  private TypedCsv() {}

  /** The key comes first. Someone may have added a column, and a shop may have "Size (M)". */
  static boolean isHeader(List<String> names) {
    return !names.isEmpty()
        && COLUMN.matcher(names.get(0)).matches()
        && names.stream().filter(COLUMN.asMatchPredicate()).count() * 2
            > names.stream().filter(name -> !Cells.isBlank(name)).count();
  }

  static String withoutType(String column) {
    Matcher parts = COLUMN.matcher(column);
    return parts.matches() ? parts.group(1) : column;
  }

  /** The row in DynamoDB JSON. An empty cell is a missing attribute. */
  static Row.Read asJson(Row.Read row, NumberCells numbers) {
    Map<String, Object> item = new LinkedHashMap<>();
    for (int i = 0; i < row.columns().size(); i++) {
      String column = row.columns().get(i);
      Matcher parts = COLUMN.matcher(column);
      String type = parts.matches() ? parts.group(2) : "S";
      String cell = String.valueOf(row.values().get(i));
      if (!Cells.isBlank(column) && !(type.equals("S") ? cell.isEmpty() : Cells.isBlank(cell))) {
        Object value =
            type.equals("N")
                ? number(column, cell, numbers)
                : value(column, type, cell, row.origin());
        if (item.put(withoutType(column), Map.of(type, value)) != null) {
          throw Refusal.invalid("Two cells hold " + Refusal.quote(withoutType(column)) + ".");
        }
      }
    }
    return Row.Read.of(row.origin(), item, row.weight());
  }

  /** The console writes a set in braces, as {@code { "a", "b" }}. */
  static String withBrackets(String set) {
    String text = set.strip();
    return text.startsWith("{") && text.endsWith("}")
        ? "[" + text.substring(1, text.length() - 1) + "]"
        : text;
  }

  private static Object value(String column, String type, String cell, Origin origin) {
    return switch (type) {
      case "S" -> cell;
      case "NULL" -> cell.strip().matches("(?i)true|null") ? (Object) true : cell;
      case "BOOL" ->
          switch (cell.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> cell;
          };
      case "SS", "NS", "BS" ->
          Json.elements(json(column, withBrackets(cell), origin)).stream()
              .map(member -> member instanceof BigDecimal number ? number.toString() : member)
              .toList();
      case "L", "M" -> json(column, cell, origin);
      default -> cell.strip();
    };
  }

  /** A spreadsheet that saved the file has written its numbers in its own way. */
  private static String number(String column, String cell, NumberCells numbers) {
    try {
      return numbers.read(Field.number(column), cell).toString();
    } catch (AmbiguousValue e) {
      throw Refusal.invalid(e.getMessage() + ".");
    }
  }

  private static Object json(String column, String cell, Origin origin) {
    return Objects.requireNonNullElse(Cells.json(Refusal.quote(column), cell, origin), cell);
  }
}
