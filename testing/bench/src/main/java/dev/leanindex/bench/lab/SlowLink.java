package dev.leanindex.bench.lab;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/** A loopback relay to the engine that holds each call back, as a network would. */
public final class SlowLink implements Closeable {
  private final Duration delay;

  private final URI engine;
  private final ServerSocket listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public SlowLink(URI engine) throws IOException {
    this(engine, Duration.ofMillis(20));
  }

  public SlowLink(URI engine, Duration delay) throws IOException {
    this.delay = delay;
    this.engine = engine;
    untilClosed(this::accept);
  }

  public URI endpoint() {
    return URI.create("http://127.0.0.1:" + listener.getLocalPort());
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private void accept() throws IOException {
    while (true) {
      Socket caller = listener.accept();
      Socket server = new Socket(engine.getHost(), engine.getPort());
      // A request may come in pieces. Only the first piece after an answer starts a call.
      AtomicBoolean answered = new AtomicBoolean(true);
      untilClosed(() -> relay(server, caller, () -> answered.set(true)));
      untilClosed(
          () ->
              relay(
                  caller,
                  server,
                  () -> {
                    if (answered.getAndSet(false)) {
                      Thread.sleep(delay.toMillis());
                    }
                  }));
    }
  }

  private static void relay(Socket from, Socket to, Step beforeEachPiece)
      throws IOException, InterruptedException {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      byte[] piece = new byte[1 << 16];
      InputStream in = from.getInputStream();
      for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
        beforeEachPiece.run();
        to.getOutputStream().write(piece, 0, length);
      }
    }
  }

  /** Closing a socket ends its step with an exception, which is of no interest. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void untilClosed(Step step) {
    threads.submit(
        () -> {
          step.run();
          return null;
        });
  }

  private interface Step {
    void run() throws IOException, InterruptedException;
  }
}
