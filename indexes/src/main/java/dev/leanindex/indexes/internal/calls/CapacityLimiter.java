package dev.leanindex.indexes.internal.calls;

import dev.leanindex.indexes.Refusal;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Holds the threads that share it to a number of capacity units a second. A call's cost is known
 * only afterwards, so a caller books an estimate first and settles later. Idle time earns no burst.
 */
final class CapacityLimiter {
  private static final double NANOS_PER_SECOND = 1e9;

  private final double unitsPerSecond;
  private final LongSupplier nanoTime;
  private long nextFree;

  CapacityLimiter(double unitsPerSecond, LongSupplier nanoTime) {
    if (!(unitsPerSecond > 0)) {
      throw new IllegalArgumentException("A capacity limit must be above 0.");
    }
    this.unitsPerSecond = unitsPerSecond;
    this.nanoTime = nanoTime;
    nextFree = nanoTime.getAsLong();
  }

  double unitsPerSecond() {
    return unitsPerSecond;
  }

  /** Books the units and waits for their turn. */
  void await(double units) {
    sleep(book(units));
  }

  static void sleep(long nanos) {
    try {
      TimeUnit.NANOSECONDS.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(Refusal.Reason.UNAVAILABLE, "The job was interrupted.", e);
    }
  }

  /** Returns the nanoseconds until the units may be spent. */
  synchronized long book(double units) {
    long now = nanoTime.getAsLong();
    long wait = Math.max(0, nextFree - now);
    nextFree = now + wait + nanos(units);
    return wait;
  }

  synchronized void settle(double booked, double spent) {
    nextFree += nanos(spent - booked);
  }

  private long nanos(double units) {
    return Math.round(units / unitsPerSecond * NANOS_PER_SECOND);
  }
}
