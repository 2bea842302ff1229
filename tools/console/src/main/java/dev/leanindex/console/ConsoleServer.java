package dev.leanindex.console;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.leanindex.cli.web.LoopbackServer;
import dev.leanindex.functions.catalog.FunctionSpec;
import dev.leanindex.functions.catalog.Route;
import dev.leanindex.functions.json.Json;
import dev.leanindex.local.gateway.ApiType;
import dev.leanindex.local.gateway.GatewayRoute;
import dev.leanindex.local.gateway.LocalGateway;
import dev.leanindex.local.lambda.LocalFunction;
import dev.leanindex.operations.connect.Target;
import java.io.PrintStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;

/** The console with an API of its own: the real handlers, in this process, on the target. */
@API(status = INTERNAL)
public final class ConsoleServer {
  private static final RequestStreamHandler REFUSAL =
      (event, answer, context) ->
          Json.write(
              answer,
              Map.of(
                  "statusCode", 403,
                  "headers", Map.of("Content-Type", "application/json"),
                  "body", Json.text(Map.of("message", ConsoleCalls.READ_ONLY))));

  private ConsoleServer() {}

  public static LoopbackServer start(
      int port, Target target, boolean writable, Clock clock, PrintStream log) {
    List<GatewayRoute> routes = new ArrayList<>();
    for (FunctionSpec spec : target.settings().catalog().functions()) {
      LocalFunction real = LocalFunction.of(spec, target.settings(), target.client(), clock, log);
      LocalFunction refusing = new LocalFunction(spec.name(), spec.timeout(), REFUSAL, log);
      for (Route route : spec.routes()) {
        boolean allowed = writable || route.operation().isRead();
        routes.add(new GatewayRoute(route.method(), route.path(), allowed ? real : refusing));
      }
    }
    LoopbackServer server = LoopbackServer.listen(port);
    server.mount(
        path -> true, new BrowserGuard(new LocalGateway(new ApiType.Http(), routes, clock)));
    Console.mount(server, target, "", writable);
    return server;
  }
}
