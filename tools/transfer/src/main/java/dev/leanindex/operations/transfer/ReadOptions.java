package dev.leanindex.operations.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * How an import reads its file. Each setter is an option of the command, and null leaves it open.
 */
@API(status = STABLE)
public final class ReadOptions {
  /** What may separate the cells of a CSV file. */
  public static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

  /** A file's rows, and how to get a value for each field from them. */
  record ParsedFile(Rows rows, RowValues values) {}

  private Charset encoding = UTF_8;
  private @Nullable Format givenFormat;
  private List<String> maps = List.of();
  private List<String> replacements = List.of();
  private List<String> dateFormats = List.of();
  private @Nullable ZoneId zone;
  private @Nullable DecimalMark decimal;
  private @Nullable Character delimiter;

  /** UTF-8 by default. */
  public ReadOptions encoding(Charset encoding) {
    this.encoding = encoding;
    return this;
  }

  /**
   * By default the file's name or its start decides between JSON Lines and CSV. {@link
   * Format#DYNAMODB} loads the entity's whole table.
   */
  public ReadOptions format(@Nullable Format format) {
    givenFormat = format;
    return this;
  }

  /** Each is {@code COLUMN=FIELD}. Other columns are matched by name. */
  public ReadOptions maps(List<String> maps) {
    this.maps = List.copyOf(maps);
    return this;
  }

  /** Each is {@code FIELD:OLD=NEW}. */
  public ReadOptions replacements(List<String> replacements) {
    this.replacements = List.copyOf(replacements);
    return this;
  }

  /** Patterns for times that are not ISO 8601. */
  public ReadOptions dateFormats(List<String> dateFormats) {
    this.dateFormats = List.copyOf(dateFormats);
    return this;
  }

  /** For times without an offset. */
  public ReadOptions zone(@Nullable ZoneId zone) {
    this.zone = zone;
    return this;
  }

  /** For numbers that leave it in doubt. */
  public ReadOptions decimalMark(@Nullable DecimalMark decimal) {
    this.decimal = decimal;
    return this;
  }

  /** By default the one that the header uses. */
  public ReadOptions delimiter(@Nullable Character delimiter) {
    this.delimiter = delimiter;
    return this;
  }

  Charset encoding() {
    return encoding;
  }

  boolean isDynamoDbJson() {
    return givenFormat == Format.DYNAMODB;
  }

  Rows parseItems(InputFile file, ImportNotes notes) throws IOException {
    boolean converts =
        Stream.of(maps, replacements, dateFormats).anyMatch(given -> !given.isEmpty())
            || Stream.of(zone, decimal, delimiter).anyMatch(Objects::nonNull);
    if (converts) {
      throw new OperationFailure(
          "DynamoDB JSON goes in as it is, so it takes no option for columns or values");
    }
    return DynamoDbLines.rows(file, notes);
  }

  ParsedFile parse(Path name, InputFile file, Table table, ImportNotes notes) throws IOException {
    Columns columns = new Columns(table, maps);
    Replacements replacing = new Replacements(columns, replacements);
    TimeCells times = new TimeCells(dateFormats, zone, notes);
    String head = file.head();
    String text = TextInput.withoutMark(head).stripLeading();
    if (head.startsWith(
        new String(TextInput.BYTE_ORDER_MARK.getBytes(UTF_8), StandardCharsets.ISO_8859_1))) {
      throw new OperationFailure("the file is marked as UTF-8; leave out --encoding");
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
      Row first = JsonRows.parse(1, text.lines().findFirst().orElse(""));
      if (givenFormat == null && DynamoDbLines.problem(table, first) == null) {
        throw new OperationFailure(
            "the file is DynamoDB JSON; import it into the table %s, with --format dynamodb"
                .formatted(table.physical()));
      }
      return new ParsedFile(
          JsonRows.of(file, text, notes),
          new RowValues(table, format, columns, replacing, times, new NumberCells(decimal, false)));
    }
    CsvHeader header =
        CsvHeader.find(head, delimiter == null ? DELIMITERS : List.of(delimiter), columns)
            .orElseThrow(
                () ->
                    new OperationFailure(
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
    ImportPrecheck.checkColumns(values, true);
    if (header.linesAbove() > 0) {
      notes.add(
          "title",
          "The header is at line "
              + (header.linesAbove() + 1)
              + ". What stands above it is left out.");
    }
    return new ParsedFile(new CsvRows(file, header, notes), values);
  }
}
