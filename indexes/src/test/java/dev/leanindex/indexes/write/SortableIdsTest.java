package dev.leanindex.indexes.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SortableIdsTest {

  @Test
  void idsSortByTheirTimeAlsoWithinAMillisecond() {
    SortableIds ids = new SortableIds();
    Instant now = Instant.parse("2026-06-23T09:14:00Z");

    List<String> made =
        IntStream.range(0, 10_000).mapToObj(i -> ids.next(now.plusMillis(i / 5_000))).toList();

    assertThat(made).isSorted().doesNotHaveDuplicates();
    UUID first = UUID.fromString(made.get(0));
    assertThat(List.of(first.version(), first.variant())).containsExactly(7, 2);
    assertThat(first.getMostSignificantBits() >>> 16).isEqualTo(now.toEpochMilli());
  }
}
