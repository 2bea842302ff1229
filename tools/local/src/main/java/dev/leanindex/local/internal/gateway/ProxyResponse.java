package dev.leanindex.local.internal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.leanindex.local.internal.web.Replies;
import java.io.IOException;
import java.util.Base64;

/** What a function's answer to a proxy integration says. */
@SuppressWarnings("ArrayRecordComponent")
record ProxyResponse(int status, Headers headers, byte[] body) {

  /**
   * Reads an answer in payload format 1.0.
   *
   * @throws IllegalArgumentException if a gateway would call it malformed
   */
  static ProxyResponse of(JsonNode answer) {
    int status = answer.path("statusCode").asInt();
    JsonNode body = answer.path("body");
    if (status < 200 || status > 599 || body.isContainerNode()) {
      throw new IllegalArgumentException("it needs a statusCode, and a body that is a string");
    }
    Headers headers = new Headers();
    for (var header : answer.path("multiValueHeaders").properties()) {
      header.getValue().forEach(value -> headers.add(header.getKey(), value.asText()));
    }
    for (var header : answer.path("headers").properties()) {
      if (!headers.containsKey(header.getKey())) {
        headers.add(header.getKey(), header.getValue().asText());
      }
    }
    String text = body.isTextual() ? body.textValue() : "";
    boolean base64 = answer.path("isBase64Encoded").asBoolean();
    return new ProxyResponse(
        status, headers, base64 ? Base64.getDecoder().decode(text) : text.getBytes(UTF_8));
  }

  void send(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().putAll(headers);
    Replies.send(exchange, status, body);
  }
}
