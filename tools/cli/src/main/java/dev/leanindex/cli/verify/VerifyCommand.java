package dev.leanindex.cli.verify;

import dev.leanindex.cli.command.ExitCode;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.cli.connect.Target;
import dev.leanindex.cli.connect.TargetOptions;
import dev.leanindex.functions.catalog.Resource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code leanindex verify}. */
@Command(
    name = "verify",
    description = {
      "Compares the live tables with the declaration, and prints the steps between them.",
      "It changes nothing. Run it before a deploy that adds, changes or drops an index. Exit code 1"
          + " means that there are differences."
    })
public final class VerifyCommand implements Callable<Integer> {
  @Mixin private final TargetOptions targetOptions = new TargetOptions();

  @Option(names = "--json", description = "Prints the result as one JSON object.")
  private boolean json;

  private final Shell shell;

  public VerifyCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws IOException {
    try (Target target = targetOptions.open(shell)) {
      Goal goal = Goal.of(target, targetOptions.overrides(), shell.project());
      List<Comparison> tables = new ArrayList<>();
      for (Resource resource : shell.catalog().resources()) {
        Subject subject = Subject.of(resource, target, goal.settings());
        tables.add(new Comparison(subject, target.describe(subject.wanted()).orElse(null)));
      }
      Verdict verdict =
          Verdict.of(tables, goal, new CommandLines(target, targetOptions.overrides()));
      shell.out().println(json ? verdict.json() : verdict.text());
      return verdict.differences().isEmpty() ? ExitCode.OK : ExitCode.FINDINGS;
    }
  }
}
