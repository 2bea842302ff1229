package dev.leanindex.init.internal;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes names out of other people's. */
final class Words {
  private static final int LONGEST_NAME = 48;
  private static final Pattern GAP =
      Pattern.compile(
          "[^\\p{L}\\p{N}]+|(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");
  private static final Pattern UNCOUNTED =
      Pattern.compile(
          "(?i).*(data|info|stock|inventory|staff|ing|media|equipment|feedback|people|children|series|news)");

  private Words() {}

  /** {@code GSI1-PK} is gsi1 and pk, and {@code RoomID} is room and id. */
  static List<String> of(String name) {
    return GAP.splitAsStream(name).filter(word -> !word.isEmpty()).map(Words::lower).toList();
  }

  /** Its words, run together in lower case. */
  static String joined(String name) {
    return String.join("", of(name));
  }

  /** The same without accents and percent-encoded punctuation. */
  static String bare(String text) {
    return joined(unaccented(text.replaceAll("%[2-7]\\p{XDigit}", " ")));
  }

  private static String unaccented(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKD).replaceAll("\\p{M}", "");
  }

  /** Whether the name has all the other's words, and more. */
  static boolean extend(String name, String other) {
    return of(name).containsAll(of(other)) && of(name).size() > of(other).size();
  }

  static String first(String name) {
    return of(name).stream().findFirst().orElse("");
  }

  static String last(String name) {
    List<String> words = of(name);
    return words.isEmpty() ? "" : words.get(words.size() - 1);
  }

  /** In lower camel case, or the fallback if it has no letter or digit. */
  static String camel(String name, String fallback) {
    StringBuilder camel = new StringBuilder();
    for (String word : of(name)) {
      if (camel.length() + word.length() <= LONGEST_NAME) {
        camel.append(camel.isEmpty() ? word : capital(word));
      }
    }
    return camel.isEmpty() || Character.isDigit(camel.charAt(0))
        ? fallback + camel
        : camel.toString();
  }

  /** The same in ASCII, as a route must be. */
  static String route(String name, String fallback) {
    return camel(unaccented(name).replaceAll("[^A-Za-z0-9]", " "), fallback);
  }

  static String capital(String word) {
    int first = word.isEmpty() ? 0 : word.offsetByCodePoints(0, 1);
    return word.substring(0, first).toUpperCase(Locale.ROOT) + word.substring(first);
  }

  static String lower(String word) {
    return word.toLowerCase(Locale.ROOT);
  }

  static boolean isUpper(String word) {
    return word.equals(word.toUpperCase(Locale.ROOT)) && !word.equals(lower(word));
  }

  static String plural(String noun) {
    if ((UNCOUNTED.matcher(noun).matches()
            && !noun.matches("(?i).*(book|list|read|rat|sett|meet|th)ing"))
        || !singular(noun).equals(noun)) {
      return noun;
    }
    if (noun.matches(".*[^aeiou]y")) {
      return noun.substring(0, noun.length() - 1) + "ies";
    }
    return noun + (noun.matches(".*(s|x|z|ch|sh)") ? "es" : "s");
  }

  static String singular(String noun) {
    if (noun.length() <= 3 || noun.matches("(?i).*(ss|us|is|alias|series|news)")) {
      return noun;
    }
    return noun.replaceFirst("(?<![mM]ov|ook)ies$", "y")
        .replaceFirst("(?<=ss|x|ch|sh|tatus)es$|(?<!s|tatu)s$", "");
  }

  /** The name, with a number if the set has it in any letter case. The set gets it. */
  static String unique(String name, Set<String> taken) {
    String free = name;
    for (int number = 2; !taken.add(lower(free)); number++) {
      free = name + number;
    }
    return free;
  }
}
