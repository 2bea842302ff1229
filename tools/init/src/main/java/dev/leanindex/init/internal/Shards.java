package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The numbers over which a partition is spread. Taking a value for one would lose it, so they must
 * fill a range, mean nothing by their label, and follow from no field.
 *
 * @param slot its column has the number of each row that is in the range
 */
record Shards(int first, int last, Template.Slot slot) {
  private static final int MOST = 256;

  /** What it costs to call a number a defect, against a wider range for all the others. */
  private static final double STRAY_BITS = 12;

  /** With so many items for each shard, the highest is missed in one sample of a hundred. */
  private static final int ENOUGH_EACH = 5;

  /**
   * @param digits gives the number as each row's key spells it
   * @param label the word before it, or empty; null if it is the whole key
   */
  static Optional<Shards> find(
      EntityDraft entity,
      String attribute,
      BitSet rows,
      IntFunction<String> digits,
      @Nullable String label) {
    BitSet small = Counts.where(rows, row -> digits.apply(row).matches("\\d{1,3}"));
    int[] numbers = new int[entity.rows().size()];
    small.stream().forEach(row -> numbers[row] = Integer.parseInt(digits.apply(row)));
    int[] sorted = small.stream().map(row -> numbers[row]).sorted().toArray();
    if (sorted.length == 0 || sorted[0] > 1) {
      return Optional.empty();
    }
    int first = sorted[0];
    int last = last(sorted);
    int count = last - first + 1;
    BitSet within = Counts.where(small, row -> numbers[row] <= last);
    boolean round = Integer.bitCount(count) == 1 || count % 5 == 0;
    if (count < 2
        || count > MOST
        || within.cardinality() < count * (round ? 2 : ENOUGH_EACH)
        || !isEven(within, numbers, count)
        || announcesValue(entity, attribute, label, first)
        || entity.sourcesFor(attribute).stream()
            .filter(column -> !Vocabulary.namesIdentity(column.title()))
            .flatMap(column -> orders(column, within))
            .anyMatch(order -> follows(within, order, numbers, count))) {
      return Optional.empty();
    }
    AttributeValue.Type type = entity.table().typeOf(attribute);
    List<@Nullable AttributeValue> values = new ArrayList<>();
    for (int row = 0; row < numbers.length; row++) {
      values.add(within.get(row) ? Attributes.ofText(Integer.toString(numbers[row]), type) : null);
    }
    int width = within.stream().mapToObj(digits).mapToInt(String::length).min().orElseThrow();
    Spelling spelling = width > 1 ? Spelling.padded(type, width).get(0) : Spelling.AS_STORED;
    Column column = new Column("#shard", null, "", values, type);
    return Optional.of(new Shards(first, last, new Template.Slot(column, spelling, false)));
  }

  /** The end of the range that gives the shortest account of the numbers. */
  private static int last(int[] sorted) {
    return IntStream.range(0, sorted.length)
        .boxed()
        .min(
            Comparator.comparingDouble(
                at ->
                    (at + 1) * Math.log(sorted[at] - sorted[0] + 1.0) / Math.log(2)
                        + (sorted.length - at - 1) * STRAY_BITS))
        .map(at -> sorted[at])
        .orElseThrow();
  }

  /** No number is far commoner than chance makes one. */
  private static boolean isEven(BitSet rows, int[] numbers, int count) {
    double expected = (double) rows.cardinality() / count;
    return Counts.of(rows.stream().mapToObj(row -> numbers[row])).values().stream()
        .allMatch(seen -> seen <= expected * 1.25 + 4 * Math.sqrt(expected));
  }

  /**
   * As LEVEL and P do, and STORE unless the items are stores. In an attribute with a meaning, such
   * as roomId, a number is a value unless a word says otherwise.
   */
  private static boolean announcesValue(
      EntityDraft entity, String attribute, @Nullable String label, int first) {
    if (Vocabulary.namesShard(attribute + " " + label)) {
      return false;
    }
    if (label == null) {
      return first > 0 || !Vocabulary.namesKey(attribute);
    }
    if (!Vocabulary.namesKey(attribute)) {
      return entity.stateWith(label).isEmpty() && !Vocabulary.isState(Words.lower(label));
    }
    boolean list =
        !Vocabulary.stem(label).equals(Words.joined(label))
            || Vocabulary.isMarker(label)
            || label.matches("(?i)s|feed|timeline|log")
            || label.equalsIgnoreCase(entity.columns().noun());
    return !list
        && (label.length() == 1
            || entity.naming().isLabel(label)
            || Vocabulary.isLabel(label)
            || Vocabulary.namesIdentity(label));
  }

  /** The ways in which a field sorts the rows: by its value, and a time by its hour and so on. */
  private static Stream<Comparator<Integer>> orders(Column column, BitSet rows) {
    int any = Counts.both(rows, column.present()).nextSetBit(0);
    if (any < 0) {
      return Stream.of();
    }
    Comparator<Integer> plain =
        column.type() == AttributeValue.Type.N
            ? Comparator.comparing(
                row -> new BigDecimal(column.text(row).isEmpty() ? "0" : column.text(row)))
            : Comparator.comparing(column::text);
    Stream<Comparator<Integer>> calendar =
        Spelling.suiting(column.value(any)).stream()
            .filter(spelling -> spelling.time(column, any).isPresent())
            .limit(1)
            .flatMap(
                spelling ->
                    Stream.of(
                            ChronoField.HOUR_OF_DAY,
                            ChronoField.DAY_OF_WEEK,
                            ChronoField.DAY_OF_MONTH,
                            ChronoField.MONTH_OF_YEAR)
                        .map(unit -> by(spelling, column, unit)));
    return Stream.concat(Stream.of(plain), calendar);
  }

  private static Comparator<Integer> by(Spelling spelling, Column column, ChronoField unit) {
    return Comparator.comparing(
        row ->
            spelling
                .time(column, row)
                .map(time -> time.atZone(ZoneOffset.UTC).get(unit))
                .orElse(0));
  }

  /** Whether neighbours in that order have the same number far more often than by chance. */
  private static boolean follows(BitSet rows, Comparator<Integer> order, int[] numbers, int count) {
    List<Integer> sorted = rows.stream().limit(count * 20L + 100).boxed().sorted(order).toList();
    long changes =
        IntStream.range(1, sorted.size())
            .filter(i -> numbers[sorted.get(i)] != numbers[sorted.get(i - 1)])
            .count();
    return changes < count || changes * 3.0 < sorted.size() * (1 - 1.0 / count);
  }

  void writeTo(Yaml index) {
    int items = slot.column().present().cardinality();
    if (items < (last - first + 1) * ENOUGH_EACH) {
      index.decide(
          "So few items may not show every shard. Give the range that the code reads, since repair moves the items of any other.");
    }
    Object range =
        first == 0
            ? BigDecimal.valueOf(last + 1L)
            : List.of(BigDecimal.valueOf(first), BigDecimal.valueOf(last));
    index.put("shards", range, "seen in " + Counts.items(items));
  }
}
