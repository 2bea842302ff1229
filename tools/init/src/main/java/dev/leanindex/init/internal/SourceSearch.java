package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the field with which the rest of some keys begins. */
record SourceSearch(Naming naming, TableLayout table, boolean tableKey, char separator) {
  /** A value this long does not equal another by chance. */
  private static final int TELLING_LENGTH = 8;

  /** The rows in which a slot's text comes next. */
  record Match(Template.Slot slot, BitSet rows, int length) {}

  boolean endsAt(String rest, int length) {
    return rest.length() == length
        || rest.charAt(length) == separator
        || "#|:".indexOf(rest.charAt(length)) >= 0;
  }

  /** {@code label} is the word before this place, or empty. */
  Optional<Match> find(List<Column> sources, BitSet rows, IntFunction<String> rest, String label) {
    return sources.stream()
        .filter(
            column -> Counts.both(column.present(), rows).cardinality() * 2 > rows.cardinality())
        .flatMap(column -> slots(column, rows, rest))
        .flatMap(slot -> match(slot, rows, rest).stream())
        .filter(match -> isConvincing(match, rows, label))
        .filter(match -> !hasReasons(match, sources, Counts.without(rows, match.rows), rest))
        .min(
            Comparator.comparingInt((Match match) -> -match.rows.cardinality())
                .thenComparingInt(match -> -match.length)
                .thenComparing(match -> !isAnnounced(match.slot.column(), label))
                .thenComparing(match -> table.isIndexKey(match.slot.column().title()))
                .thenComparing(
                    match -> match.slot.column().name().matches("(updated|modified|last).*")));
  }

  private Stream<Template.Slot> slots(Column column, BitSet rows, IntFunction<String> rest) {
    List<Template.Slot> slots = new ArrayList<>();
    slots.add(Template.Slot.of(column, Template.Spelling.AS_STORED, 0));
    int first = Counts.both(column.present(), rows).nextSetBit(0);
    if (KeyText.startsWithTime(column.text(first))) {
      slots.add(Template.Slot.of(column, Template.Spelling.TIME, 0));
    }
    if (column.text(first).matches("\\d+")) {
      int width =
          Counts.commonest(rows.stream().mapToObj(row -> digits(rest.apply(row)))).orElse(0);
      if (width > 1 && width <= 38) {
        slots.add(Template.Slot.of(column, Template.Spelling.PADDED, width));
      }
    } else if (!tableKey && digits(rest.apply(first)) == 1) {
      ranked(column, rows, rest).ifPresent(slots::add);
    }
    return slots.stream();
  }

  private static int digits(String text) {
    return (int) text.chars().takeWhile(c -> c >= '0' && c <= '9').count();
  }

  /** A choice, if each of its words goes with one digit, and those count up from 0. */
  private static Optional<Template.Slot> ranked(
      Column column, BitSet rows, IntFunction<String> rest) {
    List<String> words = FieldTypes.choices(column, false);
    List<String> ranks = new ArrayList<>();
    for (int rank = 0; rank < words.size(); rank++) {
      String digit = Integer.toString(rank);
      Counts.commonest(
              rows.stream().filter(row -> rest.apply(row).startsWith(digit)).mapToObj(column::text))
          .ifPresent(ranks::add);
    }
    return !words.isEmpty() && ranks.containsAll(words) && rows.cardinality() >= 3 * words.size()
        ? Optional.of(new Template.Slot(column, Template.Spelling.RANK, 1, ranks, false))
        : Optional.empty();
  }

  private Optional<Match> match(Template.Slot slot, BitSet rows, IntFunction<String> rest) {
    BitSet agreeing = new BitSet();
    int length = 0;
    int misses = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      String text = slot.spell(row);
      String key = rest.apply(row);
      if (!text.isEmpty() && key.startsWith(text) && endsAt(key, text.length())) {
        agreeing.set(row);
        length += text.length();
      } else if (++misses * 2 > rows.cardinality()) {
        return Optional.empty();
      }
    }
    return Optional.of(new Match(slot, agreeing, length));
  }

  private boolean isConvincing(Match match, BitSet rows, String label) {
    Column column = match.slot.column();
    int agreeing = match.rows.cardinality();
    boolean announced = isAnnounced(column, label);
    boolean state = Vocabulary.namesState(column.title());
    // The table's key stands in for an attribute that an item lacks.
    int all = (tableKey ? Counts.both(rows, column.present()) : rows).cardinality();
    boolean holds;
    if (tableKey) {
      holds = (all - agreeing) * (column.isStored() ? 20L : Integer.MAX_VALUE) <= all;
    } else {
      holds =
          Counts.veryFew(all - agreeing, all)
              || ((announced || state) && (all - agreeing) * 5 <= all);
    }
    if (!holds || announced) {
      return holds;
    }
    long distinct = match.rows.stream().mapToObj(column::text).distinct().limit(8).count();
    boolean telling = match.length >= TELLING_LENGTH * agreeing;
    // Order 1 of customer 1 is chance, and small samples are full of it.
    if (naming.isLabel(label) && !Vocabulary.isMarker(label) && !column.isStored()) {
      return distinct >= 8 || (telling && distinct >= 3);
    }
    boolean worded = !column.text(match.rows.nextSetBit(0)).matches("[\\d.]*|true|false");
    return distinct >= (tableKey ? 3 : 2)
        || telling
        || worded
        || (!column.isStored() && !tableKey)
        || agreeing >= 8;
  }

  /**
   * Whether the keys that differ do so by design: they are in lower case, say, or of another field.
   */
  private boolean hasReasons(
      Match match, List<Column> sources, BitSet differing, IntFunction<String> rest) {
    IntPredicate reworded =
        row -> {
          String value = Words.joined(match.slot.spell(row));
          String text = rest.apply(row).split("[#|]", 2)[0];
          // A price of 9.5 is spelt 9.50.
          String part =
              Words.joined(text.matches("\\d+\\.\\d*0") ? text.replaceFirst("\\.?0+$", "") : text);
          return !value.isEmpty()
              && (part.equals(value)
                  || (part.length() >= TELLING_LENGTH && value.startsWith(part)));
        };
    Predicate<Column> standsIn =
        other ->
            differing.stream()
                .allMatch(
                    row ->
                        other.text(row).length() >= TELLING_LENGTH
                            && rest.apply(row).startsWith(other.text(row)));
    return !tableKey
        && !differing.isEmpty()
        && (differing.stream().anyMatch(reworded) || sources.stream().anyMatch(standsIn));
  }

  /** Whether the label says that this field follows. */
  private boolean isAnnounced(Column column, String label) {
    if (label.isEmpty() || !column.isStored()) {
      return !label.isEmpty() && label.equals(column.label());
    }
    String name = Words.lower(column.name());
    String noun = Words.lower(naming.noun(label));
    return name.equals("id")
        || name.equals(noun)
        || name.matches(Pattern.quote(noun) + "\\p{L}{0,8}(id|number|no|code|name)")
        || Words.last(column.name()).equals(noun);
  }
}
