package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A guess at how one key attribute is made.
 *
 * @param literals the text before each slot, and that after the last
 * @param exceptions the rows whose key is not what it gives
 * @param shards the numbers that one of its slots stands for, if it has such a slot
 */
record Template(
    List<String> literals, List<Slot> slots, BitSet exceptions, @Nullable Shards shards) {
  /**
   * A placeholder.
   *
   * @param home whether the value is found nowhere else
   */
  record Slot(Column column, Spelling spelling, boolean home) {
    /** The row's part of the key, or empty if it has none. */
    String spell(int row) {
      return spelling.spell(column, row);
    }

    @Override
    public String toString() {
      return "{"
          + column.name()
          + (spelling.format().isEmpty() ? "" : ":" + spelling.format())
          + "}";
    }
  }

  static Template of(Column column) {
    return new Template(
        List.of("", ""), List.of(new Slot(column, Spelling.AS_STORED, false)), new BitSet(), null);
  }

  static Template constant(String text) {
    return new Template(List.of(text), List.of(), new BitSet(), null);
  }

  boolean isLone() {
    return literals.equals(List.of("", ""))
        && shards == null
        && slots.get(0).spelling.format().isEmpty();
  }

  /** Whether it is just the field that is stored under this attribute. */
  boolean isStoredAs(String attribute) {
    return isLone() && attribute.equals(slots.get(0).column.attribute());
  }

  /** The fields and members of maps that it is made of. */
  List<Column> columns() {
    return slots.stream()
        .filter(slot -> shards == null || !slot.equals(shards.slot()))
        .map(Slot::column)
        .toList();
  }

  /** The same, with its map for each member. */
  List<Column> fields() {
    return columns().stream().map(Column::field).toList();
  }

  List<Column> homes() {
    return slots.stream().filter(Slot::home).map(Slot::column).toList();
  }

  /** The words of its constant text, but for a namespace such as $shop. */
  List<String> words() {
    return Words.of(String.join(" ", literals).replaceFirst("^\\$[^#]*", ""));
  }

  /** Whether its constant text has the words of this phrase, in a row. */
  boolean says(String phrase) {
    return Collections.indexOfSubList(words(), Words.of(phrase)) >= 0;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < literals.size(); i++) {
      text.append(KeyTemplate.constant(literals.get(i)));
      text.append(i < slots.size() ? slots.get(i) : "");
    }
    return text.toString();
  }
}
