package dev.leanindex.cli.audit;

import dev.leanindex.cli.command.CommandFailure;
import dev.leanindex.cli.command.Failures;
import dev.leanindex.cli.command.Shell;
import dev.leanindex.cli.connect.Target;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.Checkpoint;
import dev.leanindex.indexes.audit.Sweep;
import dev.leanindex.indexes.audit.Tally;
import dev.leanindex.indexes.schema.DeployedTable;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** Runs a sweep for a command: from its checkpoint, with progress, to its report. */
record SweepRun(Shell shell, SweepOptions options, Job job) {
  private static final long PROGRESS_SECONDS = 5;

  Tally run(BiFunction<Target, DeployedTable, Sweep.Builder> sweeps) throws IOException {
    Resource resource = shell.catalog().resource(options.table);
    if (options.segments < 1 || options.segments > Checkpoint.MAX_SEGMENTS) {
      throw new CommandFailure("--segments must be from 1 to " + Checkpoint.MAX_SEGMENTS);
    }
    try (Target target = options.target.open(shell)) {
      DeployedTable table = target.settings().table(resource);
      TableDescription live = target.require(table);
      if (job == Job.REPAIR) {
        // What an interrupted audit found would no longer be true.
        CheckpointFile.discard(shell, Binding.of(Job.AUDIT, table, live));
      }
      try (CheckpointFile file =
          CheckpointFile.open(shell, options.checkpoint, Binding.of(job, table, live))) {
        Optional<Checkpoint> resumed = file.load(options.restart);
        Sweep sweep =
            sweeps
                .apply(target, table)
                .from(resumed.orElseGet(() -> Checkpoint.start(options.segments)))
                .saveTo(file::save)
                .readUnitsPerSecond(
                    SweepOptions.limit(options.readUnits, target, SweepOptions.STACK_READ_UNITS))
                .build();
        Tally tally = runWithProgress(sweep, live);
        Report report = new Report(job, table, tally, resumed.isPresent());
        shell.out().println(options.json ? report.json() : report.text());
        file.delete();
        return tally;
      }
    }
  }

  private Tally runWithProgress(Sweep sweep, TableDescription live) {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Future<?> progress =
        timer.scheduleWithFixedDelay(
            () -> shell.err().println(progress(sweep.tally(), live)),
            PROGRESS_SECONDS,
            PROGRESS_SECONDS,
            TimeUnit.SECONDS);
    try {
      return sweep.run();
    } catch (Refusal | SdkException e) {
      throw new CommandFailure(Failures.describe(e) + " The same command carries on from here.", e);
    } finally {
      progress.cancel(false);
      timer.shutdown();
    }
  }

  private String progress(Tally tally, TableDescription live) {
    // DynamoDB's count of items is up to six hours old.
    long total = Objects.requireNonNullElse(live.itemCount(), 0L);
    return "Scanned "
        + Report.number(tally.scanned())
        + (total > tally.scanned() ? " of about " + Report.number(total) : "")
        + ", drifted "
        + Report.number(tally.drifted())
        + (job == Job.REPAIR ? ", repaired " + Report.number(tally.repaired()) : "");
  }
}
