package dev.leanindex.cli;

import dev.leanindex.cli.internal.Shell;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.sweep.SweepKind;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that audit and repair share. */
final class SweepOptions {

  @Mixin final TargetOptions target = new TargetOptions();

  @Mixin final ScanOptions scan = new ScanOptions();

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
  boolean json;

  /** Whether any option about progress is given. */
  boolean hasProgress() {
    return checkpoint != null || restart;
  }

  /** A job with these options. */
  SweepJob job(SweepKind kind, PhysicalTable table, JobOptions options, Shell shell) {
    SweepJob job = scan.job(kind, table, options, shell).restart(restart);
    if (checkpoint != null && scan.isDistributed()) {
      throw new OperationFailure(
          "with --distributed, Step Functions keeps the progress; leave out --checkpoint");
    }
    return checkpoint == null ? job : job.checkpointFile(checkpoint);
  }
}
