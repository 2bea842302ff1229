package dev.leanindex.functions.internal.runtime;

import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.calls.Parallel;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.client.config.ClientOverrideConfiguration;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.retries.api.BackoffStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClientBuilder;

/** DynamoDB clients with explicit retries and timeouts, since the SDK's defaults keep changing. */
public final class DynamoClients {
  private static final int MAX_ATTEMPTS = 10;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(25);
  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(1);
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(3);

  private DynamoClients() {}

  /** A builder that still needs its region, credentials and, if not AWS, endpoint. */
  public static DynamoDbClientBuilder builder() {
    return builder(httpClient());
  }

  /** The same over another HTTP client. */
  public static DynamoDbClientBuilder builder(SdkHttpClient http) {
    BackoffStrategy backoff = BackoffStrategy.exponentialDelay(FIRST_BACKOFF, LONGEST_BACKOFF);
    return DynamoDbClient.builder()
        .httpClient(http)
        .overrideConfiguration(
            ClientOverrideConfiguration.builder()
                .scheduledExecutorService(CallTimer.SHARED)
                .retryStrategy(
                    AwsRetryStrategy.standardRetryStrategy().toBuilder()
                        .maxAttempts(MAX_ATTEMPTS)
                        .retryOnException(Calls::isBusy)
                        .backoffStrategy(backoff)
                        .throttlingBackoffStrategy(backoff)
                        // Each request's deadline already bounds its retries.
                        .circuitBreakerEnabled(false)
                        .build())
                .build());
  }

  /**
   * Apache 5 is as fast as the deprecated 4, and as CRT, which needs a native library.
   * URLConnection spends a millisecond on a check before each call.
   */
  public static SdkHttpClient httpClient() {
    return httpBuilder().build();
  }

  static Apache5HttpClient.Builder httpBuilder() {
    return Apache5HttpClient.builder()
        .tlsTrustManagersProvider(() -> Trust.MANAGERS)
        .maxConnections(Parallel.THREADS + 1)
        // Its thread would sleep through a freeze. The pool checks an idle connection before use.
        .useIdleConnectionReaper(false)
        .connectionTimeout(CONNECT_TIMEOUT)
        .socketTimeout(READ_TIMEOUT);
  }

  /** The same over an HTTP client that is already made. */
  public static DynamoDbClient forLambda(Map<String, String> environment, SdkHttpClient http) {
    String endpoint = environment.getOrDefault(SettingNames.ENDPOINT_VARIABLE, "").strip();
    if (endpoint.isEmpty() && Boolean.parseBoolean(environment.get("AWS_SAM_LOCAL"))) {
      throw new IllegalStateException(
          SettingNames.ENDPOINT_VARIABLE
              + " is blank under SAM, so this event would reach real data."
              + " Pass --env-vars events/env.json.");
    }
    DynamoDbClientBuilder builder = builder(http).credentialsProvider(lambdaCredentials());
    return (endpoint.isEmpty() ? builder : builder.endpointOverride(URI.create(endpoint))).build();
  }

  static AwsCredentialsProviderChain lambdaCredentials() {
    return AwsCredentialsProviderChain.of(
        EnvironmentVariableCredentialsProvider.create(),
        ContainerCredentialsProvider.builder().build());
  }

  /** Trusts the authorities in the store, or with null those of the JDK. */
  static TrustManager[] trusting(@Nullable KeyStore authorities) {
    try {
      TrustManagerFactory factory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(authorities);
      return factory.getTrustManagers();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("The trusted certificates cannot be read.", e);
    }
  }

  /** The JDK's usual trust. It sorts its authorities at its first use, so all clients share it. */
  private static final class Trust {
    static final TrustManager[] MANAGERS = trusting(null);
  }
}
