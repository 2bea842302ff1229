package dev.leanindex.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.cli.command.CommandFailure;
import dev.leanindex.cli.command.ExitCode;
import dev.leanindex.cli.command.Failures;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.cli.connect.Target;
import dev.leanindex.cli.connect.TargetOptions;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.json.Json;
import dev.leanindex.indexes.audit.TableScan;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** {@code leanindex export}. */
@Command(
    name = "export",
    description = "Writes a table's items as JSON Lines, which import restores exactly, or as CSV.")
public final class ExportCommand implements Callable<Integer> {
  private static final int PAGE_ITEMS = 1_000;

  @Parameters(index = "0", paramLabel = "TABLE", description = "A declared table, such as tickets.")
  private String tableName = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Replaced only once the export is complete. Default: standard output.")
  private Path output = InputFile.STANDARD_STREAM;

  @Option(
      names = "--format",
      paramLabel = "jsonl|csv",
      converter = Format.Converter.class,
      description = "Default: by the file's name, or else jsonl.")
  private @Nullable Format givenFormat;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      converter = Delimiters.class,
      description = "For CSV: one of , ; | and tab. Default: a comma, or a tab for a .tsv file.")
  private @Nullable Character delimiter;

  @Option(names = "--json", description = "With --output, prints the result as one JSON object.")
  private boolean json;

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  private final Shell shell;
  private long exported;
  private double readUnits;

  public ExportCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Resource resource = shell.catalog().resource(tableName);
    boolean toFile = !output.equals(InputFile.STANDARD_STREAM);
    if (json && !toFile) {
      throw new CommandFailure(
          "--json needs --output, since the items go to standard output; they are JSON Lines without it");
    }
    ItemText text = itemText(resource.table());
    OddValues odd = new OddValues(resource.table());
    try (Target target = targetOptions.open(shell)) {
      DeployedTable table = target.settings().table(resource);
      target.require(table);
      TableScan scan = TableScan.of(target.client(), table).consistent();
      if (toFile) {
        // Without the mark, Excel reads a CSV file in the system's old encoding.
        String mark = text instanceof ItemText.Csv ? TextInput.BYTE_ORDER_MARK : "";
        ReplacedFile.write(
            output, out -> write(scan, resource.table(), mark + text.header(), text, odd, out));
      } else {
        write(scan, resource.table(), text.header(), text, odd, shell.out());
      }
    }
    odd.warnings().forEach(warning -> shell.err().println(Failures.oneLine(warning)));
    (toFile ? shell.out() : shell.err()).println(result(odd));
    return ExitCode.OK;
  }

  private ItemText itemText(Table table) {
    if (output.toString().matches("(?i).*\\.(xlsx?|ods)")) {
      throw new CommandFailure(
          "export writes no workbooks; name a .csv file, which spreadsheets open");
    }
    Format format =
        givenFormat != null ? givenFormat : Format.ofFileName(output).orElse(Format.JSONL);
    if (format == Format.CSV) {
      boolean tabs = output.toString().toLowerCase(Locale.ROOT).endsWith(".tsv");
      return new ItemText.Csv(table, Objects.requireNonNullElse(delimiter, tabs ? '\t' : ','));
    }
    if (delimiter != null) {
      throw new CommandFailure("--delimiter is for --format csv");
    }
    return new ItemText.JsonLines();
  }

  private void write(
      TableScan scan, Table table, String header, ItemText text, OddValues odd, OutputStream out)
      throws IOException {
    Progress progress = new Progress(shell);
    StringBuilder lines = new StringBuilder(header);
    Key after = null;
    do {
      TableScan.Page page = page(scan, after);
      for (Map<String, AttributeValue> stored : page.items()) {
        Item item = table.read(stored);
        odd.inspect(stored, item);
        lines.append(text.line(item));
      }
      out.write(lines.toString().getBytes(UTF_8));
      if (out instanceof PrintStream silentOnFailure && silentOnFailure.checkError()) {
        throw new CommandFailure("the export is incomplete: standard output is closed or full");
      }
      lines.setLength(0);
      exported += page.items().size();

      progress.tell(() -> exported + " items so far");
      after = page.next();
    } while (after != null);
  }

  private TableScan.Page page(TableScan scan, @Nullable Key after) {
    return Patience.retrying(
        budget -> {
          TableScan.Page page = scan.page(after, PAGE_ITEMS, budget);
          readUnits += budget.readUnits();
          return page;
        });
  }

  private String result(OddValues odd) {
    if (json) {
      return Json.text(
          new TreeMap<>(
              Map.of(
                  "table",
                  tableName,
                  "exported",
                  exported,
                  "readUnits",
                  readUnits,
                  "warnings",
                  odd.warnings())));
    }
    return "Exported %s %s of %s, for %s read units."
        .formatted(
            exported,
            exported == 1 ? "item" : "items",
            tableName,
            BigDecimal.valueOf(readUnits).stripTrailingZeros().toPlainString());
  }
}
