package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.values.Times;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * A guess at how one key attribute is made.
 *
 * @param literals the text before each slot, and that after the last
 * @param exceptions the rows whose key is not what it gives
 */
record Template(List<String> literals, List<Slot> slots, BitSet exceptions) {
  /** How a value is spelt in a key. */
  enum Spelling {
    AS_STORED,
    /** A time with milliseconds and Z, however its attribute has it. */
    TIME,
    PADDED,
    RANK
  }

  /**
   * A placeholder.
   *
   * @param ranks the choices in the order of their ranks
   * @param home whether the value is found nowhere else
   */
  record Slot(Column column, Spelling spelling, int width, List<String> ranks, boolean home) {
    static Slot of(Column column, Spelling spelling, int width) {
      return new Slot(column, spelling, width, List.of(), false);
    }

    /** The row's part of the key, or empty if it has none. */
    String spell(int row) {
      String text = column.text(row);
      return switch (spelling) {
        case AS_STORED -> text;
        case TIME -> FieldTypes.time(text).map(Times::format).orElse("");
        case PADDED ->
            text.length() <= width && text.matches("\\d+")
                ? "0".repeat(width - text.length()) + text
                : "";
        case RANK -> ranks.contains(text) ? Integer.toString(ranks.indexOf(text)) : "";
      };
    }

    @Override
    public String toString() {
      String format =
          spelling == Spelling.PADDED ? ":" + width : spelling == Spelling.RANK ? ":rank" : "";
      return "{" + column.name() + format + "}";
    }
  }

  static Template of(Column column) {
    return new Template(
        List.of("", ""), List.of(Slot.of(column, Spelling.AS_STORED, 0)), new BitSet());
  }

  static Template constant(String text) {
    return new Template(List.of(text), List.of(), new BitSet());
  }

  boolean isLone() {
    return literals.equals(List.of("", ""))
        && (slots.get(0).spelling == Spelling.AS_STORED || slots.get(0).spelling == Spelling.TIME);
  }

  /** Whether it is just the field that is stored under this attribute. */
  boolean isStoredAs(String attribute) {
    return isLone() && attribute.equals(slots.get(0).column.attribute());
  }

  List<Column> columns() {
    return slots.stream().map(Slot::column).toList();
  }

  List<Column> homes() {
    return slots.stream().filter(Slot::home).map(Slot::column).toList();
  }

  /** The words of its constant text. */
  List<String> words() {
    return Words.of(String.join(" ", literals));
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
