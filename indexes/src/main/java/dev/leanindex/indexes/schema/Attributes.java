package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** DynamoDB's own rules for attribute values: their order, their size, and what can be a key. */
@API(status = INTERNAL)
public final class Attributes {
  public static final int PARTITION_KEY_BYTES = 2048;
  public static final int SORT_KEY_BYTES = 1024;

  private static final int DOCUMENT_OVERHEAD = 3;

  private Attributes() {}

  /** Orders two key values of one type: Strings by their UTF-8 bytes, Numbers by value. */
  public static int compare(AttributeValue left, AttributeValue right) {
    if (left.n() != null) {
      return new BigDecimal(left.n()).compareTo(new BigDecimal(right.n()));
    }
    return Arrays.compareUnsigned(
        left.s().getBytes(StandardCharsets.UTF_8), right.s().getBytes(StandardCharsets.UTF_8));
  }

  /** Equality in which 1.50 is 1.5, and null stands for a missing attribute. */
  public static boolean same(@Nullable AttributeValue left, @Nullable AttributeValue right) {
    if (left != null && right != null && left.n() != null && right.n() != null) {
      return left.n().equals(right.n()) || compare(left, right) == 0;
    }
    if (left != null && right != null && left.s() != null) {
      return left.s().equals(right.s());
    }
    return Objects.equals(left, right);
  }

  /** The text of a String or Number. */
  public static String text(AttributeValue keyValue) {
    return keyValue.s() != null ? keyValue.s() : keyValue.n();
  }

  /** The name that DynamoDB gives the value's type, such as {@code S} or {@code NULL}. */
  public static String typeName(AttributeValue value) {
    return value.type() == AttributeValue.Type.NUL ? "NULL" : value.type().name();
  }

  /** Whether DynamoDB takes the value as a key of that type and size. */
  public static boolean isKey(AttributeValue value, AttributeValue.Type type, int maxBytes) {
    if (value.type() != type) {
      return false;
    }
    return type == AttributeValue.Type.N
        ? isNumber(value.n())
        : !value.s().isEmpty() && utf8Length(value.s()) <= maxBytes;
  }

  /** Whether the text is a number within the range and precision of DynamoDB. */
  public static boolean isNumber(String text) {
    BigDecimal number = NumberType.parse(text);
    return number != null && NumberType.decimal(number) != null;
  }

  /** The bytes that DynamoDB counts for an item. */
  public static long size(Map<String, AttributeValue> item) {
    long bytes = 0;
    for (Map.Entry<String, AttributeValue> attribute : item.entrySet()) {
      bytes += utf8Length(attribute.getKey()) + size(attribute.getValue());
    }
    return bytes;
  }

  /** The bytes that DynamoDB counts for a value. */
  public static long size(AttributeValue value) {
    return switch (value.type()) {
      case S -> utf8Length(value.s());
      case N -> numberSize(value.n());
      case B -> value.b().asByteBuffer().remaining();
      case SS -> value.ss().stream().mapToLong(Attributes::utf8Length).sum();
      case NS -> value.ns().stream().mapToLong(Attributes::numberSize).sum();
      case BS -> value.bs().stream().mapToLong(bytes -> bytes.asByteBuffer().remaining()).sum();
      case M -> DOCUMENT_OVERHEAD + value.m().size() + size(value.m());
      case L -> DOCUMENT_OVERHEAD + value.l().stream().mapToLong(one -> 1 + size(one)).sum();
      default -> 1;
    };
  }

  /** Missing, NULL and blank all count as absent. */
  static boolean isAbsent(@Nullable AttributeValue value) {
    return value == null
        || value.type() == AttributeValue.Type.NUL
        || (value.s() != null && isBlank(value.s()));
  }

  /** Unlike {@link String#isBlank}, this counts no-break spaces. */
  static boolean isBlank(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
        return false;
      }
    }
    return true;
  }

  static int utf8Length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  private static long numberSize(String number) {
    return 1L + (new BigDecimal(number).stripTrailingZeros().precision() + 1) / 2;
  }
}
