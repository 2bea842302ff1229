package dev.leanindex.cli;

import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.sweep.SweepKind;
import dev.leanindex.operations.sweep.UndoJob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code leanindex repair}. */
@Command(
    name = "repair",
    description = {
      "Makes every item's derived keys right: the backfill for a sparse index.",
      "It writes derived keys and nothing else, is safe beside other writers, and notes each change"
          + " in an undo file. Exit code 1 means that some items are disputed, or need their data"
          + " corrected."
    })
final class RepairCommand extends Subcommand {

  @Parameters(
      paramLabel = "TABLE",
      arity = "0..1",
      description = "A declared table, such as tickets. An undo file names its own.")
  private @Nullable String table;

  @Option(
      names = "--disputed",
      description = "Also corrects the keys that the declaration may be wrong about.")
  private boolean disputed;

  @Option(
      names = "--undo",
      paramLabel = "FILE",
      description = "Puts back what a repair changed, on items that are still as it left them.")
  private @Nullable Path undo;

  @Mixin private final SweepOptions options = new SweepOptions();

  @Mixin private final ScanOptions.Writes writes = new ScanOptions.Writes();

  @Override
  public Integer call() throws IOException {
    JobOptions limited = writes.limit(shell().jobOptions());

    if (undo != null) {
      return undo(undo, limited);
    }
    if (table == null) {
      throw wrongUsage("Missing required parameter: 'TABLE'");
    }
    PhysicalTable declared = options.target.catalog(shell()).table(table);
    SweepJob job =
        options
            .job(SweepKind.REPAIR, declared, limited, shell())
            .correcting(disputed ? declared.indexNames() : List.of());
    // The repair of a draft is refused, and so changes nothing.
    boolean draft = declared.isDraft();
    StopSignal stop = StopSignal.during(options.scan);
    try (stop;
        Connection target =
            draft
                ? options.target.open(shell())
                : options.target.openForWriting(shell(), declared)) {
      return new SweepOutput(job.run(new Target(target))).print(shell().out(), options.json);
    }
  }

  private int undo(Path file, JobOptions limited) throws IOException {
    if (disputed) {
      throw new OperationFailure("--undo corrects nothing; leave out --disputed");
    }
    if (options.hasProgress()) {
      throw new OperationFailure("--undo keeps no progress; leave out --checkpoint and --restart");
    }
    if (options.scan.isGiven()) {
      throw new OperationFailure(
          "--undo scans nothing; leave out --distributed, --workers and --segments");
    }
    UndoJob job =
        UndoJob.of(file)
            .options(options.scan.limit(limited))
            .checkpointFolder(shell().checkpoints());
    PhysicalTable declared =
        options.target.catalog(shell()).table(table == null ? job.table() : table);
    try (Connection target = options.target.open(shell())) {
      tell("About to change " + target.whereabouts(declared));
      UndoJob.Report report = job.run(new Target(target), declared);
      String name = target.settings().deployment(declared).name();
      print(options.json ? SweepOutput.ascii(report) : text(name, report));
      return report.rejected() == 0 ? ExitCode.OK : ExitCode.FINDINGS;
    }
  }

  private static String text(String table, UndoJob.Report report) {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s: %,d changes undone, %,d not in effect, %,d skipped, %,d rejected by DynamoDB",
            table,
            report.restored(),
            report.unchanged(),
            report.skipped(),
            report.rejected()));
    if (report.skipped() > 0) {
      lines.add("Items that have changed or gone since the repair are skipped.");
    }
    report.examples().forEach(id -> lines.add("  " + SweepOutput.printable(id)));
    return String.join("\n", lines);
  }
}
