package dev.leanindex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.transfer.ImportJob;
import dev.leanindex.operations.transfer.ImportReport;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** {@code leanindex import}. */
@Command(
    name = "import",
    description = {
      "Loads JSON Lines or CSV into a table, validated as by the API. Running it twice is safe.",
      "Exits with 1 if rows were rejected; the others go in."
    })
final class ImportCommand implements Callable<Integer> {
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

  @Mixin private final FileOptions fileOptions = new FileOptions();

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  private boolean json;

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  private final Shell shell;

  ImportCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    ImportJob job =
        ImportJob.into(targetOptions.catalog(shell).resource(tableName))
            .options(shell.jobOptions())
            .readOptions(fileOptions.chosen().encoding(encoding))
            .overwrite(overwrite);
    try (Target target = targetOptions.open(shell)) {
      ImportReport report =
          path.toString().equals("-") ? job.run(target, shell.in()) : job.run(target, path);
      ImportOutput output = new ImportOutput(tableName, report);
      shell.out().println(json ? output.json() : output.text());
      return report.counts().rejected() == 0 ? ExitCode.OK : ExitCode.FINDINGS;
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
