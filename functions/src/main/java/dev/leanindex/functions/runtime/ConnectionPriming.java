package dev.leanindex.functions.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.apiguardian.api.API.Status.INTERNAL;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apiguardian.api.API;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;

/**
 * Loads the code of the HTTP client and of container credentials by calling a loopback socket of
 * this process. Nothing leaves the process, and no connection stays open for a snapshot to hold.
 */
@API(status = INTERNAL)
public final class ConnectionPriming {
  private static final String LOOPBACK = "127.0.0.1";

  /** The JVM compiles a method after 200 calls. */
  private static final int CALLS = 300;

  private static final String CREDENTIALS =
      """
      {"AccessKeyId":"none","SecretAccessKey":"none","Token":"none","Expiration":"2999-12-31T00:00:00Z"}""";
  private static final String ANSWER =
      "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
          .formatted(CREDENTIALS.length(), CREDENTIALS);

  private ConnectionPriming() {}

  /** Returns how many calls were answered. Failing costs only speed, so it stops no function. */
  @SuppressWarnings("AddressSelection")
  public static int rehearse() {
    ProxyConfiguration direct =
        ProxyConfiguration.builder()
            .useEnvironmentVariableValues(false)
            .useSystemPropertyValues(false)
            .build();
    int answered = 0;
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK));
        SdkHttpClient http = DynamoClients.httpBuilder().proxyConfiguration(direct).build()) {
      new Thread(() -> answerUntilClosed(server), "leanindex-priming").start();
      for (; answered < CALLS; answered++) {
        call(http, "http", server);
      }
      fetchCredentials(server);
      // The server speaks no TLS, so this fails, but only after the client's half has been loaded.
      call(http, "https", server);
    } catch (IOException | SdkException expected) {
      return answered;
    }
    return answered;
  }

  private static void call(SdkHttpClient http, String protocol, ServerSocket server)
      throws IOException {
    SdkHttpRequest head =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.POST)
            .protocol(protocol)
            .host(LOOPBACK)
            .port(server.getLocalPort())
            .putHeader("Content-Type", "application/x-amz-json-1.0")
            .putHeader("Content-Length", "2")
            .build();
    HttpExecuteRequest request =
        HttpExecuteRequest.builder()
            .request(head)
            .contentStreamProvider(ContentStreamProvider.fromUtf8String("{}"))
            .build();
    try (InputStream body = http.prepareRequest(request).call().responseBody().orElseThrow()) {
      body.readAllBytes();
    }
  }

  /**
   * The provider takes its address only from a setting, where a property goes before a variable.
   */
  private static void fetchCredentials(ServerSocket server) {
    SdkSystemSetting address = SdkSystemSetting.AWS_CONTAINER_CREDENTIALS_FULL_URI;
    if (System.getenv(address.environmentVariable()) == null
        || System.getProperty(address.property()) != null) {
      return;
    }
    System.setProperty(
        address.property(), "http://" + LOOPBACK + ":" + server.getLocalPort() + "/");
    try {
      for (int call = 0; call < CALLS; call++) {
        try (AwsCredentialsProviderChain credentials = DynamoClients.lambdaCredentials()) {
          credentials.resolveCredentials();
        }
      }
    } finally {
      System.clearProperty(address.property());
    }
  }

  private static void answerUntilClosed(ServerSocket server) {
    while (true) {
      try (Socket caller = server.accept()) {
        caller.getOutputStream().write(ANSWER.getBytes(US_ASCII));
        caller.getInputStream().transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        if (server.isClosed()) {
          return;
        }
      }
    }
  }
}
