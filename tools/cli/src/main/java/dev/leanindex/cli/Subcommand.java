package dev.leanindex.cli;

import dev.leanindex.cli.internal.Shell;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command of {@link Main}, which returns its exit code. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;

  final Shell shell() {
    return Objects.requireNonNull(main).shell;
  }
}
