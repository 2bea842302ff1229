package dev.leanindex.functions.internal.start;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.http.HttpHandler;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.runtime.Log;
import dev.leanindex.functions.internal.runtime.Metric;
import dev.leanindex.functions.internal.stream.SparseKeyKeeper;
import dev.leanindex.functions.internal.sweep.SweepWorker;
import java.io.PrintStream;
import java.time.Clock;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Makes the handler of a function: event JSON in, answer JSON out. Threads may share one. */
public final class Handlers {
  private Handlers() {}

  public static RequestStreamHandler create(
      FunctionSpec function,
      Settings settings,
      DynamoDbClient client,
      Clock clock,
      PrintStream out) {
    Log log = new Log(out, clock, function.name(), Metric.stage(settings));
    if (function.sweeps()) {
      return new SweepWorker(function.repairs(), settings, client, log);
    }
    return function.handlesStreams()
        ? new SparseKeyKeeper(settings, client, log)
        : new HttpHandler(function, settings, client, clock, log);
  }
}
