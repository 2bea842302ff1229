package dev.leanindex.indexes.internal.placement;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.ShardNumber;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Shards;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * How a stored key stands to its template and its item, from the closest to the farthest. A key is
 * as far as its farthest part, in the reading that brings it closest.
 */
public enum KeyFit {
  /** It is just what the template gives, if perhaps in a way that cannot be read back. */
  EXACT,
  /** It has the item's values in another spelling. */
  RESPELT,
  /** It has a value that the item has not, or a shard that is not in use. */
  OUTDATED,
  /** It has the template's form, and nothing tells whether a part is the item's value. */
  OBSCURE,
  /** It has other constants than the template, or other parts. */
  FOREIGN;

  private static final Pattern SHARD =
      Pattern.compile("(?s)(.+)" + Attributes.SEPARATOR + "([1-9][0-9]?)");

  /** Of a derived key of an unpacked item. */
  public static KeyFit of(
      IndexKey key, AttributeValue stored, Map<String, AttributeValue> item, Shards shards) {
    KeyFit whole = of(key.template(), stored, item, field -> true);
    ShardNumber own = key.template().shard().orElse(null);
    for (int shard = 1; own != null && shard < own.count(); shard++) {
      if (Attributes.text(stored).contains(Integer.toString(own.first() + shard))) {
        whole = whole.closer(of(key.template(), stored, own.into(item, shard), field -> true));
      }
    }
    boolean sharded = key.isSharded();
    Matcher suffixed = SHARD.matcher(sharded && stored.s() != null ? stored.s() : "");
    int shard = suffixed.matches() ? Integer.parseInt(suffixed.group(2)) : Shards.MAX;
    if (shard >= Shards.MAX) {
      return whole;
    }
    if (whole == EXACT) {
      // As the key of a#1 it would pass for a shard of a, and put the item into that list.
      return OBSCURE;
    }
    KeyFit bucket = of(key.template(), AttributeValue.fromS(suffixed.group(1)), item, any -> true);
    return whole.closer(bucket == EXACT && shard >= shards.read() ? OUTDATED : bucket);
  }

  /** Without a shard, and as far as the known fields tell. */
  public static KeyFit of(
      KeyTemplate template,
      AttributeValue stored,
      Map<String, AttributeValue> item,
      Predicate<StoredField> known) {
    String key = Attributes.text(stored);
    String start = template.literals().get(0);
    return stored.type() == template.storedType() && key.startsWith(start)
        ? new Reading(template, key, item, known).from(0, start.length())
        : FOREIGN;
  }

  /**
   * {@link Placements#admits} for keys that we would not make, and that are left as they are: one
   * that cannot be read back or, unless they must be {@code exact}, a sort key in another spelling,
   * or the keys of an item with a word that a partial choice lacks.
   */
  public static boolean admits(
      Index index,
      Map<String, AttributeValue> item,
      Placement.In at,
      Predicate<StoredField> known,
      boolean exact) {
    Predicate<StoredField> understood =
        exact ? known : known.and(field -> !hasNewWord(field, item));
    if (index.isInSideTable() || index.rule().conditions().failing(item, understood) != null) {
      return false;
    }
    for (int i = 0; i < index.keys().size(); i++) {
      IndexKey key = index.keys().get(i);
      AttributeValue value = at.key(i);
      KeyFit fit = key instanceof DerivedKey ? of(key.template(), value, item, known) : FOREIGN;
      boolean kept =
          (i < index.partition().keys().size() || exact) ? fit == EXACT : fit.isCurrent();
      if (!kept && !Placements.agrees(key, value, item, known)) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasNewWord(StoredField field, Map<String, AttributeValue> item) {
    Object word = field.isPartial() ? field.read(item) : null;
    return word != null && !field.choices().contains(word);
  }

  /**
   * {@link KeyTemplate#parts}, also of a key that we would not make: with a text that holds its
   * separator, or a number that is wider than its place. The given values say where to cut.
   */
  public static @Nullable List<AttributeValue> parts(
      KeyTemplate template, AttributeValue key, Map<String, AttributeValue> given) {
    List<AttributeValue> parts = given.isEmpty() ? template.parts(key) : null;
    String start = template.literals().get(0);
    if (parts != null || template.isLone() || key.s() == null || !key.s().startsWith(start)) {
      return parts;
    }
    Reading reading = new Reading(template, key.s(), given, one -> given.containsKey(one.slot()));
    return reading.from(0, start.length()) == EXACT ? reading.parts() : null;
  }

  /** Whether it holds the item's values, in whatever spelling. */
  public boolean isCurrent() {
    return this == EXACT || this == RESPELT;
  }

  private KeyFit closer(KeyFit other) {
    return compareTo(other) <= 0 ? this : other;
  }

  /** Tries the ways to cut a key into parts, since a value may hold what ends its part. */
  private static final class Reading {

    private final List<String> literals;
    private final List<Spellings> parts;
    private final String key;

    /** The parts of the last reading that was tried. */
    private final String[] cut;

    /** A key of nothing but separators has too many readings, and is then left as foreign. */
    private int triesLeft = 2_000;

    Reading(
        KeyTemplate template,
        String key,
        Map<String, AttributeValue> item,
        Predicate<StoredField> known) {
      literals = template.literals();
      parts =
          template.placeholders().stream()
              .map(one -> new Spellings(template, one, item, known))
              .toList();
      this.key = key;
      cut = new String[parts.size()];
    }

    /** Of an exact reading, which is the last that is tried. */
    List<AttributeValue> parts() {
      return IntStream.range(0, cut.length).mapToObj(i -> parts.get(i).unspell(cut[i])).toList();
    }

    KeyFit from(int place, int start) {
      if (place == parts.size()) {
        return start == key.length() ? EXACT : FOREIGN;
      }
      String next = literals.get(place + 1);
      int last = key.length() - next.length();
      KeyFit best = FOREIGN;
      boolean found = false;
      int end = place == parts.size() - 1 ? Math.max(last, start + 1) : start + 1;
      for (; end <= last && best != EXACT; end++) {
        if (key.startsWith(next, end)) {
          if (--triesLeft < 0) {
            return FOREIGN;
          }
          cut[place] = key.substring(start, end);
          KeyFit part = parts.get(place).fit(cut[place]);
          // Where the item's text is there, no other cut may pass a part too many for an old value.
          if (!found && part.isCurrent() && parts.get(place).isText()) {
            found = true;
            best = FOREIGN;
          }
          if (part.compareTo(best) < 0 && (part.isCurrent() || !found)) {
            KeyFit rest = from(place + 1, end + next.length());
            best = best.closer(part.compareTo(rest) > 0 ? part : rest);
          }
        }
      }
      return triesLeft < 0 && best != EXACT ? FOREIGN : best;
    }
  }
}
