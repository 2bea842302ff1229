package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.operations.sweep.SweepKind;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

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

  @Mixin private final ScanOptions.Writes writes = new ScanOptions.Writes();

  private final Shell shell;

  RepairCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    return options.run(SweepKind.REPAIR, writes.limit(shell.jobOptions()), shell);
  }
}
