package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.Checkpoint;
import dev.leanindex.indexes.audit.Sweep;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.sweep.SweepKind;
import dev.leanindex.operations.sweep.SweepReport;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The options that audit and repair share. */
final class SweepOptions {

  @Parameters(paramLabel = "TABLE", description = "A declared table, such as tickets.")
  private String table = "";

  @Mixin private final TargetOptions target = new TargetOptions();

  @Option(
      names = "--segments",
      paramLabel = "N",
      description =
          "Parts of the table to scan side by side, 1 to "
              + Checkpoint.MAX_SEGMENTS
              + ". Default: "
              + Sweep.DEFAULT_SEGMENTS
              + ". A resumed run keeps its own.")
  private int segments = Sweep.DEFAULT_SEGMENTS;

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

  @Option(
      names = "--max-read-units",
      paramLabel = "N",
      converter = Rate.class,
      description =
          "Read units a second. Default: " + SweepJob.STACK_READ_UNITS + " on AWS, else no limit.")
  private @Nullable Double readUnits;

  /** Runs the job with these options, prints its report, and returns the exit code. */
  int run(SweepKind kind, JobOptions options, Shell shell) throws IOException {
    Resource resource = target.catalog(shell).table(table);
    boolean repair = kind == SweepKind.REPAIR;
    SweepJob job =
        (repair ? SweepJob.repair(resource) : SweepJob.audit(resource))
            .options(readUnits == null ? options : options.withReadUnitsPerSecond(readUnits))
            .segments(segments)
            .checkpointFolder(shell.state().resolve("checkpoints"))
            .restart(restart);
    if (checkpoint != null) {
      job.checkpointFile(checkpoint);
    }
    // The repair of a draft is refused, and so changes nothing.
    boolean writes = repair && !resource.table().physical().isDraft();
    try (Target opened = writes ? target.openForWriting(shell, resource) : target.open(shell)) {
      SweepReport report = job.run(opened);
      SweepOutput output = new SweepOutput(report);
      shell.out().println(json ? output.json() : output.text());
      return report.isClean() ? ExitCode.OK : ExitCode.FINDINGS;
    }
  }

  /** Reads a limit. */
  static final class Rate implements ITypeConverter<Double> {
    @Override
    public Double convert(String value) {
      if (!value.matches("[0-9]{1,9}(\\.[0-9]{1,2})?") || Double.parseDouble(value) == 0) {
        throw new TypeConversionException(
            Refusal.quote(value) + " is not a number above 0, such as 200");
      }
      return Double.valueOf(value);
    }
  }
}
