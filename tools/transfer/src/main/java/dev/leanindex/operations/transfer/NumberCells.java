package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.schema.Field;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers as people write them, without guessing what a comma means.
 *
 * @param semicolons whether these separate the cells. Then 1.234 is as likely to be a thousand
 */
record NumberCells(@Nullable DecimalMark given, boolean semicolons) {

  /** The number, or the text itself if it is none. */
  Object read(Field field, String cell) {
    String text = Cells.plain(cell).replace('−', '-');
    DecimalMark mark = given != null ? given : DecimalMark.POINT;
    DecimalMark other = mark == DecimalMark.POINT ? DecimalMark.COMMA : DecimalMark.POINT;
    boolean doubtful =
        given == null
            && (text.contains(",") || (semicolons && text.contains(".") && other.writes(text)));
    if (mark.writes(text) ? doubtful : other.writes(text)) {
      throw new AmbiguousValue(
          field,
          cell,
          given == null
              ? "depends on the decimal mark; set --decimal point (1,234.5) or --decimal comma (1.234,5)"
              : "does not fit --decimal " + given.name().toLowerCase(Locale.ROOT));
    }
    return mark.writes(text) ? field.fromText(mark.plain(text)) : cell;
  }
}
