package dev.leanindex.operations.connect;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Finds a local DynamoDB and its settings.
 *
 * @param endpoint null for that of the one running serve
 * @param project the folder of {@code cdk.json}
 * @param state the folder in which running servers announce themselves
 */
@API(status = INTERNAL)
public record LocalLookup(@Nullable URI endpoint, Path project, Path state) {

  /** Connects. The settings are those of the serve that uses this DynamoDB, or else cdk.json's. */
  public Target open(Catalog catalog, Map<String, String> overrides) throws IOException {
    List<RunningServe> running = RunningServe.all(state);
    URI url = endpoint != null ? endpoint : theOnly(running).endpoint();
    RunningServe serve = running.stream().filter(one -> one.uses(url)).findFirst().orElse(null);
    if (serve == null) {
      return Target.local(url, Settings.fromContext(catalog, CdkJson.context(project, overrides)));
    }
    Settings chosen = Settings.fromContext(catalog, CdkJson.overridden(serve.context(), overrides));
    Settings served = Settings.fromContext(catalog, serve.context());
    ShardGuard.check(chosen, served, "serve", "start serve with that setting first");
    return Target.local(url, chosen);
  }

  private static RunningServe theOnly(List<RunningServe> running) {
    if (running.isEmpty()) {
      throw new OperationFailure(
          "no serve is running; start one with ./leanindex serve, or name a target with --endpoint or --stack");
    }
    if (running.size() > 1) {
      throw new OperationFailure(
          "more than one serve is running; choose "
              + running.stream()
                  .map(serve -> "--endpoint " + serve.endpoint())
                  .sorted()
                  .collect(Collectors.joining(" or ")));
    }
    return running.get(0);
  }
}
