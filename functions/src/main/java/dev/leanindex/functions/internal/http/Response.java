package dev.leanindex.functions.internal.http;

import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyResponseEvent;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.read.Hops;
import dev.leanindex.indexes.schema.Item;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An answer in the making. */
final class Response {
  private static final String PLAN = "X-Read-Plan";

  private final int status;
  private final Json.@Nullable Encoded body;
  private final Map<String, String> headers = new LinkedHashMap<>();

  private Response(int status, Json.@Nullable Encoded body) {
    this.status = status;
    this.body = body;
  }

  static Response empty(int status) {
    return new Response(status, null);
  }

  static Response json(int status, Object body) {
    return new Response(status, Json.encode(body)).header("Content-Type", "application/json");
  }

  static Response item(int status, Item item) {
    return json(status, item).tagged(item);
  }

  static String planName(Hops hops) {
    return hops.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Only a whole item has an ETag. */
  Response tagged(Item item) {
    return item.whole() ? header("ETag", EntityTags.of(item)) : this;
  }

  Response planned(Hops hops) {
    return header(PLAN, planName(hops));
  }

  Response header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  int status() {
    return status;
  }

  Optional<String> plan() {
    return Optional.ofNullable(headers.get(PLAN));
  }

  /** The same as {@link #toEvent}, ready for {@link Json}. The body stays in UTF-8. */
  Map<String, Object> toEnvelope() {
    Map<String, Object> envelope = new LinkedHashMap<>();
    envelope.put("statusCode", status);
    envelope.put("headers", headers);
    envelope.put("isBase64Encoded", false);
    if (body != null) {
      envelope.put("body", body);
    }
    return envelope;
  }

  APIGatewayProxyResponseEvent toEvent() {
    return new APIGatewayProxyResponseEvent()
        .withStatusCode(status)
        .withHeaders(headers)
        .withBody(body == null ? null : body.toString())
        .withIsBase64Encoded(false);
  }
}
