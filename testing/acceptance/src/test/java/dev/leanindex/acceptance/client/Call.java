package dev.leanindex.acceptance.client;

import java.util.Map;

/**
 * A request as it goes over the wire.
 *
 * @param url the encoded path and query, without the base URL
 */
public record Call(String method, String url, Map<String, String> headers, byte[] body) {
  String path() {
    return url.split("\\?", 2)[0];
  }

  @Override
  public String toString() {
    return method + " " + url;
  }
}
