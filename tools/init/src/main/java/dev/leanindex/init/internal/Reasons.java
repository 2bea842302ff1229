package dev.leanindex.init.internal;

import dev.leanindex.indexes.schema.GlobalIndex;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Looks for a sign that the exceptions to a guess are so by design. A repair would then damage
 * them.
 *
 * @param columns the fields that may be the reason
 */
record Reasons(EntityDraft entity, List<Column> columns) {
  /** With fewer, a bound is too often chance. */
  private static final int ENOUGH_FOR_A_BOUND = 5;

  /** Among a handful of items, some flag will set any one of them apart. */
  private static final int PAIRS_FOR_A_FLAG = 10;

  /** Something that is true of an item, at a field or at a path within it. */
  private record Trait(String field, List<String> path, Object what) {}

  /** What sets the exceptions apart from all the rest. */
  Optional<String> setApart(BitSet exceptions, BitSet rest) {
    if (exceptions.isEmpty() || rest.isEmpty()) {
      return Optional.empty();
    }
    return columns.stream()
        .filter(column -> divides(column, exceptions, rest))
        .map(Column::name)
        .findFirst()
        .or(() -> sharedTrait(exceptions, rest))
        .map(field -> "the exceptions may depend on " + field);
  }

  private static boolean divides(Column column, BitSet exceptions, BitSet rest) {
    List<String> theirs = exceptions.stream().mapToObj(column::text).toList();
    List<String> others = rest.stream().mapToObj(column::text).toList();
    boolean flag =
        column.type() == AttributeValue.Type.BOOL
            && (long) theirs.size() * others.size() >= PAIRS_FOR_A_FLAG;
    if (flag || Vocabulary.namesState(column.title())) {
      return Collections.disjoint(Set.copyOf(theirs), others);
    }
    if (theirs.contains("") || others.contains("")) {
      return Vocabulary.namesLifecycle(column.title())
          && !theirs.contains("")
          && !column.present().intersects(rest);
    }
    boolean number = column.type() == AttributeValue.Type.N;
    Comparator<String> order =
        number ? Comparator.comparing(BigDecimal::new) : Comparator.naturalOrder();
    // The oldest items are what a missing backfill leaves, so of times only a deadline counts.
    boolean bounds =
        FieldTypes.holdsTimes(column)
            ? Vocabulary.namesDeadline(column.title()) && theirs.size() > 1
            : number && theirs.size() >= ENOUGH_FOR_A_BOUND;
    return bounds && (isBelow(theirs, others, order) || isBelow(others, theirs, order));
  }

  private static boolean isBelow(List<String> low, List<String> high, Comparator<String> order) {
    return order.compare(Collections.max(low, order), Collections.min(high, order)) < 0;
  }

  /** Most will do, since a real defect may be among them. */
  private Optional<String> sharedTrait(BitSet exceptions, BitSet rest) {
    Map<Trait, Integer> shared =
        Counts.of(exceptions.stream().boxed().flatMap(row -> traits(row).stream().distinct()));
    int all = exceptions.cardinality();
    shared.values().removeIf(count -> count < (all > 2 ? 3 : 2) || count * 2 <= all);
    rest.stream()
        .takeWhile(row -> !shared.isEmpty())
        .forEach(row -> traits(row).forEach(shared::remove));
    return shared.keySet().stream().map(Trait::field).findFirst();
  }

  private List<Trait> traits(int row) {
    Map<String, AttributeValue> item = entity.rows().get(row).item();
    List<Column> stored = columns.stream().filter(Column::isStored).toList();
    List<Trait> traits = new ArrayList<>();
    for (Column column : stored) {
      AttributeValue value = item.get(column.title());
      if (value != null) {
        describe(column.name(), List.of(), value, traits);
      } else if (!entity.table().isIndexKey(column.title())) {
        traits.add(new Trait(column.name(), List.of(), "absent"));
      }
    }
    // As when booked has reached capacity.
    Counts.grouped(stored, column -> column.text(row))
        .forEach(
            (text, equal) -> {
              for (int i = 1; i < equal.size() && !text.isEmpty(); i++) {
                traits.add(new Trait(equal.get(0).name(), List.of(), equal.get(i)));
              }
            });
    return traits;
  }

  private static void describe(
      String field, List<String> path, AttributeValue value, List<Trait> traits) {
    Stream.of(List.of(value, value.type()), value.l(), value.ss(), value.ns())
        .flatMap(List::stream)
        .forEach(what -> traits.add(new Trait(field, path, what)));
    value
        .m()
        .forEach(
            (name, member) ->
                describe(
                    field, Stream.concat(path.stream(), Stream.of(name)).toList(), member, traits));
  }

  /** As where only the latest version of a document is listed. */
  Optional<String> onePerPartition(BitSet missing, BitSet members) {
    Column key = entity.columns().storedAs(entity.table().key().get(0));
    Set<String> partitions = new HashSet<>();
    boolean single =
        missing.cardinality() > 1
            && members.stream().mapToObj(key::text).allMatch(partitions::add)
            && isMost(Counts.where(missing, row -> partitions.contains(key.text(row))), missing);
    return Optional.of("no partition has more than one item here").filter(doubt -> single);
  }

  /** Whether the keys that differ from their template follow another. */
  Optional<String> secondForm(GlobalIndex index, List<Template> keys) {
    BitSet members = entity.membersOf(index);
    return IntStream.range(0, keys.size())
        .filter(
            i -> hasSecondForm(entity.columns().storedAs(index.key().get(i)), keys.get(i), members))
        .mapToObj(i -> index.key().get(i) + " has a second form")
        .findFirst();
  }

  private static boolean hasSecondForm(Column key, Template template, BitSet members) {
    BitSet differing = Counts.both(template.exceptions(), members);
    BitSet lacking =
        Counts.where(
            differing,
            row ->
                template.slots().stream()
                    .anyMatch(one -> !one.home() && one.column().text(row).isEmpty()));
    // As USER#none stands for no assignee.
    Map<String, Integer> standIns = Counts.of(lacking.stream().mapToObj(key::text));
    Counts.without(members, differing).stream().mapToObj(key::text).forEach(standIns::remove);
    BitSet others = Counts.without(differing, lacking);
    BitSet current = Counts.where(others, row -> holdsValues(template, key.text(row), row));
    return standIns.values().stream().anyMatch(count -> count > 1)
        || (key.type() == AttributeValue.Type.S && isMost(current, others));
  }

  /** An outdated key has other values. TEAM#7 for USER#7, or Hobbit for The Hobbit, has not. */
  private static boolean holdsValues(Template template, String key, int row) {
    String last = key.substring(key.lastIndexOf('#') + 1);
    List<String> values =
        template.slots().stream().filter(one -> !one.home()).map(one -> one.spell(row)).toList();
    return !values.isEmpty()
        && values.stream().allMatch(value -> key.contains(value) || value.endsWith(" " + last));
  }

  private static boolean isMost(BitSet some, BitSet all) {
    return some.cardinality() > 1 && some.cardinality() * 2 >= all.cardinality();
  }
}
