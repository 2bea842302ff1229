package dev.leanindex.testkit.lambda;

import java.time.Duration;

/**
 * What came of one event. Its times are those of {@link System#nanoTime}, at the Runtime API.
 *
 * @param body the function's answer or, if it failed, the client's error document
 */
public record Invocation(boolean failed, String body, long deliveredNanos, long answeredNanos) {
  public Duration duration() {
    return Duration.ofNanos(answeredNanos - deliveredNanos);
  }
}
