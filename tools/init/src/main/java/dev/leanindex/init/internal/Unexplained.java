package dev.leanindex.init.internal;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Finds the index keys that the application computes, and that the draft cannot. */
record Unexplained(EntityDraft entity) {
  /** Their attributes. */
  List<String> keys() {
    return entity.columns().all().stream()
        .filter(key -> key.isStored() && entity.table().isKey(key.title()))
        .filter(key -> !key.present().isEmpty() && !entity.isFixed(key.title()))
        .filter(this::isUnexplained)
        .map(Column::title)
        .sorted()
        .toList();
  }

  private boolean isUnexplained(Column key) {
    Template template = entity.template(key.title()).orElseGet(() -> Template.of(key));
    boolean doubted = entity.doubts(List.of(key.title())).findAny().isPresent();
    return entity.indexes().stream().anyMatch(index -> index.givenUp().contains(key.title()))
        || (template.isStoredAs(key.title())
            ? isComputed(key)
            : template.homes().stream().anyMatch(home -> doubted || !isItsOwn(home)));
  }

  private boolean isComputed(Column key) {
    return (Vocabulary.namesKey(key.title()) && !key.isSecret())
        || key.texts().stream().filter(text -> text.matches(".+[#|].*")).count() * 2
            > key.present().cardinality()
        || others(key).anyMatch(other -> echoes(key, other));
  }

  /** A key that always equals a field, as updatedAt may createdAt, is still a field of its own. */
  private static boolean echoes(Column key, Column other) {
    char separator = KeyText.separator(key.texts());
    boolean copy =
        key.present().cardinality() < other.present().cardinality()
            || key.type() != other.type()
            || Words.extend(key.name(), other.name());
    IntPredicate echoing =
        row ->
            key.text(row).equals(other.text(row))
                ? copy
                : respells(key.text(row), other.text(row), separator);
    long count =
        key.present().stream().filter(row -> other.text(row).length() > 1).filter(echoing).count();
    return count * 2 > key.present().cardinality();
  }

  /** Whether the key is the text spelt otherwise, the start of its time, or has it as a part. */
  private static boolean respells(String key, String text, char separator) {
    return Words.of(key).equals(Words.of(text))
        || (key.length() >= 4 && KeyText.startsWithTime(text) && text.startsWith(key))
        || KeyText.split(key, separator, Integer.MAX_VALUE).contains(text);
  }

  /** Whether a value that only a key holds is the id of something, or the item's only time. */
  private boolean isItsOwn(Column home) {
    if (FieldTypes.holdsTimes(home)) {
      return others(home).noneMatch(Unexplained::isTime);
    }
    String label = home.label();
    return home.name().endsWith("Id")
        && (entity.naming().isLabel(label) || Vocabulary.isLabel(label))
        && home.texts().stream().noneMatch(text -> text.matches("\\d{10,}"));
  }

  private static boolean isTime(Column column) {
    return !column.texts().isEmpty() && FieldTypes.holdsTimes(column);
  }

  /** The fields that a write can change. */
  private Stream<Column> others(Column key) {
    return entity.sourcesFor(key.title()).stream()
        .filter(column -> column.isStored() && !entity.isInTableKey(column));
  }
}
