package dev.leanindex.indexes.internal.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class CapacityLimiterTest {
  private static final long SECOND = 1_000_000_000L;

  private final AtomicLong now = new AtomicLong(-5 * SECOND);
  private final CapacityLimiter limiter = new CapacityLimiter(10, now::get);

  @Test
  void callersQueueBehindWhatIsBooked() {
    assertThat(List.of(limiter.book(10), limiter.book(5), limiter.book(1)))
        .containsExactly(0L, SECOND, 3 * SECOND / 2);
  }

  @Test
  void aCallThatCostMoreOrLessMovesTheNextOne() {
    limiter.book(1);
    limiter.settle(1, 20);
    assertThat(limiter.book(10)).isEqualTo(2 * SECOND);

    limiter.settle(10, 0);
    assertThat(limiter.book(1)).isEqualTo(2 * SECOND);
  }

  @Test
  void idleTimeEarnsNoBurst() {
    now.addAndGet(60 * SECOND);

    assertThat(List.of(limiter.book(10), limiter.book(10))).containsExactly(0L, SECOND);
  }

  @Test
  void withoutALimitNobodyWaits() {
    CapacityLimiter free = new CapacityLimiter(Double.POSITIVE_INFINITY, now::get);

    assertThat(List.of(free.book(1e6), free.book(1e6))).containsOnly(0L);
  }
}
