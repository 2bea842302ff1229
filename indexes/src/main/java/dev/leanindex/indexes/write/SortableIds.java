package dev.leanindex.indexes.write;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.UUID;

/** UUIDs of version 7, as RFC 9562 has them. Those of one process never go backwards. */
final class SortableIds {

  private static final int COUNTER_BITS = 12;
  private static final long VERSION = 7L << COUNTER_BITS;
  private static final long VARIANT = Long.MIN_VALUE;

  /** Unlike other generators, this does not repeat itself after a Lambda snapshot is restored. */
  private final SecureRandom random = new SecureRandom();

  /** Milliseconds, then a counter within each. */
  private long last;

  synchronized String next(Instant now) {
    last = Math.max(last + 1, now.toEpochMilli() << COUNTER_BITS);
    long counter = last & ((1 << COUNTER_BITS) - 1);
    long high = (last >>> COUNTER_BITS) << Short.SIZE | VERSION | counter;
    return new UUID(high, VARIANT | random.nextLong() >>> 2).toString();
  }
}
