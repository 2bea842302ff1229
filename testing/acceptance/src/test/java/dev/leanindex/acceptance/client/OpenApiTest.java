package dev.leanindex.acceptance.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.http.HttpHeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The check that the suite makes of every exchange is one that can fail. */
class OpenApiTest {
  private final Map<String, List<String>> headers =
      new HashMap<>(
          Map.of(
              "Content-Type", List.of("application/json"),
              "X-Request-Id", List.of("r1"),
              "X-Read-Plan", List.of("table"),
              "X-Read-Units", List.of("0.5"),
              "X-Read-Calls", List.of("1")));

  private void checkBatch(int status, String json) {
    OpenApi.checkAnswer(
        "POST",
        "/posts/-/batch",
        status,
        HttpHeaders.of(headers, (name, value) -> true),
        json.replace('\'', '"'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{'data':[],'more':1}",
        "{'data':[{}]}",
        "{'data':[{'postId':'p','kindBucket':'article'}]}",
        "{'data':[{'postId':'p','title':null}]}",
        "{'data':[{'postId':'p','createdAt':'2026-06-23T09:14:00Z'}]}",
        "",
      })
  void refusesABodyThatDeparts(String json) {
    checkBatch(200, "{'data':[{'postId':'p','createdAt':'2026-06-23T09:14:00.000Z'},null]}");
    assertThatThrownBy(() -> checkBatch(200, json)).isInstanceOf(AssertionError.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Content-Type", "X-Request-Id", "X-Read-Plan", "X-Read-Units"})
  void refusesAMissingHeader(String name) {
    headers.remove(name);
    assertThatThrownBy(() -> checkBatch(200, "{'data':[]}")).hasMessageContaining(name);
  }

  @ParameterizedTest
  @CsvSource({"400, not-found", "404, not-found", "413, invalid-request"})
  void refusesAProblemThatTheRouteOrStatusDoesNotHave(int status, String type) {
    headers.put("Content-Type", List.of("application/problem+json"));
    String problem = "{'type':'urn:leanindex:problem:%s','title':'T','status':%d,'detail':'D'}";
    checkBatch(400, problem.formatted("invalid-request", 400));
    assertThatThrownBy(() -> checkBatch(status, problem.formatted(type, status)))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void refusesARequestThatDeparts() {
    var json = Map.of("Content-Type", "application/json");
    var call = new Call("POST", "/posts", json, "{\"title\":\"T\"}".getBytes(UTF_8));
    assertThatThrownBy(() -> OpenApi.published().requireRequest(call))
        .hasMessageContaining("authorId");
    var list = new Call("GET", "/posts?tag=a&page=2", Map.of(), new byte[0]);
    assertThatThrownBy(() -> OpenApi.published().requireRequest(list)).hasMessageContaining("page");
  }
}
