package dev.leanindex.functions;

import static org.apiguardian.api.API.Status.INTERNAL;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.leanindex.functions.catalog.FunctionSpec;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.http.HttpHandler;
import dev.leanindex.functions.runtime.Log;
import dev.leanindex.functions.stream.SparseKeyKeeper;
import dev.leanindex.functions.sweep.SweepWorker;
import java.io.PrintStream;
import java.time.Clock;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Makes the handler of a function: event JSON in, answer JSON out. Threads may share one. */
@API(status = INTERNAL)
public final class Handlers {
  private Handlers() {}

  public static RequestStreamHandler create(
      FunctionSpec function,
      Settings settings,
      DynamoDbClient client,
      Clock clock,
      PrintStream out) {
    Log log = new Log(out, clock, function.name(), settings.metricsStage());
    if (function.sweeps()) {
      return new SweepWorker(function.repairs(), settings, client, log);
    }
    return function.handlesStreams()
        ? new SparseKeyKeeper(settings, client, log)
        : new HttpHandler(function, settings, client, clock, log);
  }
}
