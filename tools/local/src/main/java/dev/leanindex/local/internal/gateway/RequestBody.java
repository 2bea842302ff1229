package dev.leanindex.local.internal.gateway;

import static dev.leanindex.functions.internal.http.HttpContract.MAX_BODY_BYTES;

import com.sun.net.httpserver.HttpExchange;
import dev.leanindex.local.internal.lambda.LocalFunction;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A request's body, read only if the handlers would take it. They refuse a longer one by its
 * length, so that is all they need of it.
 */
@SuppressWarnings("ArrayRecordComponent")
record RequestBody(byte[] bytes, long length) {
  private static final int SMALL = 64 * 1024;

  /** Waits for the beginning, so that a sender who stalls in it holds no place for an upload. */
  static boolean isLarge(HttpExchange exchange) throws IOException {
    long length = statedLength(exchange);
    if (length > MAX_BODY_BYTES || (length >= 0 && length <= SMALL)) {
      return false;
    }
    InputStream body = new BufferedInputStream(exchange.getRequestBody());
    exchange.setStreams(body, null);
    body.mark(SMALL + 1);
    boolean large = body.readNBytes(SMALL).length == SMALL;
    body.reset();
    return large;
  }

  static RequestBody read(HttpExchange exchange) throws IOException {
    long length = statedLength(exchange);
    if (length > MAX_BODY_BYTES) {
      return new RequestBody(new byte[0], length);
    }
    byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1);
    return new RequestBody(bytes.length > MAX_BODY_BYTES ? new byte[0] : bytes, bytes.length);
  }

  /** The gateway takes 10 MB, but Lambda's limit on the event, body included, is the lower one. */
  boolean fitsAnEvent() {
    return length <= LocalFunction.MAX_PAYLOAD_BYTES;
  }

  /** Negative for a body in chunks. The server has refused a length that is no number. */
  private static long statedLength(HttpExchange exchange) {
    if (exchange.getRequestHeaders().containsKey("Transfer-Encoding")) {
      return -1;
    }
    String length = exchange.getRequestHeaders().getFirst("Content-Length");
    return length == null ? 0 : Long.parseLong(length);
  }
}
