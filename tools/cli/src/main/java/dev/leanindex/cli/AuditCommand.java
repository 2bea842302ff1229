package dev.leanindex.cli;

import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.sweep.SweepJob;
import dev.leanindex.operations.sweep.SweepKind;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code leanindex audit}. */
@Command(
    name = "audit",
    description = {
      "Finds items whose derived keys are missing, stale, wrong or disputed.",
      "It scans the whole table and writes nothing. It also lists the items that cannot be"
          + " indexed. Exit code 1 means that it found some of any kind."
    })
final class AuditCommand extends Subcommand {
  @Parameters(paramLabel = "TABLE", description = "A declared table, such as tickets.")
  private String table = "";

  @Option(
      names = "--findings",
      paramLabel = "FILE",
      description =
          "Writes every finding to this file as JSON Lines, with the keys as they are and as they should be.")
  private @Nullable Path findings;

  @Mixin private final SweepOptions options = new SweepOptions();

  @Override
  public Integer call() throws IOException {
    PhysicalTable declared = options.target.catalog(shell()).table(table);
    SweepJob job = options.job(SweepKind.AUDIT, declared, shell().jobOptions(), shell());
    if (findings != null) {
      job.findingsFile(findings);
    }
    StopSignal stop = StopSignal.during(options.scan);
    try (stop;
        Connection target = options.target.open(shell())) {
      return new SweepOutput(job.run(new Target(target))).print(shell().out(), options.json);
    }
  }
}
