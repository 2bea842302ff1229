package dev.leanindex.functions.internal.runtime;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import javax.net.ServerSocketFactory;
import javax.net.ssl.TrustManager;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpMethod;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;

/**
 * Loads the code of the HTTP client, of TLS and of container credentials by calling loopback
 * sockets of this process. Nothing leaves the process, and no connection stays open for a snapshot
 * to hold.
 */
public final class ConnectionPriming {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String HOST = "priming.leanindex.invalid";

  /** The JVM compiles a method after 200 calls. */
  private static final int CALLS = 300;

  /** Each runs the arithmetic of its keys many times over. */
  private static final int HANDSHAKES = 100;

  private static final String CREDENTIALS =
      """
      {"AccessKeyId":"none","SecretAccessKey":"none","Token":"none","Expiration":"2999-12-31T00:00:00Z"}""";
  private static final String ANSWER =
      "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: %s\r\n\r\n%s"
          .formatted(CREDENTIALS.length(), CREDENTIALS);

  /** Of the size of a page, on a connection that is kept, as DynamoDB's are. */
  private static final String SECURE_ANSWER =
      "HTTP/1.1 200 OK\r\nConnection: keep-alive\r\nContent-Length: 20000\r\n\r\n"
          + " ".repeat(20_000);

  private ConnectionPriming() {}

  /** Returns how many calls were answered. Failing costs only speed, so it stops no function. */
  public static int rehearse() {
    int answered = 0;
    try {
      ThrowawayAuthority authority = new ThrowawayAuthority(HOST);
      TrustManager[] trust = authority.trust();
      try (ServerSocket plain = listen(ServerSocketFactory.getDefault(), ANSWER);
          ServerSocket secure = listen(authority.server().getServerSocketFactory(), SECURE_ANSWER);
          SdkHttpClient http = client().build()) {
        for (; answered < CALLS; answered++) {
          call(http, "http", LOOPBACK, plain);
        }
        fetchCredentials(plain);
        for (; answered < CALLS + HANDSHAKES; answered++) {
          // A new client has no session to resume.
          try (SdkHttpClient trusting = client().tlsTrustManagersProvider(() -> trust).build()) {
            call(trusting, "https", answered % 2 == 0 ? HOST : LOOPBACK, secure);
          }
        }
        // This fails, but only once the authorities that the real client trusts have been sorted.
        call(http, "https", HOST, secure);
      }
    } catch (IOException | GeneralSecurityException | SdkException expected) {
      return answered;
    }
    return answered;
  }

  /** Whatever the host and the proxy settings, it connects to loopback. */
  private static Apache5HttpClient.Builder client() {
    ProxyConfiguration direct =
        ProxyConfiguration.builder()
            .useEnvironmentVariableValues(false)
            .useSystemPropertyValues(false)
            .build();
    return DynamoClients.httpBuilder()
        .proxyConfiguration(direct)
        .dnsResolver(
            new SystemDefaultDnsResolver() {
              @Override
              public InetAddress[] resolve(String host) throws UnknownHostException {
                return super.resolve(LOOPBACK);
              }
            });
  }

  @SuppressWarnings("AddressSelection")
  private static ServerSocket listen(ServerSocketFactory sockets, String answer)
      throws IOException {
    ServerSocket server = sockets.createServerSocket(0, 1, InetAddress.getByName(LOOPBACK));
    new Thread(() -> answerUntilClosed(server, answer), "leanindex-priming").start();
    return server;
  }

  private static void call(SdkHttpClient http, String protocol, String host, ServerSocket server)
      throws IOException {
    SdkHttpRequest head =
        SdkHttpRequest.builder()
            .method(SdkHttpMethod.POST)
            .protocol(protocol)
            .host(host)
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

  private static void answerUntilClosed(ServerSocket server, String answer) {
    while (true) {
      try (Socket caller = server.accept()) {
        caller.setTcpNoDelay(true);
        caller.getOutputStream().write(answer.getBytes(US_ASCII));
        caller.getInputStream().transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        if (server.isClosed()) {
          return;
        }
      }
    }
  }
}
