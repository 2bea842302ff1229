package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code leanindex openapi}. */
@Command(name = "openapi", hidden = true)
final class OpenApiCommand implements Callable<Integer> {
  private final Shell shell;

  OpenApiCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    shell.err().println("leanindex: openapi is not available yet");
    return ExitCode.FAILURE;
  }
}
