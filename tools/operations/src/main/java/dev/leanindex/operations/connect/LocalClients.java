package dev.leanindex.operations.connect;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.runtime.DynamoClients;
import java.net.URI;
import java.time.Duration;
import org.apiguardian.api.API;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** Clients for a local DynamoDB. They sign with dummy keys, never with the user's own. */
@API(status = INTERNAL)
public final class LocalClients {
  // The engine answers UpdateTable only once the index is built. Requests have their own deadlines.
  private static final Duration READ_TIMEOUT = Duration.ofMinutes(10);

  static {
    // The JDK keeps five idle connections to a host, and here all functions share them.
    System.getProperties().putIfAbsent("http.maxConnections", "128");
  }

  private LocalClients() {}

  /** With the retries that the functions have in Lambda. */
  public static DynamoDbClient dynamoDb(URI endpoint) {
    return local(DynamoClients.builder(direct()), endpoint).build();
  }

  public static DynamoDbStreamsClient streams(URI endpoint) {
    return local(DynamoDbStreamsClient.builder(), endpoint).httpClient(direct()).build();
  }

  /** The SDK would send even a call to loopback through the proxy that HTTP_PROXY names. */
  private static SdkHttpClient direct() {
    return UrlConnectionHttpClient.builder()
        .socketTimeout(READ_TIMEOUT)
        .proxyConfiguration(
            proxy -> proxy.useEnvironmentVariablesValues(false).useSystemPropertyValues(false))
        .build();
  }

  private static <B extends AwsClientBuilder<B, ?>> B local(B builder, URI endpoint) {
    return builder
        .endpointOverride(endpoint)
        .region(Region.US_EAST_1)
        // The SDK refuses a custom endpoint if the user's profile turns either of these on.
        .fipsEnabled(false)
        .dualstackEnabled(false)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("local", "local")));
  }
}
