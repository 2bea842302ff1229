package dev.leanindex.cli.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.cli.command.CommandFailure;
import dev.leanindex.cli.command.Failures;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.cli.connect.Target;
import dev.leanindex.cli.connect.TargetOptions;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Writer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;
import software.amazon.awssdk.core.exception.SdkException;

/** {@code leanindex import}. */
@Command(
    name = "import",
    description = {
      "Loads JSON Lines or CSV into a table, validated as by the API. Running it twice is safe.",
      "Exits with 1 if rows were rejected; the others go in."
    })
public final class ImportCommand implements Callable<Integer> {
  @Parameters(index = "0", paramLabel = "TABLE", description = "A declared table, such as tickets.")
  private String tableName = "";

  @Parameters(index = "1", paramLabel = "FILE", description = "The file, or - for standard input.")
  private Path path = Path.of("");

  @Option(
      names = "--overwrite",
      description = "Replaces the fields of an item that exists. Default: skips the row.")
  private boolean overwrite;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = EncodingConverter.class,
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Mixin private final ReadingOptions readingOptions = new ReadingOptions();

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  private boolean json;

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  private final Shell shell;

  public ImportCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Resource resource = shell.catalog().resource(tableName);
    try (Target target = targetOptions.open(shell);
        InputFile file = InputFile.open(path, shell.in(), encoding)) {
      Notes notes = new Notes();
      ReadingOptions.Reading reading;
      long rows;
      try {
        reading = readingOptions.read(path, file, resource.table(), notes);
        rows = Survey.check(reading.rows(), reading.values());
      } catch (CommandFailure | Refusal e) {
        throw new CommandFailure("nothing was imported: " + e.getMessage(), e);
      }
      List<String> leftOut = reading.values().columns().leftOut();
      if (!leftOut.isEmpty()) {
        shell
            .err()
            .println(
                Failures.oneLine(
                    "Columns that match no field are left out: "
                        + String.join(", ", leftOut.stream().map(Refusal::quote).toList())
                        + "."));
      }
      notes.all().forEach(shell.err()::println);

      ImportReport report = new ImportReport(shell, rows);
      DeployedTable table = target.settings().table(resource);
      target.require(table);
      Writer writer = new Writer(target.client(), table, shell.clock());
      try {
        new Loader(writer, reading.values(), overwrite, report).load(reading.rows());
      } catch (Refusal | SdkException e) {
        // That refusal's own advice, to look before writing again, does not hold for an import.
        boolean replyLost =
            e instanceof Refusal refusal && refusal.reason() == Refusal.Reason.OUTCOME_UNKNOWN;
        throw new CommandFailure(
            "the import into %s at %s stopped (%s), and running it again is safe: %s"
                .formatted(
                    table.name(),
                    target.name(),
                    report.counts(),
                    replyLost ? "DynamoDB did not answer." : Failures.describe(e)),
            e);
      }
      shell
          .out()
          .println(json ? report.json(tableName, leftOut, notes.all()) : report.text(tableName));
      return report.exitCode();
    }
  }

  /** Reads {@code --encoding}. */
  static final class EncodingConverter implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException e) {
        throw new TypeConversionException("use a name such as UTF-8, windows-1252 or UTF-16");
      }
    }
  }
}
