package dev.leanindex.operations.internal.progress;

import static dev.leanindex.testkit.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.operations.JobOptions;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final AtomicLong seconds = new AtomicLong();
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final InstantSource time = () -> Instant.ofEpochSecond(seconds.get());
  private final JobOptions options =
      JobOptions.DEFAULT.withLog(lines::add).withClock(time.withZone(ZoneOffset.UTC));

  @Test
  void aLineComesEveryFiveSecondsAndNoneAfterTheEnd() {
    Progress progress = Progress.start(options, () -> "at " + seconds);
    for (int second = 1; second <= 20; second++) {
      seconds.set(second);
      progress.tick();
      if (second == 12) {
        progress.close();
      }
    }

    assertThat(lines).containsExactly("at 5", "at 10");
  }

  @Test
  void aJobThatIsStuckStillReports() throws InterruptedException {
    Progress progress = Progress.start(options, () -> "waiting");
    try (progress) {
      seconds.set(5);

      eventually(() -> assertThat(lines).containsExactly("waiting"));
    }
  }
}
