package dev.leanindex.indexes.internal.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.indexes.internal.values.Period;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a placeholder spells a value. Its name is what follows the colon. */
public enum Format {
  PLAIN("", null),
  PADDED("", null),
  RANK("rank", null),
  REVERSE_RANK("-rank", null),
  LOWER("lower", null),
  UPPER("upper", null),
  URL("url", null),
  YEAR("year", Period.YEAR),
  MONTH("month", Period.MONTH),
  DAY("day", Period.DAY),
  HOUR("hour", Period.HOUR),
  REVERSE("reverse", null);

  private final String word;
  private final @Nullable Period cut;

  Format(String word, @Nullable Period cut) {
    this.word = word;
    this.cut = cut;
  }

  /** What it cuts a time to. */
  public @Nullable Period cut() {
    return cut;
  }

  /** Whether it spells text anew. */
  boolean isOfText() {
    return this == LOWER || this == UPPER || this == URL;
  }

  /** Text, or the start of one, as the key has it. */
  String spell(String text) {
    return switch (this) {
      case LOWER -> text.toLowerCase(Locale.ROOT);
      case UPPER -> text.toUpperCase(Locale.ROOT);
      // A form's encoding differs from encodeURIComponent in just these.
      case URL ->
          URLEncoder.encode(text, UTF_8)
              .replace("+", "%20")
              .replace("%21", "!")
              .replace("%27", "'")
              .replace("%28", "(")
              .replace("%29", ")")
              .replace("%7E", "~");
      default -> text;
    };
  }

  /** The text that was percent-encoded so. One that was not stands for itself. */
  static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException strayPercentSign) {
      return text;
    }
  }

  /** All nines, minus these digits. */
  public static String reversed(String digits) {
    char[] text = digits.toCharArray();
    for (int i = 0; i < text.length; i++) {
      text[i] = (char) ('0' + '9' - text[i]);
    }
    return new String(text);
  }

  @Override
  public String toString() {
    return word;
  }
}
