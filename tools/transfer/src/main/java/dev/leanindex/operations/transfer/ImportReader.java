package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out what kind of file an import was given, and checks all of it. */
record ImportReader(ReadOptions options, boolean overwrite, Table entity, ImportNotes notes) {
  /**
   * A file that passed its first reading.
   *
   * @param values null for items that are stored as they are
   * @param others the rows of other entities, which are not among its rows
   */
  record Checked(
      Rows rows, long count, List<String> leftOut, @Nullable RowValues values, long others) {}

  Checked file(InputFile file, Optional<Format> named) throws IOException {
    String head = file.head();

    String text = head.stripLeading();
    boolean looksLikeJson =
        text.isEmpty() || text.startsWith("{") || text.startsWith("[") || text.startsWith("$ion");
    Format format =
        options.format != null && !options.isDynamoDbJson()
            ? options.format
            : named.orElse(looksLikeJson ? Format.JSONL : Format.CSV);
    if (format == Format.CSV) {
      return csv(file, head);
    }
    RowValues values = values(options.maps, null);
    return json(new JsonLayout(values, options.rows, notes).rows(file), values);
  }

  Checked folder(Path folder) throws IOException {
    if (options.format == Format.CSV) {
      throw new OperationFailure(folder + " is a folder; name one CSV file");
    }
    RowValues values = values(options.maps, null);
    JsonLayout layout = new JsonLayout(values, options.rows, notes);
    return json(
        new FolderRows(folder, ExportFolder.of(folder, notes), options.encoding, layout), values);
  }

  private Checked json(Rows rows, RowValues values) throws IOException {
    AtomicBoolean typed = new AtomicBoolean(options.isDynamoDbJson());
    if (!typed.get()) {
      rows.anyMatch(
          row -> {
            typed.set(row instanceof Row.Read first && DynamoDbJson.isTyped(first, entity));
            return row instanceof Row.Read;
          });
    }
    if (!typed.get()) {
      return plainRows(rows, values, NestedCells.Source.UNKNOWN);
    }
    boolean oneExport = rows instanceof FolderRows folder && folder.export().hasManifest();
    return items(new Changes(rows, overwrite, oneExport, notes), values, options.converts());
  }

  private Checked csv(InputFile file, String head) throws IOException {
    if (options.rows != null) {
      throw new OperationFailure("--rows is for JSON, and the file is read as CSV");
    }
    CsvHeader header =
        CsvHeader.find(head, options.delimiters(), columns(options.maps))
            .orElseThrow(
                () ->
                    new OperationFailure(
                        head.isBlank() ? "the file is empty" : "the file has no header row"));
    if (header.linesAbove() > 0) {
      notes.add(
          "title",
          "The header is at line %s. What stands above it is left out."
              .formatted(header.linesAbove() + 1));
    }
    Rows rows = new CsvRows(file, header, notes);
    if (TypedCsv.isHeader(header.names())) {
      List<String> maps = options.maps.stream().map(ImportReader::withoutType).toList();
      NumberCells numbers = numbers(header);
      // People edit CSV, so an entity validates it.
      return items(rows.map(row -> TypedCsv.asJson(row, numbers)), values(maps, null), true);
    }
    if (options.isDynamoDbJson()) {
      throw new OperationFailure(
          "a whole table takes DynamoDB JSON, or CSV with types in its header, such as 'id (S)'; for plain rows, name an entity");
    }
    RowValues values = values(options.maps, header);
    List<String> names = header.names().subList(0, header.width());
    values.columns().match(names);
    // Keys may hold the fields that have no column, which only the rows can show.
    if (!new StoredColumns(entity, values.columns()).canTellFrom(names)) {
      ImportPrecheck.checkColumns(values, true);
    }
    return plainRows(rows, values, source(head.substring(header.offset()), header));
  }

  /** The console quotes every name, and an export only those that need it. */
  private NestedCells.Source source(String text, CsvHeader header) {
    if (text.startsWith(new ItemText.Csv(entity, header.delimiter()).header())) {
      return NestedCells.Source.EXPORT;
    }
    return text.startsWith("\"") ? NestedCells.Source.CONSOLE : NestedCells.Source.UNKNOWN;
  }

  private Checked plainRows(Rows rows, RowValues values, NestedCells.Source source)
      throws IOException {
    StoredColumns stored = new StoredColumns(entity, values.columns());
    EntityItems own = new EntityItems(rows.map(stored::marked), entity, values.columns());
    Rows ours = stored.canTell() ? own.withFields(stored) : rows;
    values.nested().survey(ours, values, source);
    return without(own, plain(ours, values, stored::uses), "");
  }

  /** Rows in DynamoDB JSON. */
  private Checked items(Rows rows, RowValues values, boolean convert) throws IOException {
    Rows items = rows.map(DynamoDbJson::read);
    if (options.isDynamoDbJson() && !options.converts()) {
      return stored(items.map(row -> StoredItems.ofTable(row, entity.physical())));
    }
    EntityItems own = new EntityItems(items, entity, values.columns());
    boolean anyIsStored = own.anyIsStored();
    Checked checked =
        !convert && anyIsStored
            ? stored(own.map(row -> StoredItems.ofEntity(row, entity)))
            : plain(own.asPlainRows(anyIsStored), values, own::keeps);
    return without(own, checked, " To import all, name the table " + entity.physical() + ".");
  }

  /** Tells of the rows of other entities that the check passed over. */
  private Checked without(EntityItems own, Checked checked, String advice) {
    String others = own.others().orElse(null);
    if (others != null) {
      if (checked.count == 0) {
        throw Refusal.invalid("No item is of " + entity + ". " + others + advice);
      }
      notes.add("other entities", others + advice);
    }
    return new Checked(
        checked.rows, checked.count, checked.leftOut, checked.values, own.passedOver());
  }

  private Checked stored(Rows items) throws IOException {
    return new Checked(items, StoredItems.count(items, entity.physical()), List.of(), null, 0);
  }

  private Checked plain(Rows rows, RowValues values, Predicate<String> kept) throws IOException {
    long count = ImportPrecheck.check(rows, values);
    for (String rule : values.replacements().unused()) {
      notes.add("--replace " + rule, "--replace " + Refusal.quote(rule) + " matches no value.");
    }
    List<String> leftOut = values.columns().leftOut().stream().filter(kept.negate()).toList();
    return new Checked(rows, count, leftOut, values, 0);
  }

  /** A header is given for CSV, all of whose values are text. */
  private RowValues values(List<String> maps, @Nullable CsvHeader header) {
    Columns columns = columns(maps);
    return new RowValues(
        entity,
        header == null ? Format.JSONL : Format.CSV,
        columns,
        new Replacements(columns, options.replacements),
        new TimeCells(options.dateFormats, options.zone, notes),
        numbers(header),
        new NestedCells(options.nested, notes));
  }

  private NumberCells numbers(@Nullable CsvHeader header) {
    return new NumberCells(options.decimal, header != null && header.delimiter() == ';');
  }

  private Columns columns(List<String> maps) {
    if (options.isDynamoDbJson() && options.converts() && entity.physical().entities().size() > 1) {
      throw new OperationFailure(
          "a table of several entities takes no option for columns or values; name one of them");
    }
    return new Columns(entity, maps);
  }

  private static String withoutType(String map) {
    int split = map.lastIndexOf('=');
    return TypedCsv.withoutType(map.substring(0, split)) + map.substring(split);
  }
}
