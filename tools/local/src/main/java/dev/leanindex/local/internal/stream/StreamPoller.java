package dev.leanindex.local.internal.stream;

import dev.leanindex.internal.text.Failures;
import dev.leanindex.local.internal.lambda.LocalFunction;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.ExpiredIteratorException;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TrimmedDataAccessException;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** Feeds one table's stream to a function, through the Streams API of any engine. */
public final class StreamPoller implements AutoCloseable {
  private static final Duration IDLE_PAUSE = Duration.ofMillis(100);
  private static final Duration FIRST_RETRY_PAUSE = Duration.ofMillis(50);
  private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);

  private final DynamoDbStreamsClient streams;
  private final Supplier<String> streamArn;
  private final Runnable catchUp;
  private final BatchDelivery delivery;
  private final PrintStream log;
  private final Thread thread = new Thread(this::run, "stream-poller");
  private @Nullable StreamReader reader;
  private volatile boolean closed;

  /**
   * Prepares a poller.
   *
   * @param streamArn looks up the table's current stream
   * @param catchUp makes up for records that were never read. It runs before the first record, and
   *     whenever the stream has dropped some or was replaced
   */
  public StreamPoller(
      DynamoDbStreamsClient streams,
      Supplier<String> streamArn,
      LocalFunction function,
      Runnable catchUp) {
    this.streams = streams;
    this.streamArn = streamArn;
    this.catchUp = catchUp;
    this.delivery = new BatchDelivery(function, FIRST_RETRY_PAUSE);
    this.log = function.log();
  }

  /** Catches up, then polls in the background until closed. */
  public synchronized void start() {
    reader = open();
    thread.setDaemon(true);
    thread.start();
  }

  /** Says who is told if the polling ends with an Error, after which nothing can be trusted. */
  public void onDeath(Consumer<Throwable> listener) {
    thread.setUncaughtExceptionHandler((dead, error) -> listener.accept(error));
  }

  /** Returns once every record so far is handled, those of the function's own writes included. */
  void drain() throws InterruptedException {
    boolean more = true;
    while (more && !closed) {
      more = poll();
    }
  }

  /** The same for several streams, whose function may write from one table to another. */
  public static void drain(List<StreamPoller> pollers) throws InterruptedException {
    long before;
    do {
      before = delivered(pollers);
      for (StreamPoller poller : pollers) {
        poller.drain();
      }
    } while (pollers.size() > 1 && delivered(pollers) != before);
  }

  private static long delivered(List<StreamPoller> pollers) {
    return pollers.stream().mapToLong(StreamPoller::deliveredOnceIdle).sum();
  }

  /** Waits for a batch under way, which may yet write. */
  private synchronized long deliveredOnceIdle() {
    return delivery.delivered();
  }

  /** How many records were given up on. */
  public long skipped() {
    return delivery.skipped();
  }

  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(thread);
    try {
      // A batch under way gets a moment to finish.
      thread.join(OUTAGE_PAUSE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    thread.interrupt();
  }

  private synchronized boolean poll() throws InterruptedException {
    if (reader == null) {
      reader = open();
    }
    try {
      return reader.read(delivery::deliver);
    } catch (TrimmedDataAccessException | ExpiredIteratorException | ResourceNotFoundException e) {
      reader = null;
      return true;
    }
  }

  private StreamReader open() {
    // In this order, a change is either seen by the catching up or still in the stream.
    StreamReader opened = new StreamReader(streams, streamArn.get());
    catchUp.run();
    return opened;
  }

  private void run() {
    try {
      boolean failing = false;
      while (!closed) {
        try {
          drain();
          failing = false;
        } catch (RuntimeException e) {
          if (!failing && !closed) {
            log.println(
                "The stream cannot be read, and is tried again each second: "
                    + Failures.describe(e));
          }
          failing = true;
        }
        LockSupport.parkNanos((failing ? OUTAGE_PAUSE : IDLE_PAUSE).toNanos());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
