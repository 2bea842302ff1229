package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the parts of a key's text. */
final class KeyText {
  /** In the order in which they are tried. */
  private static final List<Character> SEPARATORS = List.of('#', '|', ':', '/', '~', '_', '-', '.');

  /** These are also found within names and ids. */
  private static final String WEAK = "_-.";

  static final char NONE = '\0';

  private static final String TIME =
      "\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:Z|[+-]\\d\\d:?\\d\\d)?)?";
  private static final Pattern STARTS_WITH_TIME = Pattern.compile(TIME);

  /** Values whose punctuation separates nothing. */
  private static final Pattern ATOM =
      Pattern.compile(
          TIME
              + "|\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
              + "|@[A-Za-z0-9-]{1,63}(?:\\.[A-Za-z0-9-]{1,63}){1,8}|https?://[^#|]*");

  private static final Pattern WORD =
      Pattern.compile("\"?[_@]{0,2}\\p{L}[\\p{L}_-]{0,39}\"?|\\$[\\w-]{1,40}");

  /** More digits than address2 or revenue2024 has. */
  private static final Pattern ID = Pattern.compile("\\d{6}|\\d\\D+\\d\\D*\\d|\\d\\d\\D+\\d");

  private KeyText() {}

  /** The text, with the same length, and with no punctuation left in times, UUIDs and domains. */
  private static String masked(String text) {
    return ATOM.matcher(text).replaceAll(atom -> "0".repeat(atom.group().length()));
  }

  /** The separator that more than half of the keys have, or {@link #NONE}. */
  static char separator(List<String> keys) {
    List<String> masked = keys.stream().map(KeyText::masked).toList();
    for (char separator : SEPARATORS) {
      Stream<String> having = masked.stream().filter(key -> key.indexOf(separator) >= 0);
      if (having.filter(key -> !(isWeak(separator) && isPhrase(key))).count() * 2 > keys.size()) {
        return separator;
      }
    }
    return NONE;
  }

  /** TO_SHIP and USER_PROFILE are one constant each, and USER_ANN is a label and a value. */
  private static boolean isPhrase(String key) {
    return Words.isUpper(key)
        && isWord(key)
        && (Vocabulary.isLabel(Words.last(key)) || !Vocabulary.isLabel(Words.first(key)));
  }

  static boolean isWeak(char separator) {
    return WEAK.indexOf(separator) >= 0;
  }

  /** Up to {@code most} parts. The last has the rest. */
  static List<String> split(String key, char separator, int most) {
    String masked = separator == '#' || separator == '|' ? key : masked(key);
    List<String> parts = new ArrayList<>();
    int start = 0;
    int end = separator == NONE ? -1 : masked.indexOf(separator);
    for (; end >= 0 && parts.size() < most - 1; end = masked.indexOf(separator, start)) {
      parts.add(key.substring(start, end));
      start = end + 1;
    }
    parts.add(key.substring(start));
    return parts;
  }

  /** Whether it could be a label. Nothing with a digit is, since that is how ids look. */
  static boolean isWord(String part) {
    return WORD.matcher(part).matches();
  }

  static boolean startsWithTime(String text) {
    return STARTS_WITH_TIME.matcher(text).lookingAt();
  }

  /** Whether an attribute's name is a stored value itself. */
  static boolean holdsValue(String name) {
    return ATOM.matcher(name).find() || ID.matcher(name).find();
  }

  /** Whether a value is expected after this label. After $shop or task_1, none is. */
  static boolean announcesValue(String label) {
    return isWord(label) && !label.startsWith("$");
  }
}
