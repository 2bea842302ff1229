package dev.leanindex.indexes.internal.values;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** DynamoDB's own rules for attribute values: their order, their size, and what can be a key. */
public final class Attributes {
  public static final int PARTITION_KEY_BYTES = 2048;
  public static final int SORT_KEY_BYTES = 1024;

  /** The most bytes behind one unit of {@code size()}, whichever way DynamoDB counts text. */
  public static final int CHARACTER_BYTES = 4;

  /** What DynamoDB takes as the name of a table or an index, as a regular expression. */
  public static final String TABLE_NAME = "[A-Za-z0-9_.-]{3,255}";

  /** Those that our own writes add to an item, and that no field may be stored under. */
  public static final Set<String> BOOKKEEPING = Set.of("leanindexToken", "leanindexInput");

  /** Also the sort key of every row of an index that has none. */
  public static final AttributeValue NULL = AttributeValue.fromNul(true);

  /** It joins the parts of keys by convention, and marks a shard. */
  public static final String SEPARATOR = "#";

  private static final int DOCUMENT_OVERHEAD = 3;
  private static final int WRITE_UNIT_BYTES = 1024;

  private Attributes() {}

  /**
   * Orders two key values of one type: Strings by their UTF-8 bytes, Numbers by value, and the
   * Lists of a multi-attribute key by their elements.
   */
  public static int compare(AttributeValue left, AttributeValue right) {
    if (left.n() != null) {
      return new BigDecimal(left.n()).compareTo(new BigDecimal(right.n()));
    }
    if (left.hasL()) {
      return Arrays.compare(
          left.l().toArray(AttributeValue[]::new),
          right.l().toArray(AttributeValue[]::new),
          Attributes::compare);
    }
    return left.nul() != null ? 0 : Arrays.compareUnsigned(bytes(left), bytes(right));
  }

  private static byte[] bytes(AttributeValue value) {
    return value.s() != null ? value.s().getBytes(StandardCharsets.UTF_8) : value.b().asByteArray();
  }

  /** Equality in which 1.50 is 1.5, a set has no order, and null is a missing attribute. */
  public static boolean same(@Nullable AttributeValue left, @Nullable AttributeValue right) {
    if (left == null || right == null || left.type() != right.type()) {
      return left == null && right == null;
    }
    return switch (left.type()) {
      case S -> left.s().equals(right.s());
      case N -> left.n().equals(right.n()) || compare(left, right) == 0;
      case M ->
          left.m().size() == right.m().size()
              && left.m().entrySet().stream()
                  .allMatch(member -> same(member.getValue(), right.m().get(member.getKey())));
      case L, SS, NS, BS -> same(Documents.elements(left), Documents.elements(right));
      default -> left.equals(right);
    };
  }

  private static boolean same(List<AttributeValue> left, List<AttributeValue> right) {
    return left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
  }

  /** The text of a scalar. That of binary is base64, and NULL has none. */
  public static String text(AttributeValue keyValue) {
    return switch (keyValue.type()) {
      case S -> keyValue.s();
      case N -> keyValue.n();
      case B -> Base64.getEncoder().encodeToString(keyValue.b().asByteArray());
      case BOOL -> keyValue.bool().toString();
      default -> "";
    };
  }

  /** The key value that has this text, or an IllegalArgumentException if there is none. */
  public static AttributeValue ofText(String text, AttributeValue.Type type) {
    if (type == AttributeValue.Type.B) {
      return AttributeValue.fromB(SdkBytes.fromByteArray(Base64.getDecoder().decode(text)));
    }
    if (type == AttributeValue.Type.N && !isNumber(text)) {
      throw new IllegalArgumentException("This is no number.");
    }
    return type == AttributeValue.Type.N
        ? NumberType.attribute(new BigDecimal(text))
        : AttributeValue.fromS(text);
  }

  /** The limit of the first key attribute, or of the second. */
  public static int keyBytes(int position) {
    return position == 0 ? PARTITION_KEY_BYTES : SORT_KEY_BYTES;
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
    if (type == AttributeValue.Type.N) {
      return isNumber(value.n());
    }
    long bytes = size(value);
    return bytes > 0 && bytes <= maxBytes;
  }

  /** What is wrong with a value as such a key, to follow its name; null if nothing is. */
  public static @Nullable String whyNoKey(
      AttributeValue value, AttributeValue.Type type, int maxBytes) {
    if (isKey(value, type, maxBytes)) {
      return null;
    }
    return value.type() == type
        ? "is empty or longer than " + maxBytes + " bytes"
        : "is of type " + typeName(value) + ", not " + type;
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

  /** What it takes to write an item or a row of that size. */
  public static int writeUnits(long bytes) {
    return (int) Math.max(1, (bytes + WRITE_UNIT_BYTES - 1) / WRITE_UNIT_BYTES);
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
  public static boolean isAbsent(@Nullable AttributeValue value) {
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

  public static int utf8Length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  private static long numberSize(String number) {
    return 1L + (new BigDecimal(number).stripTrailingZeros().precision() + 1) / 2;
  }
}
