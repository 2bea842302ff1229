package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a JSON value the type that its field wants, where only one value can be meant. */
final class JsonValues {
  /** From here on, a program that wrote 1.0E16 has rounded it. */
  private static final BigDecimal EXACT_DOUBLES = BigDecimal.valueOf(1L << 53);

  /** A number in a list takes three bytes, and nothing takes less than one. */
  private static final int NUMBER_BYTES = 3;

  private JsonValues() {}

  /** Anything else is returned as it is, for validation to judge. */
  static @Nullable Object fitted(FieldType wanted, @Nullable Object value) {
    return switch (wanted.kind()) {
      case ID, SORTABLE_ID, KEY_TEXT, TEXT, LONG_TEXT, CHOICE ->
          value instanceof BigDecimal number && isWhole(number)
              ? number.stripTrailingZeros().toPlainString()
              : value;
      case FLAG ->
          value instanceof BigDecimal number && number.toString().matches("[01]")
              ? (Object) (number.signum() == 1)
              : value;
      case LIST, SET ->
          value instanceof List<?> list
              ? list.stream().map(one -> element(wanted.elements().orElseThrow(), one)).toList()
              : value;
      default -> value;
    };
  }

  /** A bound that is known before the value is given its stored form, which takes more memory. */
  static long leastBytes(@Nullable Object value) {
    if (value instanceof String text) {
      return 1L + text.length();
    }
    if (value instanceof Map<?, ?> members) {
      return 1 + members.size() + members.values().stream().mapToLong(JsonValues::leastBytes).sum();
    }
    return value instanceof Number
        ? NUMBER_BYTES
        : 1 + Json.elements(value).stream().mapToLong(JsonValues::leastBytes).sum();
  }

  /** The AWS console writes a list as {@code [{"S": "a"}]}, which no list of text can be. */
  private static @Nullable Object element(FieldType wanted, @Nullable Object value) {
    boolean typed = !wanted.kind().isNested() && TypedValues.isTyped(value);
    return fitted(wanted, typed ? TypedValues.plain(TypedValues.read("An element", value)) : value);
  }

  private static boolean isWhole(BigDecimal number) {
    return number.scale() == 0
        || (number.abs().compareTo(EXACT_DOUBLES) < 0 && number.stripTrailingZeros().scale() <= 0);
  }
}
