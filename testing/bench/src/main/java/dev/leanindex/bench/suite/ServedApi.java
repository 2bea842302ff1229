package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Lab;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The way to a running {@code serve}. It counts requests and 5xx answers. Threads may share it. */
final class ServedApi {
  record Reply(int status, JsonNode body, HttpHeaders headers) {
    double number(String header) {
      return Double.parseDouble(headers.firstValue(header).orElseThrow());
    }
  }

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger serverErrors = new AtomicInteger();
  private final URI base;

  ServedApi(URI base) {
    this.base = base;
  }

  /**
   * The body, unless the answer was a 5xx. A 4xx is a wrong answer, since every request is valid.
   */
  Optional<JsonNode> tryTo(String method, String path, @Nullable Object body)
      throws IOException, InterruptedException {
    Reply reply = send(method, path, body);
    if (reply.status() / 100 == 4) {
      throw new IllegalStateException(method + " " + path + " was refused: " + reply.body());
    }
    return reply.status() / 100 == 2 ? Optional.of(reply.body()) : Optional.empty();
  }

  Reply send(String method, String path, @Nullable Object body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(base.resolve(path))
            .timeout(Duration.ofSeconds(30))
            .header("Content-Type", "application/json")
            .method(
                method,
                HttpRequest.BodyPublishers.ofString(
                    body == null ? "" : Lab.JSON.writeValueAsString(body)))
            .build();
    HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
    requests.incrementAndGet();
    if (response.statusCode() >= 500) {
      serverErrors.incrementAndGet();
    }
    return new Reply(response.statusCode(), Lab.JSON.readTree(response.body()), response.headers());
  }

  int requests() {
    return requests.get();
  }

  int serverErrors() {
    return serverErrors.get();
  }
}
