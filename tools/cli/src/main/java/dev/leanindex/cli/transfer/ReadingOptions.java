package dev.leanindex.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.cli.command.CommandFailure;
import dev.leanindex.indexes.schema.Table;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say how a file is to be read. */
final class ReadingOptions {
  /** A file's rows, and how to get a value for each field from them. */
  record Reading(Rows rows, RowValues values) {}

  @Option(
      names = "--format",
      paramLabel = "jsonl|csv",
      converter = Format.Converter.class,
      description = "Default: by the file's name, or else JSON Lines if it starts with {.")
  private @Nullable Format givenFormat;

  @Option(
      names = "--map",
      paramLabel = "COLUMN=FIELD",
      description =
          "Puts a column into a field; COLUMN= leaves it out. Others are matched by name.")
  private List<String> maps = new ArrayList<>();

  @Option(
      names = "--replace",
      paramLabel = "FIELD:OLD=NEW",
      description =
          "Replaces a whole value. An empty OLD fills in missing values; an empty NEW removes.")
  private List<String> replacements = new ArrayList<>();

  @Option(
      names = "--date-format",
      paramLabel = "PATTERN",
      description =
          "For times that are not ISO 8601: a pattern such as 'MM/dd/yyyy hh:mm:ss a', or epoch-seconds, epoch-millis or spreadsheet. May be repeated.")
  private List<String> dateFormats = new ArrayList<>();

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      converter = ZoneConverter.class,
      description = "For times without an offset, such as UTC or America/New_York.")
  private @Nullable ZoneId zone;

  @Option(
      names = "--decimal",
      paramLabel = "point|comma",
      converter = NumberCells.Converter.class,
      description = "The decimal mark, where numbers leave it in doubt.")
  private NumberCells.@Nullable Mark decimal;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      converter = Delimiters.class,
      description = "One of , ; | and tab. Default: the one that the header uses.")
  private @Nullable Character delimiter;

  Reading read(Path name, InputFile file, Table table, Notes notes) throws IOException {
    Columns columns = new Columns(table, maps);
    Replacements replacing = new Replacements(columns, replacements);
    TimeCells times = new TimeCells(dateFormats, zone, notes);
    String head = file.head();
    String text = TextInput.withoutMark(head).stripLeading();
    if (head.startsWith(
        new String(TextInput.BYTE_ORDER_MARK.getBytes(UTF_8), StandardCharsets.ISO_8859_1))) {
      throw new CommandFailure("the file is marked as UTF-8; leave out --encoding");
    }
    Format format =
        givenFormat != null
            ? givenFormat
            : Format.ofFileName(name)
                .orElse(
                    text.isEmpty() || text.startsWith("{") || text.startsWith("[")
                        ? Format.JSONL
                        : Format.CSV);
    if (format == Format.JSONL) {
      if (text.isEmpty()) {
        notes.add("empty", "The file is empty.");
      }
      return new Reading(
          JsonRows.of(file, text),
          new RowValues(table, format, columns, replacing, times, new NumberCells(decimal, false)));
    }
    CsvHeader header =
        CsvHeader.find(head, delimiter == null ? Delimiters.ALL : List.of(delimiter), columns)
            .orElseThrow(
                () ->
                    new CommandFailure(
                        text.isEmpty() ? "the file is empty" : "the file has no header row"));
    RowValues values =
        new RowValues(
            table,
            format,
            columns,
            replacing,
            times,
            new NumberCells(decimal, header.delimiter() == ';'));
    columns.positions(header.names().subList(0, header.width()));
    Survey.checkColumns(values, true);
    if (header.linesAbove() > 0) {
      notes.add(
          "title",
          "The header is at line "
              + (header.linesAbove() + 1)
              + ". What stands above it is left out.");
    }
    return new Reading(new CsvRows(file, header, notes), values);
  }

  /** Reads {@code --zone}. */
  static final class ZoneConverter implements ITypeConverter<ZoneId> {
    @Override
    public ZoneId convert(String name) {
      try {
        return ZoneId.of(name);
      } catch (DateTimeException e) {
        throw new TypeConversionException(
            "use a name such as UTC or America/New_York, or an offset such as +02:00");
      }
    }
  }
}
