package dev.leanindex.init.internal;

import dev.leanindex.operations.internal.formats.NumberText;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counting, and how many exceptions a guess may have. */
final class Counts {
  private Counts() {}

  /**
   * Whether so many exceptions among all are few enough to be defects: one of three, a fifth of a
   * few dozen, or a tenth of many.
   */
  static boolean few(int exceptions, int all) {
    return exceptions <= Math.min(all / 5, 3 + all / 10) || (exceptions == 1 && all >= 3);
  }

  /** The same where a wrong guess would overwrite a value: one of eight, or a tenth. */
  static boolean veryFew(int exceptions, int all) {
    return exceptions * 10 <= all || (exceptions == 1 && all >= 8);
  }

  /** Each value with its count, the most common first, and among equals the earliest. */
  static <T> Map<T, Integer> of(Stream<T> values) {
    Map<T, Integer> counts = new LinkedHashMap<>();
    values.forEach(value -> counts.merge(value, 1, Integer::sum));
    Map<T, Integer> sorted = new LinkedHashMap<>();
    counts.entrySet().stream()
        .sorted(Map.Entry.<T, Integer>comparingByValue().reversed())
        .forEach(entry -> sorted.put(entry.getKey(), entry.getValue()));
    return sorted;
  }

  static <T> Optional<T> commonest(Stream<T> values) {
    return of(values).keySet().stream().findFirst();
  }

  static <K, T> Map<K, List<T>> grouped(Collection<T> all, Function<T, K> by) {
    return all.stream().collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()));
  }

  static BitSet where(BitSet rows, IntPredicate test) {
    BitSet found = new BitSet();
    rows.stream().filter(test).forEach(found::set);
    return found;
  }

  /** The numbers below the count that pass. */
  static BitSet where(int count, IntPredicate test) {
    BitSet found = new BitSet();
    IntStream.range(0, count).filter(test).forEach(found::set);
    return found;
  }

  static BitSet both(BitSet one, BitSet other) {
    BitSet found = (BitSet) one.clone();
    found.and(other);
    return found;
  }

  static BitSet without(BitSet one, BitSet other) {
    BitSet found = (BitSet) one.clone();
    found.andNot(other);
    return found;
  }

  static String items(long count) {
    return text(count, "item");
  }

  static String text(long count, String noun) {
    return NumberText.number((double) count) + " " + (count == 1 ? noun : Words.plural(noun));
  }
}
