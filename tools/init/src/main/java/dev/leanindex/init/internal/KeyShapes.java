package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Sorts items by the form of their keys. It walks the keys part by part, and at each decides which
 * words are labels, like ORDER in ORDER#17, and which are values.
 */
final class KeyShapes {
  private static final int MOST_PARTS = 12;
  private static final int MOST_LABELS = 400;
  private static final String VALUE = "*";
  private static final String END = ".";

  private record Parts(List<String> texts, char separator) {}

  private record Keyed(Row row, List<Parts> key) {}

  /** A part of one attribute of the key, and whether the label before it announces a value. */
  private record Place(int attribute, int part, boolean announced) {
    Parts in(Keyed item) {
      return item.key.get(attribute);
    }

    String text(Keyed item) {
      return in(item).texts.get(part);
    }

    boolean isPast(Keyed item) {
      return part >= in(item).texts.size();
    }

    boolean isLast(Keyed item) {
      return part == in(item).texts.size() - 1;
    }
  }

  private final TableLayout table;
  private final String type;
  private final Library library;
  private final Set<String> known = new HashSet<>();
  private final List<Group> groups = new ArrayList<>();

  private KeyShapes(TableLayout table, String type, Library library) {
    this.library = library;
    this.table = table;
    this.type = type;
    known.add(Vocabulary.stem(type));
    table.aliases().keySet().forEach(facet -> known.add(Vocabulary.stem(facet)));
  }

  /** The groups among items that all have this type, or none. */
  static List<Group> of(TableLayout table, List<Row> rows, String type) {
    KeyShapes shapes = new KeyShapes(table, type, Library.of(rows));
    List<List<String>> none = Collections.nCopies(table.key().size(), List.of());
    if (shapes.library.owns(type)) {
      return List.of(new Group(type, rows, none, false, false));
    }
    List<Keyed> items = rows.stream().map(shapes::parse).toList();
    shapes.walk(items, new Place(0, 0, false), none);
    return shapes.groups;
  }

  private Keyed parse(Row row) {
    List<Parts> key = new ArrayList<>();
    for (String attribute : table.key()) {
      String text = row.text(attribute);
      char separator = KeyText.separator(List.of(text));
      boolean structured =
          separator == '#'
              || Vocabulary.namesKey(attribute)
              || Vocabulary.namesType(attribute)
              // Facets that share a table differ in their sort key, whatever it is called.
              || (table.aliases().size() > 1 && !key.isEmpty());
      key.add(
          structured && !text.isEmpty()
              ? new Parts(KeyText.split(text, separator, MOST_PARTS), separator)
              : new Parts(List.of(VALUE), KeyText.NONE));
    }
    return new Keyed(row, key);
  }

  private void walk(List<Keyed> items, Place place, List<List<String>> labels) {
    if (place.attribute == table.key().size()) {
      groups.add(new Group(type, items.stream().map(Keyed::row).toList(), labels, false, false));
      return;
    }
    Set<String> found = labelsAt(items, place);
    if (labels.get(place.attribute).stream().anyMatch(Words::isUpper)) {
      // Where labels are in capitals, the end of REPO#ann#blog is a name.
      Set<String> inner = new HashSet<>();
      items.stream()
          .filter(item -> !place.isPast(item) && !place.isLast(item))
          .forEach(item -> inner.add(place.text(item)));
      found.removeIf(
          word ->
              !Words.isUpper(word)
                  && !Vocabulary.isMarker(word)
                  && !known.contains(Vocabulary.stem(word))
                  && !inner.contains(word));
    }
    items.stream()
        .filter(item -> !place.isPast(item) && library.isSignature(place.text(item), item.row))
        .forEach(item -> found.add(place.text(item)));
    Function<Keyed, String> kind =
        item -> {
          if (place.isPast(item)) {
            return END;
          }
          String text = place.text(item);
          return text.isEmpty() || found.contains(text) ? text : VALUE;
        };
    Counts.grouped(items, kind)
        .forEach(
            (word, alike) -> {
              List<List<String>> longer = new ArrayList<>(labels);
              boolean label = found.contains(word);
              if (label) {
                List<String> own = new ArrayList<>(labels.get(place.attribute));
                own.add(word);
                longer.set(place.attribute, own);
              }
              Place next =
                  word.equals(END)
                      ? new Place(place.attribute + 1, 0, false)
                      : new Place(
                          place.attribute, place.part + 1, label && KeyText.announcesValue(word));
              walk(alike, next, longer);
            });
  }

  private Set<String> labelsAt(List<Keyed> items, Place place) {
    Map<String, List<Keyed>> byWord =
        Counts.grouped(
            items.stream()
                .filter(item -> !place.isPast(item) && KeyText.isWord(place.text(item)))
                .toList(),
            place::text);
    Set<String> stored = new HashSet<>();
    Counts.grouped(byWord.keySet(), word -> holder(word, Objects.requireNonNull(byWord.get(word))))
        .forEach(
            (attribute, words) -> {
              // Beside a role that is mostly user, a label user stays when the role is another.
              String word = words.get(0);
              if (!attribute.isEmpty()
                  && (words.size() > 1
                      || Objects.requireNonNull(byWord.get(word)).stream()
                          .map(item -> item.row.text(attribute))
                          .allMatch(text -> text.isEmpty() || text.equals(word)))) {
                stored.addAll(words);
              }
            });
    byWord.keySet().removeAll(stored);
    Set<String> labels = new HashSet<>();
    Map<String, Set<String>> unknown = new LinkedHashMap<>();
    byWord.forEach(
        (word, having) -> {
          boolean last = having.stream().allMatch(place::isLast);
          if (place.announced) {
            if (last
                ? Vocabulary.isMarker(word) && Words.isUpper(word)
                : Vocabulary.isLabel(word)) {
              labels.add(word);
            }
          } else if (Vocabulary.isLabel(word)
              || known.contains(Vocabulary.stem(word))
              || word.startsWith("$")) {
            labels.add(word);
          } else {
            unknown.put(word, attributes(having));
          }
        });
    // Among many values, a few are words of the vocabulary by chance.
    Set<String> values = new HashSet<>();
    for (String word : unknown.size() > MOST_LABELS ? Set.<String>of() : unknown.keySet()) {
      List<Keyed> having = Objects.requireNonNull(byWord.get(word));
      boolean label = isLabel(word, having, place, unknown, having.size() < items.size());
      (label ? labels : values).add(word);
    }
    if (values.size() > labels.size()) {
      labels.removeAll(unknown.keySet());
    }
    return labels;
  }

  /** The attribute in which most of the items also have the word, or empty. */
  private String holder(String word, List<Keyed> having) {
    Stream<String> holding =
        having.stream()
            .flatMap(item -> item.row.item().entrySet().stream())
            .filter(one -> word.equals(one.getValue().s()) && !word.equals(type))
            .map(Map.Entry::getKey);
    return Counts.of(holding).entrySet().stream()
        .filter(one -> one.getValue() * 2 > having.size())
        .map(Map.Entry::getKey)
        .filter(name -> !table.key().contains(name) && !Vocabulary.namesType(name))
        .filter(name -> !(table.isKey(name) && Vocabulary.namesKey(name)))
        .findFirst()
        .orElse("");
  }

  private Set<String> attributes(List<Keyed> items) {
    Set<String> names = new HashSet<>();
    items.forEach(item -> names.addAll(item.row.item().keySet()));
    table.key().forEach(names::remove);
    return names;
  }

  /** Labels lead to items that differ. Words that lead to the same kind of item are values. */
  private boolean isLabel(
      String word,
      List<Keyed> having,
      Place place,
      Map<String, Set<String>> siblings,
      boolean hasOthers) {
    Set<String> own = Objects.requireNonNull(siblings.get(word));
    boolean upper = Words.isUpper(word);
    boolean alike = siblings.values().stream().filter(other -> resembles(own, other)).count() > 1;
    long partitions =
        having.stream().map(item -> item.row.item().get(table.key().get(0))).distinct().count();
    if (having.stream().allMatch(place::isLast)) {
      return !alike && (upper ? partitions >= 2 || hasOthers : partitions >= 3);
    }
    if (upper) {
      return siblings.values().stream().filter(own::equals).count() < (word.length() > 4 ? 4 : 2);
    }
    Keyed first = having.stream().filter(item -> !place.isLast(item)).findFirst().orElseThrow();
    boolean doubtful =
        KeyText.isWeak(place.in(first).separator)
            || place.part > 0
            || !word.equals(Words.lower(word))
            || KeyText.startsWithTime(place.in(first).texts.get(place.part + 1));
    return word.length() <= 2
        || (!alike && (!doubtful || partitions >= 3 || namesAttribute(word, own)));
  }

  private static boolean namesAttribute(String word, Set<String> attributes) {
    return attributes.stream().anyMatch(name -> Words.first(name).equals(Words.lower(word)));
  }

  private static boolean resembles(Set<String> one, Set<String> other) {
    long shared = one.stream().filter(other::contains).count();
    return shared * 3 >= Math.max(one.size(), other.size()) * 2L
        || (shared > 0 && shared == Math.min(one.size(), other.size()));
  }
}
