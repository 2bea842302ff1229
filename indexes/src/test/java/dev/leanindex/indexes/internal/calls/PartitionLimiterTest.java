package dev.leanindex.indexes.internal.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionLimiterTest {
  private static final long SECOND = 1_000_000_000L;

  private final PartitionLimiter limiter = new PartitionLimiter(10, () -> 0);

  @Test
  void aWriteWaitsForTheBusiestOfItsPartitionsAndForNoOther() {
    limiter.book(Map.of("OPEN", 20.0, "ann", 5.0));

    assertThat(limiter.book(Map.of("OPEN#1", 1.0))).isZero();
    assertThat(limiter.book(Map.of("ann", 1.0))).isEqualTo(SECOND / 2);
    assertThat(limiter.book(Map.of("ann", 1.0, "OPEN", 1.0))).isEqualTo(2 * SECOND);
  }

  @Test
  void aHotPartitionIsRememberedAmongAnyNumberOfOthers() {
    limiter.book(Map.of("OPEN", 10.0));
    IntStream.range(0, 5_000).forEach(n -> limiter.book(Map.of(n, 0.0)));

    assertThat(limiter.book(Map.of("OPEN", 1.0))).isEqualTo(SECOND);
  }
}
