package dev.leanindex.indexes.internal.mistakes;

import dev.leanindex.indexes.Refusal;
import java.util.Collection;
import java.util.Comparator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what a declaration names, or says what it may have meant. */
public final class Names {

  /** The parameters that lists take besides their selectors. */
  public static final Set<String> LIST_PARAMETERS =
      Set.of(
          "from to at after before prefix order limit cursor index fields hydrate consistent explain"
              .split(" "));

  private static final int MAX_EDITS = 2;

  private Names() {}

  /** The one with that name, or an IllegalArgumentException with {@link #unknown}. */
  public static <T> T find(
      String kind, String name, Collection<T> all, Function<T, String> nameOf) {
    for (T one : all) {
      if (nameOf.apply(one).equals(name)) {
        return one;
      }
    }
    throw new IllegalArgumentException(unknown(kind, name, all.stream().map(nameOf).toList()));
  }

  /** The one that a caller named, or a refusal that lists them all. */
  public static <T> T choose(
      String kind, String name, Collection<T> all, Function<T, String> nameOf) {
    return all.stream()
        .filter(one -> nameOf.apply(one).equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "Unknown %s %s. Use one of %s."
                        .formatted(
                            kind,
                            Refusal.quote(name),
                            String.join(", ", all.stream().map(nameOf).toList()))));
  }

  /** Two sentences: the mistake and its fix. */
  public static String unknown(String kind, String name, Collection<String> known) {
    String fix =
        known.stream()
            .filter(one -> isClose(name, one))
            .min(Comparator.comparingInt(one -> edits(name, one)))
            .map(one -> "Did you mean " + one + "?")
            .orElseGet(
                () ->
                    known.isEmpty()
                        ? "Declare it."
                        : "Use one of " + String.join(", ", known) + ".");
    return "Unknown " + kind + " " + Refusal.quote(name) + ". " + fix;
  }

  /** {@code order-items} is {@code OrderItems}. */
  public static String capitalized(String name) {
    return Stream.of(name.split("[^A-Za-z0-9]+"))
        .filter(word -> !word.isEmpty())
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(Collectors.joining());
  }

  /** Whether a name may be a misspelling of the known one. */
  public static boolean isClose(String name, String known) {
    return Math.abs(known.length() - name.length()) <= MAX_EDITS
        && edits(name, known) <= Math.min(MAX_EDITS, (known.length() + 1) / 2);
  }

  /** The Levenshtein distance, in any letter case. */
  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.regionMatches(true, i - 1, to, j - 1, 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
