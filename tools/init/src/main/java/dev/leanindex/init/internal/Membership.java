package dev.leanindex.init.internal;

import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What the sample says of who belongs in an index.
 *
 * @param missing the rows that belong by the rule, and are not there
 * @param stale those that are there, and do not belong
 * @param doubt why the rule is not to be trusted, or empty
 * @param rival a less likely rule, by which nothing is missing
 */
record Membership(
    SparseRule rule, BitSet missing, BitSet stale, String doubt, Optional<SparseRule> rival) {
  /** In a sample that is not the whole table, fewer items than this prove nothing. */
  private static final int ENOUGH = 5;

  /**
   * @param partition the first of the keys that is derived
   * @param rows those that have what the keys are made of
   */
  static Membership judge(
      EntityDraft entity,
      GlobalIndex index,
      List<Template> keys,
      Template partition,
      BitSet rows,
      BitSet members) {
    List<Factor> factors = factors(entity, index, partition);
    SparseRule rule = SparseRule.find(factors, rows, members);
    Optional<Factor.Test> named = namedBy(partition, factors);
    if (named.isPresent() && rule.tests().isEmpty()) {
      rule = SparseRule.of(List.of(named.get()), rows, members);
    }
    BitSet missing = Counts.without(rule.rows(), members);
    BitSet stale = Counts.without(members, rule.rows());
    int fair = Counts.where(rule.rows(), row -> !entity.rows().get(row).viaIndex()).cardinality();
    int absent = Counts.where(missing, row -> !entity.rows().get(row).viaIndex()).cardinality();
    boolean dense = rule.tests().isEmpty();
    boolean vouched =
        named.isPresent() && rule.tests().equals(List.of(named.get())) && absent * 2 <= fair;

    String doubt = "";
    if (!entity.isWhole() && (dense ? fair : members.cardinality()) < ENOUGH) {
      doubt = "the sample has too few of them to be sure";
    } else if (!Counts.few(stale.cardinality(), members.cardinality())
        || !(vouched || (Counts.few(absent, fair) && rule.isClear(rows, members)))
        || (!vouched && mayBeChance(rule, rows, members))
        || (dense && isMarker(entity, partition) && mayRecord(partition, absent, fair))) {
      doubt = "no field tells which items belong";
    } else {
      BitSet right = Counts.both(rule.rows(), members);
      BitSet outside = Counts.without(Counts.without(rows, rule.rows()), members);
      BitSet wrong =
          Counts.where(right, row -> keys.stream().anyMatch(key -> key.exceptions().get(row)));
      Optional<String> twin = vouched ? Optional.empty() : twinTest(rule, factors, rows);
      Reasons reasons = new Reasons(entity, candidates(entity, index));
      doubt =
          reasons
              .setApart(missing, right)
              .or(() -> reasons.setApart(wrong, Counts.without(right, wrong)))
              .or(() -> reasons.setApart(stale, outside))
              .or(() -> reasons.onePerPartition(missing, right))
              .or(() -> reasons.secondForm(index, keys))
              .or(() -> twin)
              .orElse("");
    }
    return new Membership(rule, missing, stale, doubt, rule.exactRival(factors, rows, members));
  }

  /**
   * The rule, held to the states that the sample has, and to a choice that the keys spell out. The
   * application may keep a rare one, such as deleted, out of any index.
   */
  SparseRule guardedRule(EntityDraft entity, GlobalIndex index, List<Template> keys) {
    if (rule.any() || entity.membersOf(index).cardinality() < ENOUGH) {
      return rule;
    }
    List<String> said =
        keys.stream()
            .flatMap(key -> key.words().stream())
            .filter(word -> !Vocabulary.isLabel(word))
            .toList();
    List<Factor.Test> tests = new ArrayList<>(rule.tests());
    for (Factor factor : factors(entity, index, keys.get(0))) {
      Column column = factor.column();
      int words = factor.values().size() - 1;
      boolean spelt = words == 1 && said.containsAll(Words.of(factor.values().get(0).toString()));
      if (factor.hasWords()
          && (spelt || Vocabulary.namesState(column.title()))
          && tests.stream().noneMatch(test -> test.isOf(column))) {
        // An item without the field stays, unless the keys are made of it.
        boolean needed = keys.stream().anyMatch(key -> key.columns().contains(column));
        BitSet seen = new BitSet();
        seen.set(0, needed ? words : words + 1);
        tests.add(new Factor.Test(factor, seen));
      }
    }
    return new SparseRule(tests, false, rule.rows(), rule.bits());
  }

  /** A field such as deleted that no item has set yet, and that may take one out of the index. */
  static Optional<Column> untried(EntityDraft entity, GlobalIndex index) {
    return candidates(entity, index).stream()
        .filter(column -> Vocabulary.namesLifecycle(column.title()))
        .filter(column -> column.present().isEmpty() || isSameFlag(column, entity.all()))
        .findFirst();
  }

  private static boolean isSameFlag(Column column, BitSet rows) {
    return column.type() == AttributeValue.Type.BOOL
        && rows.stream().mapToObj(row -> column.text(row).equals("true")).distinct().count() == 1;
  }

  private static List<Factor> factors(EntityDraft entity, GlobalIndex index, Template partition) {
    List<Column> columns = candidates(entity, index);
    double surprise = Factor.USUAL + Math.log(columns.size() + 1.0) / Math.log(2);
    String names =
        Words.lower(index.name() + index.key() + partition.literals())
            .replace(Words.lower(entity.columns().noun()), "");
    List<Factor> factors = new ArrayList<>();
    for (Column column : columns) {
      // Another index's key is more likely to follow from the same cause than to be it.
      boolean key = entity.table().isIndexKey(column.title());
      boolean named =
          !key
              && Words.of(column.name()).stream()
                  .filter(word -> word.length() > 3)
                  .anyMatch(word -> names.contains(word.substring(0, Math.min(6, word.length()))));
      Factor.of(column, entity.all(), key ? surprise + 2 : surprise)
          .forEach(factor -> factors.add(named ? factor.costing(Factor.NAMED) : factor));
    }
    return factors;
  }

  private static List<Column> candidates(EntityDraft entity, GlobalIndex index) {
    return entity.sourcesFor("").stream()
        .filter(
            column ->
                column.isStored()
                    ? !index.key().contains(column.title())
                    : entity.isInTableKey(column))
        .toList();
  }

  /** Another flag or choice that is as likely as a tested one, and so far has always agreed. */
  private static Optional<String> twinTest(SparseRule rule, List<Factor> factors, BitSet rows) {
    for (Factor.Test test : rule.tests()) {
      Factor own = test.factor();
      BitSet passing = Counts.both(test.rows(), rows);
      for (Factor other : factors) {
        if (own.testsValue()
            && other.testsValue()
            && !other.column().equals(own.column())
            && other.cost() < own.cost() + 1
            && other
                .fit(rows, passing, 0.5)
                .filter(one -> Counts.both(one.rows(), rows).equals(passing))
                .isPresent()) {
          return Optional.of(
              "%s and %s tell equally well which items belong"
                  .formatted(own.column().name(), other.column().name()));
        }
      }
    }
    return Optional.empty();
  }

  /** The test that a constant such as OPEN spells out. */
  private static Optional<Factor.Test> namedBy(Template partition, List<Factor> factors) {
    for (Factor factor : factors) {
      List<Object> values = factor.values();
      BitSet chosen =
          Counts.where(
              values.size(), i -> values.get(i) instanceof String word && partition.says(word));
      if (chosen.cardinality() == 1 && Vocabulary.namesState(factor.column().title())) {
        return Optional.of(new Factor.Test(factor, chosen));
      }
    }
    return Optional.empty();
  }

  /** A constant such as FEATURED, which may be the only record that an item was chosen. */
  private static boolean isMarker(EntityDraft entity, Template partition) {
    return partition.columns().isEmpty()
        && partition.words().stream().anyMatch(word -> !Vocabulary.isLabel(word))
        && !Words.singular(String.join("", partition.words()))
            .equalsIgnoreCase(entity.columns().noun());
  }

  /** Where all but a few are in the index, those may have lost their keys, and none be stale. */
  private static boolean mayBeChance(SparseRule rule, BitSet rows, BitSet members) {
    BitSet failing = Counts.without(rows, rule.rows());
    return Counts.few(Counts.without(rows, members).cardinality(), rows.cardinality())
        && Counts.both(failing, members).cardinality() * 5 > failing.cardinality();
  }

  /**
   * Whether the exceptions may be what a marker records: BANNED for ACTIVE, or no longer QUEUED.
   */
  private static boolean mayRecord(Template marker, int absent, int all) {
    return !marker.exceptions().isEmpty()
        || absent * 20 > (marker.words().stream().anyMatch(Vocabulary::isState) ? 0 : all);
  }

  boolean isClear() {
    return doubt.isEmpty();
  }

  boolean isSparse() {
    return !rule.tests().isEmpty();
  }
}
