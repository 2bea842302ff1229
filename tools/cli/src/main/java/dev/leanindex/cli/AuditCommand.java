package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.operations.sweep.SweepKind;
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
final class AuditCommand implements Callable<Integer> {
  @Mixin private final SweepOptions options = new SweepOptions();

  private final Shell shell;

  AuditCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    return options.run(SweepKind.AUDIT, shell.jobOptions(), shell);
  }
}
