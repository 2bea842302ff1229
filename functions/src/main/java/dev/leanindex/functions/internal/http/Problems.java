package dev.leanindex.functions.internal.http;

import dev.leanindex.indexes.Refusal;
import java.util.LinkedHashMap;
import java.util.Map;

/** The one place where a failure becomes an RFC 9457 problem document. */
final class Problems {
  private static final int UNAVAILABLE = 503;

  private Problems() {}

  static Response of(Refusal refusal) {
    return document(ProblemType.of(refusal.reason()), refusal.getMessage());
  }

  static Response internal() {
    return document(
        ProblemType.INTERNAL_ERROR,
        "The request failed. Its X-Request-Id finds the cause in the log.");
  }

  private static Response document(ProblemType type, String detail) {
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("type", type.uri());
    document.put("title", type.title());
    document.put("status", type.status());
    document.put("detail", detail);
    Response response =
        Response.json(type.status(), document).header("Content-Type", "application/problem+json");
    return type.status() == UNAVAILABLE ? response.header("Retry-After", "1") : response;
  }
}
