package dev.leanindex.indexes.calls;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apiguardian.api.API;

/**
 * Makes the calls of one long job, within its capacity limits and with its retries. Threads may
 * share it.
 */
@API(status = INTERNAL)
public final class JobCalls {
  private final JobRetry retry;
  private final CapacityLimiter reads;
  private final CapacityLimiter writes;
  private final Consumer<Budget> meter;
  private volatile double lastWriteUnits = 1;
  private volatile boolean stopped;

  /**
   * The limits are in capacity units a second; infinity means none.
   *
   * @param meter is told what each call spent, also one that failed
   */
  public JobCalls(JobRetry retry, double readLimit, double writeLimit, Consumer<Budget> meter) {
    this.retry = retry;
    reads = new CapacityLimiter(readLimit, System::nanoTime);
    writes = new CapacityLimiter(writeLimit, System::nanoTime);
    this.meter = meter;
  }

  public double readLimit() {
    return reads.unitsPerSecond();
  }

  /** Waits until the expected units are free, and then reads. */
  public <T> T read(double expectedUnits, Function<Budget, T> call) {
    reads.await(expectedUnits);
    return send(Budget.of(JobRetry.TIME), expectedUnits, call);
  }

  /**
   * Waits for as many write units as the last write took, and then writes one item.
   *
   * @param readsFirst whether the call is expected to read the item too
   * @param failedWrites counts the writes that were turned down, which are billed and not reported
   */
  public <T> T write(boolean readsFirst, Function<Budget, T> call, ToIntFunction<T> failedWrites) {
    double expectedReads = readsFirst ? 1 : 0;
    if (readsFirst) {
      reads.await(expectedReads);
    }
    double expectedWrites = lastWriteUnits;
    writes.await(expectedWrites);
    Budget budget = Budget.of(JobRetry.TIME);
    T result = send(budget, expectedReads, call);
    double units = budget.writeUnits() + failedWrites.applyAsInt(result);
    lastWriteUnits = Math.max(1, units);
    writes.settle(expectedWrites, units);
    return result;
  }

  /** From now on a call that fails is not sent again. */
  public void stop() {
    stopped = true;
  }

  public boolean isStopped() {
    return stopped;
  }

  private <T> T send(Budget budget, double bookedReads, Function<Budget, T> call) {
    try {
      return retry.run(call, budget, this::isStopped);
    } finally {
      reads.settle(bookedReads, budget.readUnits());
      meter.accept(budget);
    }
  }
}
