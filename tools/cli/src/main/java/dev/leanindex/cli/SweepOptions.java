package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.sweep.SweepKind;
import dev.leanindex.operations.sweep.SweepReport;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that audit and repair share. */
final class SweepOptions {

  @Parameters(paramLabel = "TABLE", description = "A declared table, such as tickets.")
  private String table = "";

  @Mixin private final TargetOptions target = new TargetOptions();

  @Mixin private final ScanOptions scan = new ScanOptions();

  @Option(
      names = "--checkpoint",
      paramLabel = "FILE",
      description =
          "Where to keep the progress. Default: under .leanindex, where the same command finds it"
              + " again.")
  private @Nullable Path checkpoint;

  @Option(names = "--restart", description = "Starts over, even if there is a checkpoint.")
  private boolean restart;

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  private boolean json;

  /** Runs the job with these options, prints its report, and returns the exit code. */
  int run(SweepKind kind, JobOptions options, Shell shell) throws IOException {
    Resource resource = target.catalog(shell).table(table);
    boolean repair = kind == SweepKind.REPAIR;
    SweepJob job = scan.job(kind, resource, options, shell).restart(restart);
    if (checkpoint != null && scan.isDistributed()) {
      throw new OperationFailure(
          "with --distributed, Step Functions keeps the progress; leave out --checkpoint");
    }
    if (checkpoint != null) {
      job.checkpointFile(checkpoint);
    }
    // The repair of a draft is refused, and so changes nothing.
    boolean writes = repair && !resource.table().physical().isDraft();
    StopSignal stop = scan.stopSignal();
    try (stop;
        Target opened = writes ? target.openForWriting(shell, resource) : target.open(shell)) {
      SweepReport report = job.run(opened);
      SweepOutput output = new SweepOutput(report);
      shell.out().println(json ? output.json() : output.text());
      return report.isClean() ? ExitCode.OK : ExitCode.FINDINGS;
    }
  }
}
