package dev.leanindex.acceptance.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;

/** What the client sends to a deployed stack, seen by a gateway that refuses everything. */
class ApiTest {
  private record Received(String method, URI uri, Headers headers, byte[] body) {}

  private final List<Received> received = new CopyOnWriteArrayList<>();
  private HttpServer gateway;

  @BeforeEach
  void startGateway() throws IOException {
    gateway = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    gateway.createContext(
        "/",
        exchange -> {
          received.add(
              new Received(
                  exchange.getRequestMethod(),
                  exchange.getRequestURI(),
                  exchange.getRequestHeaders(),
                  exchange.getRequestBody().readAllBytes()));
          exchange.getResponseHeaders().add("Content-Type", "application/json");
          exchange.sendResponseHeaders(403, 0);
          exchange.getResponseBody().write("{\"message\":\"Forbidden\"}".getBytes(UTF_8));
          exchange.close();
        });
    gateway.start();
  }

  @AfterEach
  void stopGateway() {
    gateway.stop(0);
  }

  private Api api(Credentials credentials) {
    String baseUrl = "http://127.0.0.1:" + gateway.getAddress().getPort() + "/prod/";
    return new Api(Target.shared(baseUrl, credentials));
  }

  @Test
  void sendsABearerToken() {
    api(Credentials.bearer("abc.def.ghi\n")).get("/posts/p").hasStatus(403);
    assertThat(received.get(0).headers().get("Authorization"))
        .containsExactly("Bearer abc.def.ghi");
  }

  @Test
  void neverClaimsOnASharedService() {
    assertThatThrownBy(() -> api(Credentials.NONE).post("/tickets/-/claim", "{'assigneeId':'a'}"))
        .hasMessageContaining("claim");
    assertThat(received).isEmpty();
  }

  @Test
  void signsWhatItSends() throws Exception {
    var keys = AwsSessionCredentials.create("key-id", "secret", "session");
    api(Credentials.sigV4(() -> keys, "eu-west-1"))
        .patch("/posts/a%20b?tag=c%2B%2B&fields=*", "{'title':'é'}");

    Received request = received.get(0);
    assertThat(request.uri()).hasToString("/prod/posts/a%20b?tag=c%2B%2B&fields=*");
    assertThat(request.headers().get("X-Amz-Security-Token")).containsExactly("session");
    assertThat(request.headers().getFirst("Authorization"))
        .endsWith(signature(request, "/prod/posts/a%2520b", "fields=%2A&tag=c%2B%2B"));
  }

  /** Signature Version 4 worked out from the wire, as the gateway does it. */
  private static String signature(Received request, String path, String query) throws Exception {
    Headers headers = request.headers();
    String names = headers.getFirst("Authorization").replaceAll(".*SignedHeaders=([^,]+).*", "$1");
    var canonical = new StringBuilder(String.join("\n", request.method(), path, query, ""));
    for (String name : names.split(";")) {
      canonical.append(name).append(':').append(headers.getFirst(name)).append('\n');
    }
    canonical.append('\n').append(names).append('\n').append(sha256(request.body()));

    String time = headers.getFirst("X-Amz-Date");
    String scope = time.substring(0, 8) + "/eu-west-1/execute-api/aws4_request";
    byte[] key = "AWS4secret".getBytes(UTF_8);
    for (String part : scope.split("/")) {
      key = hmac(key, part);
    }
    String hash = sha256(canonical.toString().getBytes(UTF_8));
    return HexFormat.of()
        .formatHex(hmac(key, String.join("\n", "AWS4-HMAC-SHA256", time, scope, hash)));
  }

  private static String sha256(byte[] bytes) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  private static byte[] hmac(byte[] key, String text) throws Exception {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(text.getBytes(UTF_8));
  }
}
