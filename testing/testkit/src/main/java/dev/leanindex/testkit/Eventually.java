package dev.leanindex.testkit;

import java.time.Duration;
import java.time.Instant;

/** Waits for what another thread or process does. The limit only keeps a failure from hanging. */
public final class Eventually {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private Eventually() {}

  public static void eventually(Runnable assertions) throws InterruptedException {
    Instant end = Instant.now().plus(LIMIT);
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError e) {
        if (Instant.now().isAfter(end)) {
          throw e;
        }
        Thread.sleep(25);
      }
    }
  }
}
