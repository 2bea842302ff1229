package dev.leanindex.operations.internal.connect;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.CdkContext;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.declaration.internal.CatalogChoice;
import dev.leanindex.operations.declaration.internal.CdkJson;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds a local DynamoDB and its settings.
 *
 * @param endpoint null for that of the one running serve
 * @param project the folder of {@code cdk.json}
 * @param state the folder in which running servers announce themselves
 */
public record LocalLookup(@Nullable URI endpoint, Path project, Path state) {

  /** The declaration that was given, or else that of the serve which uses this DynamoDB. */
  public Catalog catalog(CatalogChoice choice) throws IOException {
    List<RunningServe> running = new ArrayList<>(RunningServe.all(state));
    running.removeIf(serve -> endpoint != null && !serve.uses(endpoint));
    return choice.declared().isEmpty() && running.size() == 1
        ? running.get(0).catalog(choice.builtIn())
        : choice.catalog();
  }

  /** The address of the DynamoDB. */
  public URI find() throws IOException {
    return endpoint != null ? endpoint : theOnly(RunningServe.all(state)).endpoint();
  }

  /** Connects. The settings are those of the serve that uses this DynamoDB, or else cdk.json's. */
  public Connection open(Catalog catalog, Catalog builtIn, Map<String, String> overrides)
      throws IOException {
    List<RunningServe> running = RunningServe.all(state);
    URI url = endpoint != null ? endpoint : theOnly(running).endpoint();
    RunningServe serve = running.stream().filter(one -> one.uses(url)).findFirst().orElse(null);
    if (serve == null) {
      return Connection.local(url, CatalogChoice.settings(catalog, builtIn, project, overrides));
    }
    Settings served = Settings.of(serve.catalog(builtIn), CdkContext.flatten(serve.context()));
    Settings chosen =
        CatalogChoice.settings(
            catalog, served.catalog(), CdkJson.overridden(serve.context(), overrides), overrides);
    ShardGuard.check(chosen, served, "serve", "start serve with that setting first");
    return Connection.local(url, chosen);
  }

  /** Refuses unless a running serve uses this DynamoDB, and so has its settings. */
  public void requireServed() throws IOException {
    URI url = find();
    if (RunningServe.all(state).stream().noneMatch(serve -> serve.uses(url))) {
      throw new OperationFailure("no serve is running with its DynamoDB at " + url);
    }
  }

  private static RunningServe theOnly(List<RunningServe> running) {
    if (running.isEmpty()) {
      throw new OperationFailure(
          "no serve is running; start one with ./leanindex serve, or name a target with --endpoint, --aws or --stack");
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
