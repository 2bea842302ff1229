package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.sweep.SweepKind;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code leanindex repair}. */
@Command(
    name = "repair",
    description = {
      "Makes every item's derived keys right: the backfill for a sparse index.",
      "It writes derived keys and nothing else, and is safe beside other writers. Exit code 1 means"
          + " that some items need their data corrected."
    })
final class RepairCommand implements Callable<Integer> {

  @Mixin private final SweepOptions options = new SweepOptions();

  @Option(
      names = "--max-write-units",
      paramLabel = "N",
      converter = SweepOptions.Rate.class,
      description =
          "Write units a second. Default: "
              + SweepJob.STACK_WRITE_UNITS
              + " on AWS, else no limit.")
  private @Nullable Double writeUnits;

  private final Shell shell;

  RepairCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    JobOptions job = shell.jobOptions();
    return options.run(
        SweepKind.REPAIR,
        writeUnits == null ? job : job.withWriteUnitsPerSecond(writeUnits),
        shell);
  }
}
