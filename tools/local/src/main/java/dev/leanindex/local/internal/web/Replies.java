package dev.leanindex.local.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import org.apache.commons.io.IOUtils;

/** Writes answers. */
public final class Replies {
  /** A client that is still sending when the connection closes never sees the answer. */
  private static final int MOST_DISCARDED = 64 * 1024 * 1024;

  private static final int PIECE = 32 * 1024;

  private Replies() {}

  /** Answers {@code {"message": ...}}, as a gateway does when it refuses a request itself. */
  public static void message(HttpExchange exchange, int status, String message) throws IOException {
    String json = JsonNodeFactory.instance.objectNode().put("message", message).toString();
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    send(exchange, status, json.getBytes(UTF_8));
  }

  /** Answers with the response headers set so far, and this body where the status allows one. */
  public static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
    boolean bodiless =
        body.length == 0
            || status == 204
            || status == 304
            || exchange.getRequestMethod().equals("HEAD");
    if (bodiless) {
      // Such headers end the exchange.
      IOUtils.skip(exchange.getRequestBody(), MOST_DISCARDED);
      exchange.sendResponseHeaders(status, -1);
    } else {
      exchange.sendResponseHeaders(status, body.length);
      // The server keeps a buffer of twice the largest write for as long as the connection lasts.
      for (int at = 0; at < body.length; at += PIECE) {
        exchange.getResponseBody().write(body, at, Math.min(PIECE, body.length - at));
      }
      exchange.getResponseBody().flush();
      IOUtils.skip(exchange.getRequestBody(), MOST_DISCARDED);
    }
  }
}
