package dev.leanindex.indexes.internal.calls;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs blocking calls side by side. The caller works too and takes help only from threads that are
 * free, so nested use cannot deadlock as it would on a queueing pool.
 */
public final class Parallel {
  /** The most threads that help at once. An HTTP client should keep as many connections. */
  public static final int THREADS = 48;

  private static final Executor HELPERS =
      new ThreadPoolExecutor(
          0,
          THREADS,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          Parallel::daemon,
          new ThreadPoolExecutor.DiscardPolicy());

  private Parallel() {}

  /** Returns once no task is running. After a failure no more are started, and it is thrown. */
  public static <T> void forEach(List<T> inputs, Consumer<T> task) {
    if (inputs.size() == 1) {
      task.accept(inputs.get(0));
      return;
    }
    AtomicInteger next = new AtomicInteger();
    CountDownLatch unfinished = new CountDownLatch(inputs.size());
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          for (int i = next.getAndIncrement(); i < inputs.size(); i = next.getAndIncrement()) {
            try {
              if (failure.get() == null) {
                task.accept(inputs.get(i));
              }
            } catch (RuntimeException | Error e) {
              failure.compareAndSet(null, e);
            } finally {
              unfinished.countDown();
            }
          }
        };
    for (int helper = 1; helper < Math.min(inputs.size(), THREADS); helper++) {
      HELPERS.execute(worker);
    }
    worker.run();
    await(unfinished);
    if (failure.get() instanceof RuntimeException e) {
      throw e;
    }
    if (failure.get() instanceof Error e) {
      throw e;
    }
  }

  private static void await(CountDownLatch unfinished) {
    try {
      unfinished.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for DynamoDB.", e);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "leanindex-call");
    thread.setDaemon(true);
    return thread;
  }
}
