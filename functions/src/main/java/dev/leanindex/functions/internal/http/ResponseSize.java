package dev.leanindex.functions.internal.http;

import dev.leanindex.indexes.read.Scale;
import dev.leanindex.indexes.schema.Item;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;

/** Lambda's limit on a response, which counts the body after it is escaped into the envelope. */
enum ResponseSize implements Scale {
  /** We write the envelope, in UTF-8. */
  STREAMED(2),
  /** Lambda's serializer writes it, and escapes each half of an emoji. */
  SERIALIZED(6);

  /** Of 6 MB, the rest is for the envelope, the cursor and an explanation. */
  static final long ITEM_BYTES = 5_800_000;

  /** Quotes and separators around a name and a value, escaped. */
  private static final int MEMBER_OVERHEAD = 10;

  private static final int ELEMENT_OVERHEAD = 5;
  private static final int LONGEST_TIME = 24;
  private static final int UNICODE_ESCAPE = 7;

  private final int surrogateBytes;

  ResponseSize(int surrogateBytes) {
    this.surrogateBytes = surrogateBytes;
  }

  /** At least the bytes that the item takes in the envelope. */
  @Override
  public long weigh(Item item) {
    return size(item, this::escapedTwice);
  }

  @Override
  public long ceiling(Item item) {
    return size(item, text -> (long) UNICODE_ESCAPE * text.length());
  }

  private static long size(Item item, ToLongFunction<String> textSize) {
    return size(item.values(), textSize);
  }

  private static long size(@Nullable Object value, ToLongFunction<String> textSize) {
    if (value instanceof String text) {
      return textSize.applyAsLong(text);
    }
    long bytes = MEMBER_OVERHEAD;
    if (value instanceof Map<?, ?> members) {
      for (Map.Entry<?, ?> member : members.entrySet()) {
        bytes +=
            MEMBER_OVERHEAD + size(member.getKey(), textSize) + size(member.getValue(), textSize);
      }
      return bytes;
    }
    if (value instanceof Collection<?> elements) {
      for (Object element : elements) {
        bytes += ELEMENT_OVERHEAD + size(element, textSize);
      }
      return bytes;
    }
    if (value instanceof SdkBytes binary) {
      return bytes + 4L * binary.asByteBuffer().remaining() / 3;
    }
    if (value instanceof BigDecimal number) {
      return number.precision() + Math.abs((long) number.scale()) + "-0.".length();
    }
    return value instanceof Boolean || value == null ? "false".length() : LONGEST_TIME;
  }

  private long escapedTwice(String text) {
    long bytes = text.length();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isHighSurrogate(c) && Character.isSupplementaryCodePoint(text.codePointAt(i))) {
        bytes += 2 * surrogateBytes - 2;
        i++;
      } else if (c < ' ' || c > '~' || c == '"' || c == '\\') {
        bytes += escapedTwice(c) - 1;
      }
    }
    return bytes;
  }

  private static int escapedTwice(char c) {
    if (c == '"' || c == '\\') {
      return 4;
    }
    if (c == '\n' || c == '\r' || c == '\t') {
      return 3;
    }
    if (c < ' ' || Character.isSurrogate(c)) {
      return UNICODE_ESCAPE;
    }
    return c < 0x800 ? 2 : 3;
  }
}
