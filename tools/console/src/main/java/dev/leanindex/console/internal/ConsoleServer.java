package dev.leanindex.console.internal;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.sun.net.httpserver.HttpHandler;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.Route;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.local.internal.gateway.ApiType;
import dev.leanindex.local.internal.gateway.GatewayRoute;
import dev.leanindex.local.internal.gateway.LocalGateway;
import dev.leanindex.local.internal.lambda.LocalFunction;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The console with an API of its own: the real handlers, in this process, on the target. */
public final class ConsoleServer {
  private static final RequestStreamHandler REFUSAL =
      (event, answer, context) ->
          Json.write(
              answer,
              Map.of(
                  "statusCode", 403,
                  "headers", Map.of("Content-Type", "application/json"),
                  "body", Json.text(Map.of("message", ConsoleCalls.READ_ONLY))));

  /** Connects to the target anew, under the settings that it has now. */
  public interface Reconnect {
    Connection open(boolean writing) throws IOException;
  }

  private ConsoleServer() {}

  public static LoopbackServer start(
      int port,
      Connection target,
      Reconnect reconnect,
      boolean writable,
      Clock clock,
      PrintStream log) {
    HttpHandler current =
        new CurrentTarget(target, reconnect, now -> handler(now, writable, clock, log), clock);
    LoopbackServer server = LoopbackServer.listen(port);
    server.mount(path -> true, new BrowserGuard(current));
    Console.mountPage(server);
    return server;
  }

  /** The API's routes and the page's own calls, under one set of settings. */
  private static HttpHandler handler(
      Connection target, boolean writable, Clock clock, PrintStream log) {
    List<GatewayRoute> routes = new ArrayList<>();
    for (FunctionSpec spec : ServicePlan.functions(target.settings().catalog())) {
      LocalFunction real = LocalFunction.of(spec, target.settings(), target.client(), clock, log);
      LocalFunction refusing = new LocalFunction(spec.name(), spec.timeout(), REFUSAL, log);
      for (Route route : spec.routes()) {
        boolean allowed = writable || route.operation().isRead();
        routes.add(new GatewayRoute(route.method(), route.path(), allowed ? real : refusing));
      }
    }
    HttpHandler api = new LocalGateway(ApiType.atRoot(target.settings()), routes, clock);
    HttpHandler calls = new ConsoleCalls(target, "", writable);
    return exchange ->
        (Console.isCall(exchange.getRequestURI().getRawPath()) ? calls : api).handle(exchange);
  }
}
