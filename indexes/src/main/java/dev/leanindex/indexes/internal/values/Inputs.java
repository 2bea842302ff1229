package dev.leanindex.indexes.internal.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.UUID;
import software.amazon.awssdk.core.SdkBytes;

/** Java's own types, as the few that fields take. */
public final class Inputs {

  private Inputs() {}

  static Object plain(Object input) {
    if (input instanceof String) {
      return input;
    }
    if (input instanceof Enum<?> constant) {
      return constant.name();
    }
    if (input instanceof UUID || input instanceof CharSequence) {
      return input.toString();
    }
    if (input instanceof OffsetDateTime || input instanceof ZonedDateTime) {
      return Instant.from((TemporalAccessor) input);
    }
    if (input instanceof byte[] bytes) {
      return SdkBytes.fromByteArray(bytes);
    }
    return input instanceof ByteBuffer bytes ? SdkBytes.fromByteBuffer(bytes) : input;
  }

  /** Half a surrogate pair would silently be stored as a question mark. */
  public static boolean isUnicode(Object input) {
    String text = input instanceof String given ? given : "";
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return UTF_8.newEncoder().canEncode(text);
      }
    }
    return true;
  }
}
