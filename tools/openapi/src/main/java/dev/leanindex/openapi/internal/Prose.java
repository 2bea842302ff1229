package dev.leanindex.openapi.internal;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.internal.mistakes.Names;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names and descriptions. A description is CommonMark, in which a user's text must stay text. */
final class Prose {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Prose() {}

  /** As a code span, which nothing in the text can end. */
  static String code(Object value) {
    String text = value.toString().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    int longest =
        BACKTICKS.matcher(text).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(longest + 1);
    String padding = longest > 0 || text.isEmpty() ? " " : "";
    return fence + padding + text + padding + fence;
  }

  /** As in "`a`, `b` or `c`". */
  static String codes(Collection<?> values, String conjunction) {
    return series(values.stream().map(Prose::code).toList(), conjunction);
  }

  static String series(List<String> words, String conjunction) {
    int last = words.size() - 1;
    return last < 1
        ? String.join("", words)
        : String.join(", ", words.subList(0, last)) + " " + conjunction + " " + words.get(last);
  }

  static String capitalized(String words) {
    return words.isEmpty() ? "" : Character.toUpperCase(words.charAt(0)) + words.substring(1);
  }

  /** {@code order-items} is {@code OrderItems}. It is never empty, and begins with a letter. */
  static String identifier(String name) {
    String kept = Names.capitalized(name);
    return kept.isEmpty() || Character.isDigit(kept.charAt(0)) ? "X" + kept : kept;
  }

  /** "one post", or "one item of posts" where the singular is only the name again. */
  static String one(Resource resource) {
    String singular = resource.singular();
    return singular.equals(identifier(resource.name()))
        ? "one item of " + resource.name()
        : "one " + singular.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT);
  }
}
