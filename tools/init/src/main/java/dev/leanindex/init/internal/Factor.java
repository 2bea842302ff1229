package dev.leanindex.init.internal;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A way to sort an entity's items into a few classes that a rule can name.
 *
 * @param values the test of each class, as a rule spells it
 * @param cost in bits: how unlikely it is beforehand that a rule tests this
 */
record Factor(Column column, List<Object> values, List<BitSet> classes, double cost) {
  /** A factor that costs no more than this is a usual reason to leave an index. */
  static final double USUAL = 3;

  /** The cost of a field that the index is named after, as unassigned is after assigneeId. */
  static final double NAMED = 0.5;

  private static final Object PRESENT = Map.of("present", true);
  private static final Object ABSENT = Map.of("present", false);

  /** A test that holds for some classes of a factor. */
  record Test(Factor factor, BitSet chosen) {
    BitSet rows() {
      BitSet rows = new BitSet();
      chosen.stream().forEach(one -> rows.or(factor.classes.get(one)));
      return rows;
    }

    boolean isOf(Column column) {
      return factor.column.equals(column);
    }

    Test negated() {
      List<BitSet> classes = factor.classes;
      return new Test(
          factor, Counts.where(classes.size(), i -> !chosen.get(i) && !classes.get(i).isEmpty()));
    }

    private List<Object> values() {
      return chosen.stream().mapToObj(factor.values::get).toList();
    }

    /**
     * As a rule spells it, of which one must hold. They name what was seen in the index, and never
     * what was seen outside it, so that a new value is in no list.
     */
    List<Map<String, Object>> spellings() {
      List<Object> tests = new ArrayList<>(values());
      List<Object> words = tests.stream().filter(String.class::isInstance).toList();
      if (words.size() > 1) {
        tests.removeAll(words);
        tests.add(0, Map.of("oneOf", words));
      }
      // A flag that is not set is false, unless the sample tells the two apart.
      List<Object> unset = List.of(false, ABSENT);
      if (factor.values.containsAll(unset) && !Collections.disjoint(tests, unset)) {
        unset.stream()
            .filter(one -> factor.classes.get(factor.values.indexOf(one)).isEmpty())
            .forEach(tests::add);
      }
      return tests.stream().map(test -> Map.of(factor.column.name(), test)).toList();
    }

    /** A name for the items that pass. */
    String adjective() {
      String field = Words.capital(factor.column.name());
      Object first = values().get(0);
      if (first instanceof String) {
        List<Object> others = negated().values();
        boolean shorter =
            !others.isEmpty() && !others.contains(ABSENT) && others.size() < values().size();
        return (shorter ? others : values())
            .stream()
                .filter(String.class::isInstance)
                .map(Object::toString)
                .collect(Collectors.joining(" or ", shorter ? "not " : "", ""));
      }
      if (factor.hasWords() || !factor.testsValue()) {
        return (first.equals(PRESENT) ? "with" : "without") + field;
      }
      return List.of(false, 0, ABSENT).contains(first) ? "not" + field : field;
    }
  }

  /** {@code surprise} is the cost of a field whose name says nothing. */
  static List<Factor> of(Column column, BitSet all, double surprise) {
    List<Factor> factors = new ArrayList<>();
    List<String> words = FieldTypes.choices(column, true);
    boolean flag = column.type() == AttributeValue.Type.BOOL;
    if (!words.isEmpty()) {
      double cost = Vocabulary.namesState(column.title()) ? 1 : surprise;
      factors.add(byText(column, all, List.copyOf(words), cost + words.size() / 6.0));
    } else if (flag) {
      factors.add(byText(column, all, List.of(true, false), 2));
    } else if (column.type() == AttributeValue.Type.N
        && column.texts().contains("0")
        && !column.isSecret()) {
      List<Object> signs = List.of(Map.of("lt", 0), 0, Map.of("gt", 0));
      factors.add(
          by(column, all, signs, surprise, (text, i) -> new BigDecimal(text).signum() + 1 == i));
    }
    BitSet absent = Counts.without(all, column.present());
    // To be present is not enough where a value that the sample lacks may mean something else.
    boolean meant = flag || (!words.isEmpty() && Vocabulary.namesChoice(column.title()));
    if (!meant && !absent.isEmpty() && !column.present().isEmpty()) {
      double cost = Vocabulary.namesEnd(column.title()) ? USUAL : surprise;
      factors.add(
          new Factor(column, List.of(PRESENT, ABSENT), List.of(column.present(), absent), cost));
    }
    return factors;
  }

  boolean testsValue() {
    return !values.contains(PRESENT);
  }

  boolean hasWords() {
    return values.get(0) instanceof String;
  }

  Factor costing(double bits) {
    return new Factor(column, values, classes, bits);
  }

  private static Factor byText(Column column, BitSet all, List<Object> values, double cost) {
    return by(
        column, all, values, cost, (text, i) -> text.equalsIgnoreCase(values.get(i).toString()));
  }

  /** A class for each of the values, and a last for the items without the field. */
  private static Factor by(
      Column column,
      BitSet all,
      List<Object> values,
      double cost,
      BiPredicate<String, Integer> has) {
    BitSet typed = Counts.where(all, row -> !column.text(row).isEmpty());
    List<BitSet> classes = new ArrayList<>();
    IntStream.range(0, values.size())
        .forEach(i -> classes.add(Counts.where(typed, row -> has.test(column.text(row), i))));
    classes.add(Counts.without(all, column.present()));
    return new Factor(
        column, Stream.concat(values.stream(), Stream.of(ABSENT)).toList(), classes, cost);
  }

  /**
   * The classes in which more than this share of the rows are wanted, unless that is all or none.
   */
  Optional<Test> fit(BitSet rows, BitSet wanted, double share) {
    BitSet chosen = new BitSet();
    boolean excludes = false;
    for (int i = 0; i < classes.size(); i++) {
      BitSet own = Counts.both(classes.get(i), rows);
      chosen.set(i, Counts.both(own, wanted).cardinality() > own.cardinality() * share);
      excludes |= !chosen.get(i) && !own.isEmpty();
    }
    return excludes && !chosen.isEmpty() ? Optional.of(new Test(this, chosen)) : Optional.empty();
  }
}
