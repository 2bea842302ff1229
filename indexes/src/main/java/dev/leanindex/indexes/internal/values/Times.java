package dev.leanindex.indexes.internal.values;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Times as text. They have millisecond precision and four-digit years, hence a fixed width. */
public final class Times {
  static final Instant EARLIEST = Instant.ofEpochMilli(-62_167_219_200_000L);
  public static final Instant LATEST = Instant.ofEpochMilli(253_402_300_799_999L);

  public static final int DATE_LENGTH = "2026-06-23".length();
  private static final int MINUTE_LENGTH = "2026-06-23T09:14".length();
  private static final int LONGEST_IN_UTC = "2026-06-23T09:14:00.123456789Z".length();
  private static final String SHAPE = "0000-00-00T00:00:00.000Z";
  private static final DateTimeFormatter FIXED_WIDTH =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private Times() {}

  /** The time as {@code 2026-06-23T09:14:00.000Z}. */
  public static String format(Instant time) {
    if (time.isBefore(EARLIEST) || time.isAfter(LATEST)) {
      return FIXED_WIDTH.format(time);
    }
    // By hand, since a formatter takes 1% of a page.
    LocalDateTime utc = LocalDateTime.ofEpochSecond(time.getEpochSecond(), 0, ZoneOffset.UTC);
    char[] text = SHAPE.toCharArray();
    putDigits(text, 0, 4, utc.getYear());
    putDigits(text, 5, 7, utc.getMonthValue());
    putDigits(text, 8, 10, utc.getDayOfMonth());
    putDigits(text, 11, 13, utc.getHour());
    putDigits(text, 14, 16, utc.getMinute());
    putDigits(text, 17, 19, utc.getSecond());
    putDigits(text, 20, 23, time.getNano() / 1_000_000);
    return new String(text);
  }

  private static void putDigits(char[] text, int start, int end, int number) {
    for (int i = end - 1, rest = number; i >= start; i--, rest /= 10) {
      text[i] = (char) ('0' + rest % 10);
    }
  }

  /** Reads RFC 3339; null if the text is anything else. */
  static @Nullable Instant parse(String text) {
    // Java lacks three things of RFC 3339: a space for the T, leap seconds and long fractions.
    String spelt = text.indexOf(' ') == DATE_LENGTH ? text.replace(' ', 'T') : text;
    if (spelt.startsWith(":60", MINUTE_LENGTH)) {
      spelt = spelt.replaceFirst("(?<=:..):60", ":59");
    }
    if (spelt.length() > LONGEST_IN_UTC) {
      spelt = spelt.replaceFirst("(\\.[0-9]{9})[0-9]+", "$1");
    }
    try {
      return isFixedWidth(spelt)
          ? ofFixedWidth(spelt)
          : inRange(OffsetDateTime.parse(spelt).toInstant());
    } catch (DateTimeException notATime) {
      return null;
    }
  }

  private static boolean isFixedWidth(String text) {
    boolean fits = text.length() == SHAPE.length();
    for (int i = 0; fits && i < SHAPE.length(); i++) {
      char c = text.charAt(i);
      fits = (c >= '0' && c <= '9' ? '0' : c) == SHAPE.charAt(i);
    }
    return fits;
  }

  /**
   * Rechecking a page reads each time in a key often, and the general parser took a tenth of it.
   */
  private static Instant ofFixedWidth(String text) {
    return LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10))
        .atTime(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19))
        .toInstant(ZoneOffset.UTC)
        .plusMillis(digits(text, 20, 23));
  }

  private static int digits(String text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }

  /** Also reads an offset without its colon, which strftime writes. */
  static @Nullable Instant parseStored(String text) {
    int sign = text.length() - "+0000".length();
    boolean bare = sign >= MINUTE_LENGTH && (text.charAt(sign) == '+' || text.charAt(sign) == '-');
    return parse(bare ? text.substring(0, sign + 3) + ":" + text.substring(sign + 3) : text);
  }

  /** The nearest time that has four digits to its year. */
  public static Instant clamp(Instant time) {
    return time.isBefore(EARLIEST) ? EARLIEST : time.isAfter(LATEST) ? LATEST : time;
  }

  static @Nullable Instant inRange(Instant time) {
    Instant millis = time.truncatedTo(ChronoUnit.MILLIS);
    return millis.isBefore(EARLIEST) || millis.isAfter(LATEST) ? null : millis;
  }
}
