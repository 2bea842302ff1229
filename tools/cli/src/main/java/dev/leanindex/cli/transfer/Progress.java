package dev.leanindex.cli.transfer;

import dev.leanindex.cli.command.Shell;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Says how far a long job has come, every few seconds. */
final class Progress {
  private static final Duration INTERVAL = Duration.ofSeconds(5);

  private final Shell shell;
  private Instant last;

  Progress(Shell shell) {
    this.shell = shell;
    last = shell.clock().instant();
  }

  void tell(Supplier<String> state) {
    Instant now = shell.clock().instant();
    if (now.isAfter(last.plus(INTERVAL))) {
      last = now;
      shell.err().println(state.get());
    }
  }
}
