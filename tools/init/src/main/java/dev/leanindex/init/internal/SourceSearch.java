package dev.leanindex.init.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field with which the rest of some keys begins.
 *
 * @param glued whether any character may follow it that does so throughout, and not only a
 *     separator
 */
record SourceSearch(EntityDraft entity, boolean tableKey, char separator, boolean glued) {
  /** A value this long does not equal another by chance. */
  private static final int TELLING_LENGTH = 8;

  /** A spelling that fits none of so many rows is not tried on the others. */
  private static final int PROBES = 8;

  /** The rows in which a slot's text comes next. */
  record Match(Template.Slot slot, BitSet rows, int length) {}

  boolean endsAt(String rest, int length) {
    return rest.length() == length
        || rest.charAt(length) == separator
        || "#|:".indexOf(rest.charAt(length)) >= 0;
  }

  /** The likeliest first. {@code label} is the word before this place, or empty. */
  List<Match> find(List<Column> sources, BitSet rows, IntFunction<String> rest, String label) {
    int[] all = rows.stream().toArray();
    int[] probes = IntStream.range(0, PROBES).map(i -> all[i * all.length / PROBES]).toArray();
    int width =
        Counts.commonest(IntStream.of(probes).mapToObj(row -> digits(rest.apply(row)))).orElse(0);
    return sources.stream()
        .filter(column -> Counts.both(column.present(), rows).cardinality() * 2 > all.length)
        .flatMap(column -> slots(column, rows, rest, width))
        .flatMap(slot -> match(slot, rows, probes, rest).stream())
        .filter(match -> isConvincing(match, rows, label))
        .filter(
            match ->
                tableKey || !hasReasons(match, sources, Counts.without(rows, match.rows), rest))
        .sorted(
            Comparator.comparing((Match match) -> match.slot.spelling().cutsTime())
                // A year fits wherever its month does, and also a wrong month.
                .thenComparingInt(
                    match -> match.slot.spelling().cutsTime() ? 0 : -match.rows.cardinality())
                .thenComparingInt(match -> -match.length)
                .thenComparing(match -> !isAnnounced(match.slot.column(), label))
                .thenComparing(match -> entity.table().isIndexKey(match.slot.column().title()))
                .thenComparing(match -> Vocabulary.namesChange(match.slot.column().name())))
        .toList();
  }

  /** The plainest first. {@code width} is that of the number with which the keys go on. */
  private Stream<Template.Slot> slots(
      Column column, BitSet rows, IntFunction<String> rest, int width) {
    int first = Counts.both(column.present(), rows).nextSetBit(0);
    List<Spelling> spellings = new ArrayList<>(List.of(Spelling.AS_STORED));
    if (column.isStored() || entity.isInTableKey(column)) {
      spellings.addAll(Spelling.suiting(column.value(first)));
    }
    if (!column.text(first).matches("\\d+")) {
      if (!tableKey && width == 1) {
        ranked(column, rows, rest).ifPresent(spellings::add);
      }
    } else if (width > 1 && width <= 38) {
      spellings.addAll(Spelling.padded(column.type(), width));
    }
    // A path would have to hold the whole time.
    spellings.removeIf(spelling -> tableKey && spelling.cutsTime());
    return spellings.stream()
        .map(spelling -> entity.lowersKeys() ? spelling.inLowerCase() : spelling)
        .map(spelling -> new Template.Slot(column, spelling, false));
  }

  static int digits(String text) {
    return (int) text.chars().takeWhile(c -> c >= '0' && c <= '9').count();
  }

  /** A choice, if each of its words goes with one digit, and those count up from 0. */
  private static Optional<Spelling> ranked(Column column, BitSet rows, IntFunction<String> rest) {
    List<String> words = FieldTypes.choices(column, false);
    List<String> ranks = new ArrayList<>();
    for (int rank = 0; rank < words.size(); rank++) {
      String digit = Integer.toString(rank);
      Counts.commonest(
              rows.stream().filter(row -> rest.apply(row).startsWith(digit)).mapToObj(column::text))
          .ifPresent(ranks::add);
    }
    return !words.isEmpty() && ranks.containsAll(words) && rows.cardinality() >= 3 * words.size()
        ? Optional.of(Spelling.ranked(ranks))
        : Optional.empty();
  }

  /** The character after the slot's text, or empty at the end; null if that text is not next. */
  private static @Nullable String after(String text, String key) {
    return text.isEmpty() || !key.startsWith(text)
        ? null
        : key.substring(text.length(), Math.min(key.length(), text.length() + 1));
  }

  private Optional<Match> match(
      Template.Slot slot, BitSet rows, int[] probes, IntFunction<String> rest) {
    Stream<String> seen =
        IntStream.of(probes)
            .boxed()
            .flatMap(row -> Stream.ofNullable(after(slot.spell(row), rest.apply(row))));
    String usual = Counts.commonest(seen).orElse(null);
    // An hour with its minutes is no hour.
    if (usual == null || (usual.equals(":") && slot.spelling().format().equals("hour"))) {
      return Optional.empty();
    }
    BitSet agreeing = new BitSet();
    int length = 0;
    int misses = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      String text = slot.spell(row);
      String next = after(text, rest.apply(row));
      if (next != null && (glued ? next.equals(usual) : endsAt(next, 0))) {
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
    // ORDER is a label, also beside a kind that is always order.
    if (distinct == 1 && (glued || !match.slot.spelling().format().isEmpty()) && !telling) {
      return false;
    }
    // Order 1 of customer 1 is chance, and small samples are full of it.
    if (entity.naming().isLabel(label) && !Vocabulary.isMarker(label) && !column.isStored()) {
      return distinct >= 8 || (telling && distinct >= 3);
    }
    boolean worded = !column.text(match.rows.nextSetBit(0)).matches("[\\d.]*|true|false");
    return distinct >= (tableKey ? 3 : 2)
        || telling
        || worded
        || (!column.isStored() && !tableKey)
        || agreeing >= 8;
  }

  /** Whether the keys that differ do so by design. */
  private boolean hasReasons(
      Match match, List<Column> sources, BitSet differing, IntFunction<String> rest) {
    if (differing.isEmpty()) {
      return false;
    }
    int longest = match.rows.stream().map(row -> match.slot.spell(row).length()).max().orElse(0);
    return differing.stream()
            .anyMatch(
                row -> isReworded(match.slot, row, rest.apply(row).split("[#|]", 2)[0], longest))
        || sources.stream().anyMatch(other -> standsIn(other, match, differing, rest))
        || (match.slot.spelling().cutsTime() && isInAnotherZone(match, differing, rest));
  }

  /** A slug, or a text that is cut off where the others have not yet ended. */
  private static boolean isReworded(Template.Slot slot, int row, String text, int longest) {
    if (text.equalsIgnoreCase(slot.spell(row)) || text.equals(slot.column().text(row))) {
      return false;
    }
    String value = Words.bare(slot.spell(row));
    // A price of 9.5 is spelt 9.50.
    String part =
        Words.bare(text.matches("\\d+\\.\\d*0") ? text.replaceFirst("\\.?0+$", "") : text);
    return !value.isEmpty()
        && (part.equals(value)
            || (part.length() >= TELLING_LENGTH
                && value.startsWith(part)
                && text.length() + 1 >= longest));
  }

  /** Where one of the two is optional, a single key shows it. Otherwise that is a mix-up. */
  private static boolean standsIn(
      Column other, Match match, BitSet differing, IntFunction<String> rest) {
    BitSet its =
        Counts.where(
            differing,
            row ->
                other.text(row).length() >= TELLING_LENGTH
                    && rest.apply(row).startsWith(other.text(row)));
    boolean optional =
        Counts.both(match.rows, other.present()).cardinality() * 2 < match.rows.cardinality()
            || !Counts.without(its, match.slot.column().present()).isEmpty();
    return its.cardinality() >= (optional ? 1 : 3);
  }

  /** Whether more keys fit where the day begins some hours before or after that of UTC. */
  private static boolean isInAnotherZone(Match match, BitSet differing, IntFunction<String> rest) {
    Template.Slot slot = match.slot;
    for (int hours = -12; hours <= 14; hours++) {
      Duration shift = Duration.ofHours(hours);
      IntPredicate fits =
          row ->
              slot.spelling()
                  .shifted(slot.column(), row, shift)
                  .filter(rest.apply(row)::startsWith)
                  .isPresent();
      long gained = differing.stream().filter(fits).count();
      if (gained > 0 && match.rows.stream().filter(fits.negate()).limit(gained).count() < gained) {
        return true;
      }
    }
    return false;
  }

  /** Whether the label says that this field follows. */
  private boolean isAnnounced(Column column, String label) {
    if (label.isEmpty() || !column.isStored()) {
      return !label.isEmpty() && label.equals(column.label());
    }
    String name = Words.lower(column.name());
    String noun = Words.lower(entity.naming().noun(label));
    return name.equals("id")
        || name.equals(noun)
        || name.matches(Pattern.quote(noun) + "\\p{L}{0,8}(id|number|no|code|name)")
        || Words.last(column.name()).equals(noun);
  }
}
