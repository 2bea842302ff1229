package dev.leanindex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.transfer.ImportJob;
import dev.leanindex.operations.transfer.ImportReport;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code leanindex import}. */
@Command(
    name = "import",
    description = {
      "Loads JSON or CSV into an entity, or DynamoDB's own exports into an entity or a table.",
      "Running it twice is safe. Exits with 1 if rows were rejected; the others go in."
    })
final class ImportCommand extends Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "An entity, such as tickets, or a table.")
  private String name = "";

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "The file, the folder of an export to S3, or - for standard input.")
  private Path path = Path.of("");

  @Option(
      names = "--overwrite",
      description =
          "Replaces an item that exists, and applies the changes and deletions of an incremental export. Default: skips the row.")
  private boolean overwrite;

  @Option(
      names = "--as-is",
      description = "Stores DynamoDB JSON without deriving keys, for a copy that keeps its drift.")
  private boolean asIs;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  private Charset encoding = UTF_8;

  @Mixin private final FileOptions fileOptions = new FileOptions();

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  private boolean json;

  @Mixin private final ScanOptions.Reads reads = new ScanOptions.Reads();

  @Mixin private final ScanOptions.Writes writes = new ScanOptions.Writes();

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  @Override
  public Integer call() throws IOException {
    TransferSubject subject =
        TransferSubject.of(targetOptions.catalog(shell()), name, fileOptions.format());
    ImportJob job =
        ImportJob.into(subject.resource())
            .options(writes.limit(reads.limit(shell().jobOptions())))
            .readOptions(fileOptions.chosen().format(subject.importFormat()).encoding(encoding))
            .overwrite(overwrite)
            .asIs(asIs);
    if (!subject.wholeTable()) {
      // Before it says that the table is about to change.
      subject.resource().physical().requireReviewed();
    }
    try (Connection target = targetOptions.openForWriting(shell(), subject.resource().physical())) {
      ImportReport report =
          path.toString().equals("-")
              ? job.run(new Target(target), shell().in())
              : job.run(new Target(target), path);
      ImportOutput output = new ImportOutput(name, report);
      print(json ? output.json() : output.text());
      return report.counts().rejected() == 0 ? ExitCode.OK : ExitCode.FINDINGS;
    }
  }
}
