package dev.leanindex.acceptance.releases.recorder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;

/** A call of the API that can be saved as JSON, and sent again. */
public record Request(String method, String path, Map<String, String> headers, String body) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** The ETag is empty, and the body an empty object, where the answer has none. */
  public record Answer(int status, String etag, JsonNode body) {}

  static Request get(String path) {
    return new Request("GET", path, Map.of(), "");
  }

  static Request post(String path, String body) {
    return new Request("POST", path, Map.of(), body);
  }

  Request with(String header, String value) {
    return new Request(method, path, Map.of(header, value), body);
  }

  public Answer send(URI api) throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(api + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::header);
    HttpResponse<String> answer = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Answer(
        answer.statusCode(),
        answer.headers().firstValue("ETag").orElse(""),
        new ObjectMapper().readTree(answer.body().isEmpty() ? "{}" : answer.body()));
  }
}
