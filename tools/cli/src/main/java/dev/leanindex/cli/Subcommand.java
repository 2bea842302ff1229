package dev.leanindex.cli;

import dev.leanindex.cli.internal.Shell;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/** A command of {@link Main}, which returns its exit code. */
abstract class Subcommand implements Callable<Integer> {
  private static final int HIGHEST_PORT = 65_535;

  @ParentCommand private @Nullable Main main;
  @Spec private @Nullable CommandSpec spec;

  final Shell shell() {
    return Objects.requireNonNull(main).shell;
  }

  /** Prints a line of the result. */
  final void print(Object line) {
    shell().out().println(line);
  }

  /** Prints a line for the person who waits, which is no part of the result. */
  final void tell(String line) {
    shell().err().println(line);
  }

  final boolean isGiven(String option) {
    return Objects.requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
  }

  final ParameterException wrongUsage(String message) {
    return new ParameterException(Objects.requireNonNull(spec).commandLine(), message);
  }

  /** Refuses a number that is no port. 0 means any free one. */
  final void checkPort(int port) {
    if (port < 0 || port > HIGHEST_PORT) {
      throw wrongUsage("a port is a number from 0 to " + HIGHEST_PORT + ", not " + port);
    }
  }
}
