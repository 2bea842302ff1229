package dev.leanindex.functions.internal.runtime;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.utils.ThreadFactoryBuilder;

/**
 * The timer for the deadlines of calls. The SDK's own wakes its threads for each deadline, though
 * nearly every one is cancelled. This one sleeps through those.
 */
final class CallTimer {
  static final ScheduledExecutorService SHARED = create();

  private CallTimer() {}

  @SuppressWarnings("FutureReturnValueIgnored")
  private static ScheduledExecutorService create() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1, new ThreadFactoryBuilder().threadNamePrefix("leanindex-timer").build());
    timer.setRemoveOnCancelPolicy(true);
    // A new task wakes the thread only if it is the next one due, and this tick is due sooner.
    timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
    return timer;
  }
}
