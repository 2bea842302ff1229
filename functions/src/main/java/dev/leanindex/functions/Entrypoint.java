package dev.leanindex.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.runtime.ConnectionPriming;
import dev.leanindex.functions.internal.runtime.DynamoClients;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.functions.internal.start.Handlers;
import dev.leanindex.functions.internal.start.Priming;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import software.amazon.awssdk.http.SdkHttpClient;

/** The class that Lambda makes. The environment says which function it is, and its settings. */
public final class Entrypoint implements RequestStreamHandler {
  private final RequestStreamHandler handler;

  public Entrypoint() {
    // Loading TLS and its trusted certificates is slow, and needs nothing of the catalog.
    CompletableFuture<SdkHttpClient> http =
        CompletableFuture.supplyAsync(DynamoClients::httpClient);
    Map<String, String> environment = System.getenv();
    String declaration = environment.getOrDefault(SettingNames.DECLARATION_VARIABLE, "");
    Catalog catalog = declaration.isBlank() ? Catalog.standard() : declared(declaration);
    FunctionSpec function =
        ServicePlan.function(catalog, environment.getOrDefault(SettingNames.NAME_VARIABLE, ""));
    Settings settings = Settings.fromEnvironment(catalog, environment);
    handler =
        Handlers.create(
            function,
            settings,
            DynamoClients.forLambda(environment, http.join()),
            Clock.systemUTC(),
            System.out);
    // On demand a caller waits for this constructor, and priming would only add to the wait.
    String initialization = environment.getOrDefault("AWS_LAMBDA_INITIALIZATION_TYPE", "on-demand");
    if (!initialization.equals("on-demand") && !function.sweeps()) {
      // Neither rehearsal needs the other, so a second core shortens the start.
      CompletableFuture<?> connections = CompletableFuture.runAsync(ConnectionPriming::rehearse);
      Priming.rehearse(function, settings);
      connections.join();
    }
  }

  /** The name is that of a class, or of JSON that is in the jar or else in a file. */
  private static Catalog declared(String name) {
    ClassLoader loader = Entrypoint.class.getClassLoader();
    if (!name.endsWith(".json")) {
      return Declaration.load(name, loader);
    }
    try (InputStream packed = loader.getResourceAsStream(name)) {
      return Declaration.read(
          packed == null
              ? Files.readString(Path.of(name))
              : new String(packed.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
    handler.handleRequest(in, out, context);
  }
}
