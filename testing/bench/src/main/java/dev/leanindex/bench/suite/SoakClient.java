package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Check;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * One client of the soak. It edits only items of its own, so it knows what they must hold, and
 * competes with all others for claims.
 */
final class SoakClient {
  private static final int PAGE = 20;

  private final ServedApi api;
  private final String name;
  private final Random random;
  private final List<String> posts = new ArrayList<>();
  private final List<String> tickets = new ArrayList<>();
  private final Set<String> deleted = new HashSet<>();

  /** By path, the last value of each field whose write was acknowledged. */
  private final Map<String, Map<String, String>> written = new HashMap<>();

  private int serial;
  private boolean claimed;

  SoakClient(ServedApi api, int number) {
    this.api = api;
    name = "client-" + number;
    random = new Random(number);
  }

  /** Returns the number of steps taken. */
  int workUntil(long endNanos) throws IOException, InterruptedException {
    while (System.nanoTime() < endNanos) {
      step(name + "-" + ++serial);
    }
    return serial;
  }

  boolean hasClaimed() {
    return claimed;
  }

  int countLostWrites() throws IOException, InterruptedException {
    int lost = 0;
    for (Map.Entry<String, Map<String, String>> item : written.entrySet()) {
      JsonNode stored = api.send("GET", item.getKey() + "?consistent=true", null).body();
      for (Map.Entry<String, String> field : item.getValue().entrySet()) {
        lost += stored.path(field.getKey()).asText().equals(field.getValue()) ? 0 : 1;
      }
    }
    for (String path : deleted) {
      lost += api.send("GET", path + "?consistent=true", null).status() == 404 ? 0 : 1;
    }
    return lost;
  }

  private void step(String fresh) throws IOException, InterruptedException {
    switch (posts.isEmpty() ? 0 : tickets.isEmpty() ? 1 : random.nextInt(12)) {
      case 0, 2 ->
          create("/posts", posts, fresh, Map.of("postId", fresh, "authorId", name, "title", fresh));
      case 1 ->
          create(
              "/tickets",
              tickets,
              fresh,
              Map.of("ticketId", fresh, "customerId", name, "subject", fresh));
      case 3 -> patch(any(posts), Map.of("title", fresh, "kind", "kind-" + random.nextInt(3)));
      case 4 ->
          patch(
              any(tickets),
              Map.of("subject", fresh, "status", random.nextBoolean() ? "open" : "resolved"));
      case 5 -> delete(posts.remove(random.nextInt(posts.size())));
      case 6 -> claim();
      case 7 -> api.tryTo("GET", "/posts?authorId=" + name, null).ifPresent(this::checkOwnPosts);
      case 8 -> list("/posts?kind=article&fields=kind", "kind", "article");
      case 9 -> list("/tickets?open=true", "status", "open");
      case 10 -> get(any(tickets));
      default -> batch();
    }
  }

  private void claim() throws IOException, InterruptedException {
    api.tryTo("POST", "/tickets/-/claim", Map.of("assigneeId", name))
        .filter(ticket -> ticket.has("ticketId"))
        .ifPresent(
            ticket -> {
              claimed = true;
              note("/tickets/" + ticket.path("ticketId").asText(), Map.of("assigneeId", name));
            });
  }

  /** The local engine's indexes never lag, so the page must be full and up to date. */
  private void checkOwnPosts(JsonNode page) {
    Check.same("number of posts", Math.min(PAGE, posts.size()), page.path("data").size());
    page.path("data")
        .forEach(post -> checkWritten("/posts/" + post.path("postId").asText(), post, "title"));
  }

  private void list(String url, String field, String value)
      throws IOException, InterruptedException {
    api.tryTo("GET", url, null)
        .ifPresent(
            page ->
                page.required("data")
                    .forEach(row -> Check.same(field, value, row.path(field).asText())));
  }

  private void get(String path) throws IOException, InterruptedException {
    api.tryTo("GET", path, null).ifPresent(ticket -> checkWritten(path, ticket, "subject"));
  }

  private void batch() throws IOException, InterruptedException {
    List<?> keys = List.of(Map.of("authorId", name), Map.of("kind", "kind-0"));
    api.tryTo("POST", "/posts/-/batch", Map.of("keys", keys))
        .ifPresent(
            hits -> {
              Check.same("author", name, hits.at("/data/0/authorId").asText());
              JsonNode ofKind = hits.required("data").required(1);
              if (!ofKind.isNull()) {
                Check.same("kind", "kind-0", ofKind.path("kind").asText());
              }
            });
  }

  private void checkWritten(String path, JsonNode item, String field) {
    String expected = written.getOrDefault(path, Map.of()).getOrDefault(field, "never written");
    Check.same(field + " of " + path, expected, item.path(field).asText());
  }

  private void create(String table, List<String> own, String id, Map<String, String> item)
      throws IOException, InterruptedException {
    if (api.tryTo("POST", table, item).isPresent()) {
      own.add(table + "/" + id);
      note(table + "/" + id, item);
    }
  }

  private void patch(String path, Map<String, String> fields)
      throws IOException, InterruptedException {
    if (api.tryTo("PATCH", path, fields).isPresent()) {
      note(path, fields);
    }
  }

  private void delete(String path) throws IOException, InterruptedException {
    written.remove(path);
    if (api.tryTo("DELETE", path, null).isPresent()) {
      deleted.add(path);
    }
  }

  private void note(String path, Map<String, String> fields) {
    written.computeIfAbsent(path, first -> new HashMap<>()).putAll(fields);
  }

  private String any(List<String> paths) {
    return paths.get(random.nextInt(paths.size()));
  }
}
