package dev.leanindex.operations.internal.progress;

import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkServiceException;
import software.amazon.awssdk.http.HttpStatusFamily;

/** Waits for something on AWS that can take hours, and says now and then how it stands. */
public final class Polling {
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  /** A laptop may lose its network for a while. */
  private static final Duration OUTAGE = Duration.ofMinutes(10);

  /** One look at how things stand. */
  public interface Look<T> {
    T take() throws IOException;
  }

  private Polling() {}

  /** Returns the first look that is the end. */
  public static <T> T until(
      JobOptions options, Look<T> look, Predicate<T> isEnd, Function<T, String> words)
      throws IOException, InterruptedException {
    T seen = look.take();
    if (isEnd.test(seen)) {
      return seen;
    }
    AtomicReference<String> line = new AtomicReference<>(words.apply(seen));
    options.log(String.valueOf(line.get()));
    long answered = System.nanoTime();
    Progress progress = Progress.start(options, line::get);
    try (progress) {
      for (long pause = FIRST_PAUSE_MILLIS; !isEnd.test(seen); pause += pause / 2) {
        pause = Math.min(pause, LONGEST_PAUSE_MILLIS);
        Thread.sleep(pause);
        try {
          seen = look.take();
          answered = System.nanoTime();
          line.set(words.apply(seen));
        } catch (RuntimeException e) {
          if (!mayPass(e) || System.nanoTime() - answered > OUTAGE.toNanos()) {
            throw e;
          }
          line.set("No answer from AWS. Still trying.");
        }
      }
    }
    return seen;
  }

  private static boolean mayPass(RuntimeException failure) {
    Throwable cause = failure instanceof OperationFailure ? failure.getCause() : failure;
    return cause instanceof SdkClientException
        || (cause instanceof SdkServiceException error
            && (error.isThrottlingException()
                || HttpStatusFamily.of(error.statusCode()) == HttpStatusFamily.SERVER_ERROR));
  }
}
