package dev.leanindex.operations.internal.progress;

import dev.leanindex.operations.JobOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Logs how far a job has come every few seconds, also while it waits for DynamoDB. */
public final class Progress implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(5);
  private static final long TICK_MILLIS = 100;

  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final JobOptions options;
  private final Supplier<String> state;
  private Instant last;

  private Progress(JobOptions options, Supplier<String> state) {
    this.options = options;
    this.state = state;
    last = options.clock().instant();
  }

  /** Another thread asks for the state, until the result is closed. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing ends the task.
  public static Progress start(JobOptions options, Supplier<String> state) {
    Progress progress = new Progress(options, state);
    progress.timer.scheduleWithFixedDelay(
        progress::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    return progress;
  }

  /** No line follows. */
  @Override
  public synchronized void close() {
    timer.shutdown();
  }

  synchronized void tick() {
    Instant now = options.clock().instant();
    if (!timer.isShutdown() && !now.isBefore(last.plus(INTERVAL))) {
      last = now;
      options.log(state.get());
    }
  }
}
