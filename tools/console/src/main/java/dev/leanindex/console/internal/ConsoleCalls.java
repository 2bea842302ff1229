package dev.leanindex.console.internal;

import static dev.leanindex.internal.text.Jackson.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.local.internal.web.Replies;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.connect.Connection;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import software.amazon.awssdk.core.exception.SdkException;

/** What the page asks of its server. These calls serve that page alone, and may change with it. */
final class ConsoleCalls implements HttpHandler {
  static final String READ_ONLY =
      "This console is read-only. Start it with --allow-writes to change items.";

  /** Less than the page waits, so that it hears why a call failed. */
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  private static final int MAX_BODY_BYTES = 1 << 20;
  private static final String NO_LIST = "The body must be a JSON list of items, of at most 1 MB.";

  private final Connection target;
  private final Catalog catalog;
  private final Overview overview;
  private final CostChart chart;

  /** The path is what precedes the API's routes: nothing, or a slash and the stage. */
  ConsoleCalls(Connection target, String apiPath, boolean writable) {
    this.target = target;
    catalog = target.settings().catalog();
    overview = Overview.of(target, apiPath, writable);
    chart = new CostChart(target);
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String name = exchange.getRequestURI().getRawPath().substring(Console.CALLS.length());
    boolean writes = !exchange.getRequestMethod().equals("GET");
    if (writes && !overview.writable()) {
      Replies.message(exchange, 403, READ_ONLY);
      return;
    }
    try {
      byte[] json =
          JSON.writeValueAsBytes(answer(exchange.getRequestMethod() + " " + name, exchange));
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      Replies.send(exchange, 200, json);
    } catch (Refusal e) {
      int status =
          switch (e.reason()) {
            case INVALID -> 400;
            case NOT_FOUND -> 404;
            default -> 503;
          };
      Replies.message(exchange, status, e.getMessage());
    } catch (OperationFailure e) {
      Replies.message(exchange, 502, String.valueOf(e.getMessage()));
    } catch (SdkException e) {
      Replies.message(exchange, 502, Failures.describe(e));
    } catch (RuntimeException e) {
      // Without an answer, the page would say that its server is gone.
      Replies.message(exchange, 500, "The console failed: " + e);
    }
  }

  private Object answer(String call, HttpExchange exchange) throws IOException {
    Map<String, String> query = query(exchange);
    return switch (call) {
      case "GET overview" -> overview;
      case "GET examples" -> {
        Resource resource = resource(query);
        yield inspector(resource).examples(resource, required(query, "index"));
      }
      case "GET items" ->
          inspector(query)
              .items(
                  query.get("index"), query.get("entity"), query.get("show"), query.get("cursor"));
      case "GET item" -> item(query);
      case "GET rows" -> inspector(query).rows(required(query, "index"), query.get("cursor"));
      case "POST repair" -> new Repair(target.client(), table(query)).of(shown(exchange));
      case "GET cost" -> chart.compare(query);
      default -> throw new Refusal(Refusal.Reason.NOT_FOUND, "Not Found");
    };
  }

  /** By the token of an entry, by a table's stored key, or by an entity's key fields. */
  private ItemDetail item(Map<String, String> query) {
    if (query.containsKey("table")) {
      Deployment table = table(query);
      Key key =
          query.containsKey("token")
              ? KeyToken.keyOf(table, required(query, "token"))
              : storedKey(table, query);
      return inspector(query).item(key);
    }
    Resource entity = catalog.resource(required(query, "of"));
    Map<String, String> key = new LinkedHashMap<>();
    for (Field field : entity.table().keyFields()) {
      key.put(field.name(), required(query, "key." + field.name()));
    }
    return inspector(entity).item(entity.table().keyOfText(key));
  }

  private static Key storedKey(Deployment deployed, Map<String, String> query) {
    PhysicalTable table = deployed.table();
    List<String> parts = table.key().stream().map(name -> required(query, "key." + name)).toList();
    try {
      return table.keyOfParts(parts);
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid(
          "That is no key of %s: a part is too long, or not of its attribute's type."
              .formatted(table));
    }
  }

  private Deployment table(Map<String, String> query) {
    return target.settings().deployment(catalog.table(required(query, "table")));
  }

  private Inspector inspector(Map<String, String> query) {
    return new Inspector(target.client(), table(query));
  }

  private Inspector inspector(Resource resource) {
    return new Inspector(target.client(), target.settings().deployment(resource.physical()));
  }

  /** An entity or a collection. */
  private Resource resource(Map<String, String> query) {
    String name = required(query, "of");
    return catalog.all().stream()
        .filter(one -> one.name().equals(name))
        .findFirst()
        .orElseGet(() -> catalog.resource(name));
  }

  private static List<Repair.Shown> shown(HttpExchange exchange) throws IOException {
    try {
      byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES);
      List<Repair.Shown> shown = JSON.readerForListOf(Repair.Shown.class).readValue(body);
      if (shown != null && shown.contains(null)) {
        throw Refusal.invalid(NO_LIST);
      }
      return shown == null ? List.of() : shown;
    } catch (JsonProcessingException e) {
      throw Refusal.invalid(NO_LIST);
    }
  }

  private static String required(Map<String, String> query, String name) {
    String value = query.get(name);
    if (value == null) {
      throw Refusal.invalid(name + " is required.");
    }
    return value;
  }

  private static Map<String, String> query(HttpExchange exchange) {
    Map<String, String> query = new LinkedHashMap<>();
    String raw = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
    for (String parameter : raw.split("&", -1)) {
      String[] parts = parameter.split("=", 2);
      if (parts.length == 2) {
        query.put(URLDecoder.decode(parts[0], UTF_8), URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return query;
  }
}
