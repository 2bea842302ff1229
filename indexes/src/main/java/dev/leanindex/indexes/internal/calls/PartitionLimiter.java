package dev.leanindex.indexes.internal.calls;

import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** Holds each of any number of partitions to the same number of capacity units a second. */
final class PartitionLimiter {
  private static final int FEWEST_TO_PRUNE = 1_024;

  private final double unitsPerSecond;
  private final LongSupplier nanoTime;
  private final Map<Object, CapacityLimiter> limiters = new HashMap<>();
  private int pruneAt = FEWEST_TO_PRUNE;

  PartitionLimiter(double unitsPerSecond, LongSupplier nanoTime) {
    this.unitsPerSecond = unitsPerSecond;
    this.nanoTime = nanoTime;
  }

  boolean limits() {
    return Double.isFinite(unitsPerSecond);
  }

  /** Returns the nanoseconds until the units may be spent in all of these partitions. */
  synchronized long book(Map<Object, Double> units) {
    // An idle limiter is as good as a new one, so memory does not grow with the table.
    if (limiters.size() >= pruneAt) {
      limiters.values().removeIf(limiter -> limiter.book(0) == 0);
      pruneAt = Math.max(FEWEST_TO_PRUNE, 2 * limiters.size());
    }
    long wait = 0;
    for (Map.Entry<Object, Double> partition : units.entrySet()) {
      CapacityLimiter limiter =
          limiters.computeIfAbsent(
              partition.getKey(), first -> new CapacityLimiter(unitsPerSecond, nanoTime));
      wait = Math.max(wait, limiter.book(partition.getValue()));
    }
    return wait;
  }
}
