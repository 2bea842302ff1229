package dev.leanindex.cli;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.transfer.ExportJob;
import dev.leanindex.operations.transfer.ExportReport;
import dev.leanindex.operations.transfer.Format;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code leanindex export}. */
@Command(
    name = "export",
    description =
        "Writes an entity's items as JSON Lines, CSV or DynamoDB JSON, or a whole table as DynamoDB JSON.")
final class ExportCommand extends Subcommand {
  private static final Path STANDARD_OUTPUT = Path.of("-");

  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "An entity, such as tickets, or a table.")
  private String name = "";

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Replaced only once the export is complete. Default: standard output.")
  private Path output = STANDARD_OUTPUT;

  @Option(
      names = "--format",
      paramLabel = "jsonl|csv|dynamodb",
      description =
          "Default: dynamodb for a table. For an entity, by the file's name, or else jsonl.")
  private @Nullable Format givenFormat;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "For CSV: one of , ; | and tab. Default: a comma, or a tab for a .tsv file.")
  private @Nullable Character delimiter;

  @Option(names = "--json", description = "With --output, prints the result as one JSON object.")
  private boolean json;

  @Mixin private final ScanOptions.Reads reads = new ScanOptions.Reads();

  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  @Override
  public Integer call() throws IOException {
    Catalog catalog = targetOptions.catalog(shell());
    TransferSubject subject = TransferSubject.of(catalog, name, givenFormat);
    boolean toFile = !output.equals(STANDARD_OUTPUT);
    if (json && !toFile) {
      throw new OperationFailure(
          "--json needs --output, since the items go to standard output; they are JSON Lines without it");
    }
    ExportJob job = job(subject).options(reads.limit(shell().jobOptions()));
    if (catalog.origin().declaration().isPresent() && subject.passesOverTable(name)) {
      tell(
          "This exports the declared fields of the entity %s. For a whole copy of the table, add --format dynamodb."
              .formatted(name));
    }
    try (Connection target = targetOptions.open(shell())) {
      ExportReport report =
          toFile ? job.run(new Target(target), output) : job.run(new Target(target), shell().out());
      report.warnings().forEach(warning -> tell(Failures.oneLine(warning)));
      (toFile ? shell().out() : shell().err()).println(json ? json(report) : text(report));
    }
    return ExitCode.OK;
  }

  private ExportJob job(TransferSubject subject) {
    if (output.toString().matches("(?i).*\\.(xlsx?|ods)")) {
      throw new OperationFailure(
          "export writes no workbooks; name a .csv file, which spreadsheets open");
    }
    Resource resource = subject.resource();
    Format format = subject.formatOf(output);
    if (format == Format.CSV) {
      boolean tabs = output.toString().matches("(?is).*\\.tsv(\\.gz)?");
      return ExportJob.csv(resource, Objects.requireNonNullElse(delimiter, tabs ? '\t' : ','));
    }
    if (delimiter != null) {
      throw new OperationFailure("--delimiter is for --format csv");
    }
    if (format != Format.DYNAMODB) {
      return ExportJob.jsonLines(resource);
    }
    return subject.wholeTable()
        ? ExportJob.dynamoDbJson(resource.physical())
        : ExportJob.dynamoDbJsonOfEntity(resource);
  }

  private String json(ExportReport report) {
    Map<String, Object> members = new LinkedHashMap<>();
    members.put("exported", report.exported());
    members.put("readUnits", report.readUnits());
    members.put("table", name);
    members.put("warnings", report.warnings());
    return Json.text(members);
  }

  private String text(ExportReport report) {
    return "Exported %s %s of %s, for %s read units."
        .formatted(
            report.exported(),
            report.exported() == 1 ? "item" : "items",
            name,
            BigDecimal.valueOf(report.readUnits()).stripTrailingZeros().toPlainString());
  }
}
