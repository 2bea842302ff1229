package dev.leanindex.cli.transfer;

import dev.leanindex.indexes.schema.Field;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads numbers as people write them, without guessing what a comma means. */
final class NumberCells {
  /** The decimal mark, and what may then separate thousands. */
  enum Mark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char decimal;
    private final String grouping;
    private final Pattern number;

    Mark(char decimal, char thousands) {
      this.decimal = decimal;
      grouping = "[" + thousands + " '’]";
      number =
          Pattern.compile(
              "[-+]?(\\d*|[1-9]\\d{0,2}("
                  + grouping
                  + "\\d{3}){1,42})(["
                  + decimal
                  + "]\\d*)?([eE][-+]?\\d+)?");
    }

    private boolean writes(String text) {
      return number.matcher(text).matches();
    }
  }

  /** Reads {@code --decimal}. */
  static final class Converter implements ITypeConverter<Mark> {
    @Override
    public Mark convert(String name) {
      return switch (name.toLowerCase(Locale.ROOT)) {
        case "point", "." -> Mark.POINT;
        case "comma", "," -> Mark.COMMA;
        default -> throw new TypeConversionException("use point or comma");
      };
    }
  }

  private final @Nullable Mark given;
  private final boolean semicolons;

  /** Where cells are separated by semicolons, 1.234 is as likely to be a thousand. */
  NumberCells(@Nullable Mark given, boolean semicolons) {
    this.given = given;
    this.semicolons = semicolons;
  }

  /** The number, or the text itself if it is none. */
  Object read(Field field, String cell) {
    String text = Cells.plain(cell).replace('−', '-');
    Mark mark = given != null ? given : Mark.POINT;
    Mark other = mark == Mark.POINT ? Mark.COMMA : Mark.POINT;
    boolean doubtful =
        given == null
            && (text.contains(",") || (semicolons && text.contains(".") && other.writes(text)));
    if (mark.writes(text) ? doubtful : other.writes(text)) {
      throw new Ambiguous(
          field,
          cell,
          given == null
              ? "depends on the decimal mark; set --decimal point (1,234.5) or --decimal comma (1.234,5)"
              : "does not fit --decimal " + given.name().toLowerCase(Locale.ROOT));
    }
    return mark.writes(text)
        ? field.fromText(text.replaceAll(mark.grouping, "").replace(mark.decimal, '.'))
        : cell;
  }
}
