package dev.leanindex.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Turns Ctrl-C and SIGTERM into an interrupt of the thread that made it, and holds the JVM's exit
 * until that thread has tidied up and closed it.
 */
final class StopSignal implements AutoCloseable {
  private static final int TIMEOUT_SECONDS = 15;

  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean received;

  StopSignal() {
    Thread owner = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(owner), "stop-signal"));
  }

  /** Only for a distributed sweep, where Ctrl-C has to leave the time to say that it goes on. */
  static @Nullable StopSignal during(ScanOptions scan) {
    return scan.isDistributed() ? new StopSignal() : null;
  }

  boolean wasReceived() {
    return received;
  }

  @Override
  public void close() {
    closed.countDown();
  }

  private void stop(Thread owner) {
    if (closed.getCount() == 0) {
      return;
    }
    received = true;
    owner.interrupt();
    try {
      closed.await(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
