package dev.leanindex.console.internal;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.local.internal.web.Replies;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/**
 * Answers each request under the settings that the target has now. A deploy or a new {@code serve}
 * can change them while the console runs, and old ones would put keys where no read looks.
 */
final class CurrentTarget implements HttpHandler {
  /** To ask a stack takes credentials and a call, which not every page of a list is worth. */
  private static final Duration READS_ON_AWS_MAY_LAG = Duration.ofSeconds(10);

  private final ConsoleServer.Reconnect reconnect;
  private final Function<Connection, HttpHandler> handlerOf;
  private final Clock clock;
  private Connection target;
  private HttpHandler handler;
  private Instant asked;

  CurrentTarget(
      Connection first,
      ConsoleServer.Reconnect reconnect,
      Function<Connection, HttpHandler> handlerOf,
      Clock clock) {
    this.reconnect = reconnect;
    this.handlerOf = handlerOf;
    this.clock = clock;
    target = first;
    handler = handlerOf.apply(first);
    asked = clock.instant();
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    HttpHandler current;
    try {
      current = handlerFor(exchange);
    } catch (IOException | RuntimeException e) {
      Replies.message(exchange, 503, "The target cannot be used now: " + Failures.describe(e));
      return;
    }
    current.handle(exchange);
  }

  private synchronized HttpHandler handlerFor(HttpExchange exchange) throws IOException {
    boolean writes = !exchange.getRequestMethod().equals("GET");
    boolean opensPage = exchange.getRequestURI().getRawPath().equals(Console.CALLS + "overview");
    if (writes
        || opensPage
        || target.aws().isEmpty()
        || clock.instant().isAfter(asked.plus(READS_ON_AWS_MAY_LAG))) {
      follow(reconnect.open(writes));
      asked = clock.instant();
    }
    return handler;
  }

  /** The target that is replaced stays open, since requests may still be using it. */
  private void follow(Connection now) {
    if (!isSame(now.settings(), target.settings())) {
      handler = handlerOf.apply(now);
      target = now;
    } else if (!now.equals(target)) {
      now.close();
    }
  }

  private static boolean isSame(Settings one, Settings other) {
    return one.given().equals(other.given())
        && ServicePlan.fingerprint(one.catalog()).equals(ServicePlan.fingerprint(other.catalog()));
  }
}
