package dev.leanindex.init;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A way to sort an entity's items into a few classes that a rule can name.
 *
 * @param values what the field is in each class but the last, which has all other items; none if
 *     the two classes are present and absent
 * @param cost in bits: how unlikely it is beforehand that a rule tests this
 */
record Factor(Column column, List<Object> values, List<BitSet> classes, double cost) {
  /** A factor that costs no more than this is a usual reason to leave an index. */
  static final double USUAL = 3;

  /** The cost of a field that the index is named after, as unassigned is after assigneeId. */
  static final double NAMED = 0.5;

  /** A test that holds for some classes of a factor. */
  record Test(Factor factor, BitSet chosen) {
    BitSet rows() {
      BitSet rows = new BitSet();
      chosen.stream().forEach(one -> rows.or(factor.classes.get(one)));
      return rows;
    }

    Test negated() {
      BitSet others = (BitSet) chosen.clone();
      others.flip(0, factor.classes.size());
      return new Test(factor, others);
    }

    private List<Object> values(boolean within) {
      return IntStream.range(0, factor.values.size())
          .filter(one -> chosen.get(one) == within)
          .mapToObj(factor.values::get)
          .toList();
    }

    /** As a rule spells it. */
    Object spelling() {
      if (factor.values.isEmpty()) {
        return Map.of("present", chosen.get(0));
      }
      List<Object> in = values(true);
      List<Object> out = values(false);
      int last = factor.values.size();
      boolean byExclusion =
          factor.classes.get(last).isEmpty()
              ? in.size() > out.size() && !out.isEmpty()
              : chosen.get(last);
      if (byExclusion) {
        return Map.of("noneOf", out);
      }
      return in.size() == 1 ? in.get(0) : Map.of("oneOf", in);
    }

    /** A name for the items that pass. */
    String adjective() {
      String field = Words.capital(factor.column.name());
      if (factor.values.isEmpty()) {
        return (chosen.get(0) ? "with" : "without") + field;
      }
      List<Object> in = values(true);
      if (factor.values.get(0) instanceof String) {
        return in.isEmpty() ? "without" + field : in.get(0).toString();
      }
      boolean yes = factor.values.get(0) instanceof Boolean ? in.contains(true) : in.isEmpty();
      return yes ? field : "not" + field;
    }
  }

  /** {@code surprise} is the cost of a field whose name says nothing. */
  static List<Factor> of(Column column, BitSet all, double surprise) {
    List<Factor> factors = new ArrayList<>();
    List<String> words = FieldTypes.choices(column, true);
    if (!words.isEmpty()) {
      double cost = Vocabulary.namesState(column.title()) ? 1 : surprise;
      factors.add(byValue(column, all, List.copyOf(words), cost + words.size() / 6.0));
    } else if (column.type() == AttributeValue.Type.BOOL) {
      factors.add(byValue(column, all, List.of(true, false), 2));
    } else if (column.type() == AttributeValue.Type.N && column.texts().contains("0")) {
      factors.add(byValue(column, all, List.of(BigDecimal.ZERO), surprise));
    }
    BitSet absent = Counts.without(all, column.present());
    if (!absent.isEmpty() && !column.present().isEmpty()) {
      double cost = Vocabulary.namesEnd(column.title()) ? USUAL : surprise;
      factors.add(new Factor(column, List.of(), List.of(column.present(), absent), cost));
    }
    return factors;
  }

  Factor costing(double bits) {
    return new Factor(column, values, classes, bits);
  }

  private static Factor byValue(Column column, BitSet all, List<Object> values, double cost) {
    List<BitSet> classes = new ArrayList<>();
    BitSet others = (BitSet) all.clone();
    for (Object value : values) {
      BitSet rows = Counts.where(all, row -> column.text(row).equalsIgnoreCase(value.toString()));
      classes.add(rows);
      others.andNot(rows);
    }
    classes.add(others);
    return new Factor(column, values, classes, cost);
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
