package dev.leanindex.acceptance.http;

import dev.leanindex.acceptance.client.Credentials;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.Target;
import dev.leanindex.cli.serve.LocalService;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;

/**
 * What the suite calls: the target given to {@link BlackBoxSuite}, or else {@code
 * leanindex.baseUrl}, or else a local service behind each gateway.
 */
final class Targets implements ArgumentsProvider {
  @Override
  public Stream<Arguments> provideArguments(
      ParameterDeclarations parameters, ExtensionContext context) {
    var store = context.getRoot().getStore(Namespace.create(Targets.class));
    Target given = store.get(Target.class, Target.class);
    if (given != null) {
      return Stream.of(Arguments.of(given));
    }
    String baseUrl = System.getProperty("leanindex.baseUrl");
    if (baseUrl != null) {
      return Stream.of(Arguments.of(Target.shared(baseUrl, credentials())));
    }
    // The store closes the services when the last test is over.
    return Stream.of("http", "rest")
        .map(gateway -> store.getOrComputeIfAbsent(gateway, Targets::start, LocalService.class))
        .map(service -> Arguments.of(Target.exclusive(service)));
  }

  private static LocalService start(String gateway) {
    try {
      return LocalServices.with(Map.of("gateway", gateway)).start();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("No local service for gateway=" + gateway, e);
    }
  }

  /** Secrets come from the environment, since test reports list the system properties. */
  private static Credentials credentials() {
    String region = System.getProperty("leanindex.sigV4Region");
    if (region != null) {
      return Credentials.sigV4(EnvironmentVariableCredentialsProvider.create(), region);
    }
    String token = System.getenv("LEANINDEX_TOKEN");
    return token == null ? Credentials.NONE : Credentials.bearer(token);
  }
}
