package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code leanindex init}. */
@Command(name = "init", hidden = true)
final class InitCommand implements Callable<Integer> {
  private final Shell shell;

  InitCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() {
    shell.err().println("leanindex: init is not available yet");
    return ExitCode.FAILURE;
  }
}
