package dev.leanindex.testkit.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** Lambda's Runtime API for one process, and its container credentials, on loopback. */
final class RuntimeApi implements AutoCloseable {
  static final String CREDENTIALS = "/credentials";
  static final String CREDENTIALS_TOKEN = "local-token";

  private static final String RUNTIME = "/2018-06-01/runtime";

  @SuppressWarnings("ArrayRecordComponent")
  private record Event(String id, byte[] payload, CompletableFuture<Invocation> outcome) {}

  private record Delivery(Event event, long nanos) {}

  private final Duration timeout;
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final BlockingQueue<Event> waiting = new LinkedBlockingQueue<>();
  private final Map<String, Delivery> delivered = new ConcurrentHashMap<>();
  private final CompletableFuture<Long> firstPoll = new CompletableFuture<>();
  private final AtomicInteger credentialRequests = new AtomicInteger();

  RuntimeApi(Duration timeout) throws IOException {
    this.timeout = timeout;
    // Otherwise a delayed acknowledgement adds 40 ms to each invocation.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.setExecutor(threads);
    server.createContext(RUNTIME + "/invocation/next", this::deliver);
    server.createContext(RUNTIME + "/invocation/", this::takeAnswer);
    server.createContext(RUNTIME + "/init/error", this::takeStartError);
    server.createContext(RUNTIME + "/restore/error", this::takeStartError);
    server.createContext(RUNTIME + "/restore/next", exchange -> reply(exchange, 200, "{}"));
    server.createContext(CREDENTIALS, this::issueCredentials);
    server.start();
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** When the client first asked for an event. It fails if the client reports a failed start. */
  CompletableFuture<Long> firstPoll() {
    return firstPoll;
  }

  CompletableFuture<Invocation> submit(byte[] payload) {
    Event event = new Event(UUID.randomUUID().toString(), payload, new CompletableFuture<>());
    waiting.add(event);
    return event.outcome;
  }

  int credentialRequests() {
    return credentialRequests.get();
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }

  private void deliver(HttpExchange exchange) throws IOException {
    firstPoll.complete(System.nanoTime());
    try (exchange) {
      Event event = waiting.take();
      Headers headers = exchange.getResponseHeaders();
      // The client's native code crashes on an event without a content type.
      headers.set("Content-Type", "application/json");
      headers.set("Lambda-Runtime-Aws-Request-Id", event.id);
      headers.set("Lambda-Runtime-Deadline-Ms", "" + Instant.now().plus(timeout).toEpochMilli());
      headers.set(
          "Lambda-Runtime-Invoked-Function-Arn",
          "arn:aws:lambda:us-east-1:123456789012:function:local");
      delivered.put(event.id, new Delivery(event, System.nanoTime()));
      exchange.sendResponseHeaders(200, event.payload.length);
      exchange.getResponseBody().write(event.payload);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  /** The path ends in the event's id, then {@code response} or {@code error}. */
  private void takeAnswer(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    long now = System.nanoTime();
    String[] path = exchange.getRequestURI().getPath().split("/", -1);
    Delivery delivery = delivered.remove(path[path.length - 2]);
    reply(exchange, delivery == null ? 400 : 202, "{}");
    if (delivery != null) {
      boolean failed = path[path.length - 1].equals("error");
      delivery.event.outcome.complete(
          new Invocation(failed, new String(body, UTF_8), delivery.nanos, now));
    }
  }

  private void takeStartError(HttpExchange exchange) throws IOException {
    String error = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    firstPoll.completeExceptionally(new IOException("The function did not start: " + error));
    reply(exchange, 202, "{}");
  }

  private void issueCredentials(HttpExchange exchange) throws IOException {
    credentialRequests.incrementAndGet();
    if (!CREDENTIALS_TOKEN.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
      reply(exchange, 401, "{}");
      return;
    }
    reply(
        exchange,
        200,
        """
        {"AccessKeyId":"container","SecretAccessKey":"local","Token":"local","Expiration":"%s"}"""
            .formatted(Instant.now().plus(Duration.ofHours(1))));
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    try (exchange) {
      byte[] body = json.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
