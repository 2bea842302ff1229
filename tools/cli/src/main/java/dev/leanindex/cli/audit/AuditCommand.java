package dev.leanindex.cli.audit;

import dev.leanindex.cli.command.ExitCode;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.indexes.audit.Sweep;
import dev.leanindex.indexes.audit.Tally;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code leanindex audit}. */
@Command(
    name = "audit",
    description = {
      "Finds items whose derived keys are missing, stale or wrong.",
      "It scans the whole table and writes nothing. It also lists the items that cannot be"
          + " indexed. Exit code 1 means that it found some of either."
    })
public final class AuditCommand implements Callable<Integer> {
  @Mixin private final SweepOptions options = new SweepOptions();

  private final Shell shell;

  public AuditCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    Tally tally =
        new SweepRun(shell, options, Job.AUDIT)
            .run((target, table) -> Sweep.audit(target.client(), table));
    return tally.drifted() + tally.unfixable() == 0 ? ExitCode.OK : ExitCode.FINDINGS;
  }
}
