package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which of an entity's items belong in an index. With no test, all do.
 *
 * @param any whether one test is enough
 * @param rows those that pass
 * @param bits what it takes to write down the rule and its exceptions. The shortest account wins,
 *     so a test is added only if it explains more than chance would.
 */
record SparseRule(List<Factor.Test> tests, boolean any, BitSet rows, double bits) {
  private static final int MOST_TESTS = 3;
  private static final int KEPT = 8;
  private static final double FURTHER_TEST_BITS = 3;

  /** The rule that best tells the members among these rows. It may still tell them badly. */
  static SparseRule find(List<Factor> factors, BitSet rows, BitSet members) {
    SparseRule best = conjunction(factors, rows, members);
    SparseRule opposite = conjunction(factors, rows, Counts.without(rows, members));
    if (opposite.tests.size() < 2 || best.rows.equals(members) || opposite.bits + 1 >= best.bits) {
      return best;
    }
    List<Factor.Test> tests = opposite.tests.stream().map(Factor.Test::negated).toList();
    return new SparseRule(tests, true, Counts.without(rows, opposite.rows), opposite.bits);
  }

  private static SparseRule conjunction(List<Factor> factors, BitSet rows, BitSet wanted) {
    SparseRule best = of(List.of(), rows, wanted);
    List<SparseRule> promising = List.of(best);
    for (int count = 1; count <= MOST_TESTS; count++) {
      List<SparseRule> longer = new ArrayList<>();
      for (SparseRule rule : promising) {
        for (Factor factor : factors) {
          rule.narrowedBy(factor, wanted).forEach(tests -> longer.add(of(tests, rows, wanted)));
        }
      }
      longer.sort(Comparator.comparingDouble(SparseRule::bits));
      promising = longer.subList(0, Math.min(KEPT, longer.size()));
      for (SparseRule rule : longer) {
        best = rule.isBetterThan(best, wanted) ? rule : best;
      }
    }
    return best;
  }

  /**
   * A rule without exceptions needs no repair, so it also wins if it is no longer, or adds a likely
   * reason: the one cancelled order that is not in the index is no defect.
   */
  private boolean isBetterThan(SparseRule other, BitSet wanted) {
    boolean exact = rows.equals(wanted);
    if (exact == other.rows.equals(wanted)) {
      return bits < other.bits;
    }
    double likely = other.tests.isEmpty() ? Factor.USUAL : Factor.NAMED;
    boolean excuses =
        tests.size() <= other.tests.size()
            || (tests.size() == other.tests.size() + 1
                && tests.stream()
                    .allMatch(
                        test -> other.tests.contains(test) || test.factor().cost() <= likely));
    return exact && (excuses || bits < other.bits);
  }

  /** A longer rule that has no exceptions, though that may be chance. */
  Optional<SparseRule> exactRival(List<Factor> factors, BitSet all, BitSet wanted) {
    return factors.stream()
        .flatMap(factor -> narrowedBy(factor, wanted))
        .map(longer -> of(longer, all, wanted))
        .filter(rule -> !any && rule.rows.equals(wanted))
        .min(Comparator.comparingDouble(SparseRule::bits));
  }

  /** A low share keeps the classes that a further test may sort out. */
  private Stream<List<Factor.Test>> narrowedBy(Factor factor, BitSet wanted) {
    if (tests.stream().anyMatch(test -> test.isOf(factor.column()))) {
      return Stream.of();
    }
    double usual = (double) Counts.both(rows, wanted).cardinality() / rows.cardinality();
    return Stream.of(0.5, usual / 3)
        .flatMap(share -> factor.fit(rows, wanted, share).stream())
        .distinct()
        .map(test -> Stream.concat(tests.stream(), Stream.of(test)).toList());
  }

  static SparseRule of(List<Factor.Test> tests, BitSet all, BitSet wanted) {
    BitSet passing = (BitSet) all.clone();
    double bits = FURTHER_TEST_BITS * Math.max(0, tests.size() - 1);
    for (Factor.Test test : tests) {
      passing.and(test.rows());
      bits += test.factor().cost();
    }
    bits += bitsToPick(Counts.without(passing, wanted).cardinality(), passing.cardinality());
    BitSet failing = Counts.without(all, passing);
    bits += bitsToPick(Counts.both(failing, wanted).cardinality(), failing.cardinality());
    return new SparseRule(tests, false, passing, bits);
  }

  private static double bitsToPick(int some, int all) {
    double bits = 0;
    for (int i = 1; i <= Math.min(some, all - some); i++) {
      bits += Math.log((all - i + 1.0) / i) / Math.log(2);
    }
    return bits;
  }

  /** Whether each class that a test decides on is in or out with few exceptions. */
  boolean isClear(BitSet all, BitSet members) {
    for (Factor.Test test : tests) {
      BitSet decided = (BitSet) all.clone();
      tests.stream()
          .filter(other -> !other.equals(test))
          .forEach(other -> decided.and((any ? other.negated() : other).rows()));
      for (int i = 0; i < test.factor().classes().size(); i++) {
        BitSet own = Counts.both(test.factor().classes().get(i), decided);
        int in = Counts.both(own, members).cardinality();
        if (!Counts.few(test.chosen().get(i) ? own.cardinality() - in : in, own.cardinality())) {
          return false;
        }
      }
    }
    return true;
  }

  /** Its {@code when}. */
  Map<String, Object> spelling() {
    if (any) {
      return Map.of("anyOf", tests.stream().flatMap(test -> test.spellings().stream()).toList());
    }
    Map<String, Object> all = new LinkedHashMap<>();
    for (Factor.Test test : tests) {
      List<Map<String, Object>> ways = new ArrayList<>();
      for (Map<String, Object> spelling : test.spellings()) {
        ways.add(new LinkedHashMap<>(spelling));
      }
      if (ways.size() == 1) {
        all.putAll(ways.get(0));
      } else {
        // A rule has only one anyOf, so an earlier one goes within each way.
        Object earlier = all.put("anyOf", ways);
        if (earlier != null) {
          ways.forEach(way -> way.put("anyOf", earlier));
        }
      }
    }
    return all;
  }
}
