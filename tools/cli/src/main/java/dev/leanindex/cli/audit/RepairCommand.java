package dev.leanindex.cli.audit;

import dev.leanindex.cli.command.ExitCode;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.indexes.audit.Sweep;
import dev.leanindex.indexes.audit.Tally;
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
public final class RepairCommand implements Callable<Integer> {
  /** Half of what one partition of an index takes, and a bucket is one partition. */
  private static final int STACK_WRITE_UNITS = 500;

  @Mixin private final SweepOptions options = new SweepOptions();

  @Option(
      names = "--max-write-units",
      paramLabel = "N",
      converter = SweepOptions.Rate.class,
      description =
          "Write units a second. Default: " + STACK_WRITE_UNITS + " on a stack, else no limit.")
  private @Nullable Double writeUnits;

  private final Shell shell;

  public RepairCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Tally tally =
        new SweepRun(shell, options, Job.REPAIR)
            .run(
                (target, table) ->
                    Sweep.repair(target.client(), table)
                        .writeUnitsPerSecond(
                            SweepOptions.limit(writeUnits, target, STACK_WRITE_UNITS)));
    return tally.unfixable() == 0 ? ExitCode.OK : ExitCode.FINDINGS;
  }
}
