package dev.leanindex.operations.internal.connect;

import dev.leanindex.functions.internal.runtime.DynamoClients;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Pattern;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** Clients for a local DynamoDB. They sign with dummy keys, never with the user's own. */
public final class LocalClients {
  /** A call that is silent for so long is sent again, as it would be on AWS. */
  private static final Duration READ_TIMEOUT = Duration.ofSeconds(5);

  /** The engine answers UpdateTable only once the index is built, and a repeat would be refused. */
  private static final Duration TABLE_CHANGE_TIMEOUT = Duration.ofMinutes(10);

  private static final Pattern TABLE_CHANGE = Pattern.compile(".*\\.(Create|Update|Delete)Table");

  static {
    // The JDK keeps five idle connections to a host, and here all functions share them.
    System.getProperties().putIfAbsent("http.maxConnections", "128");
  }

  private LocalClients() {}

  /** With the retries that the functions have in Lambda. */
  public static DynamoDbClient dynamoDb(URI endpoint) {
    return local(DynamoClients.builder(http()), endpoint).build();
  }

  public static DynamoDbStreamsClient streams(URI endpoint) {
    return local(DynamoDbStreamsClient.builder(), endpoint).httpClient(http()).build();
  }

  private static SdkHttpClient http() {
    SdkHttpClient usual = direct(READ_TIMEOUT);
    SdkHttpClient patient = direct(TABLE_CHANGE_TIMEOUT);
    return new SdkHttpClient() {
      @Override
      public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
        String operation = request.httpRequest().firstMatchingHeader("X-Amz-Target").orElse("");
        return (TABLE_CHANGE.matcher(operation).matches() ? patient : usual)
            .prepareRequest(request);
      }

      @Override
      public void close() {
        usual.close();
        patient.close();
      }
    };
  }

  /** The SDK would send even a call to loopback through the proxy that HTTP_PROXY names. */
  private static SdkHttpClient direct(Duration readTimeout) {
    return UrlConnectionHttpClient.builder()
        .socketTimeout(readTimeout)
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
