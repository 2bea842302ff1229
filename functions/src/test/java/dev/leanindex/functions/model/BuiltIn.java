package dev.leanindex.functions.model;

import dev.leanindex.functions.model.IndexKey.Role;
import dev.leanindex.functions.model.Listing.SortField;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The model of posts and tickets. */
final class BuiltIn {
  static final List<Design> DESIGNS = List.of(Design.of(posts()), Design.of(tickets()));

  private static final int ITEMS = 16;

  /** Spells the lists of a table, which are all sorted by one time. */
  private record Lists(String route, String time) {

    Listing byField(String index, Field field, IndexKey key, Predicate<Map<String, Object>> rule) {
      return listing(
          index,
          field.name,
          field.values.stream().map(String::valueOf).toList(),
          item ->
              item.get(field.name) instanceof String text && !text.isEmpty() && rule.test(item)
                  ? Optional.of(text)
                  : Optional.empty(),
          key);
    }

    Listing byField(String index, Field field) {
      return byField(index, field, IndexKey.stored(field.name), item -> true);
    }

    Listing byFlag(String index, String flag, String bucket, Predicate<Map<String, Object>> rule) {
      return listing(
          index,
          flag,
          List.of("true"),
          item -> rule.test(item) ? Optional.of("true") : Optional.empty(),
          IndexKey.of(flag + "Bucket", Role.SHARDED, item -> bucket));
    }

    private Listing listing(
        String index,
        String selector,
        List<String> values,
        Function<Map<String, Object>, Optional<String>> value,
        IndexKey key) {
      return new Listing(
          route,
          index,
          selector,
          values,
          value,
          List.of(key),
          List.of(SortField.of(time, Values.TIMES)));
    }
  }

  private BuiltIn() {}

  private static Shape posts() {
    Field author = Field.of("authorId", "ann", "bob").required();
    Field tag = Field.of("tag", "c++", "go").odd(" ");
    Field kind = Field.of("kind", "article", "note").byDefault("article").odd(7, "note#1");
    Shape posts = shape("posts", "postId");
    posts.fields =
        List.of(
            author,
            tag,
            kind,
            Field.of("flagged", true, false).byDefault(false).odd("true"),
            Field.of("title", "One", "Two").required().odd(7),
            Field.time("createdAt").fixed().inMillis());
    posts.unlisted = Set.of("tag", "kind", "flagged");
    posts.unmodelled = Set.of("updatedAt");
    Lists lists = new Lists("posts", "createdAt");
    posts.listings =
        List.of(
            lists.byField("posts-by-author", author),
            lists.byField("posts-by-tag", tag),
            lists.byField(
                "posts-by-kind",
                kind,
                IndexKey.of("kindBucket", Role.SHARDED, post -> (String) post.get("kind")),
                post -> !post.get("kind").toString().contains("#")),
            lists.byFlag(
                "flagged-posts-index",
                "flagged",
                "FLAGGED",
                post -> Objects.equals(post.get("flagged"), true)));
    return posts;
  }

  private static Shape tickets() {
    Field customer = Field.of("customerId", "acme", "zeta").required();
    Field assignee = Field.of("assigneeId", "carl", "dana").odd("", 7);
    Shape tickets = shape("tickets", "ticketId");
    tickets.fields =
        List.of(
            customer,
            assignee,
            Field.of("status", "open", "pending", "resolved", "closed")
                .byDefault("open")
                .odd("CLOSED", "escalated", 7),
            Field.of("subject", "One", "Two").required().odd(true),
            Field.time("openedAt").fixed());
    tickets.unmodelled = Set.of("priority", "updatedAt", "resolvedAt");
    tickets.actions =
        List.of(
            new Shape.Action("resolve", BuiltIn::isOpen, "status", "resolved"),
            new Shape.Action("reopen", ticket -> !isOpen(ticket), "status", "open"));
    tickets.claimable =
        ticket -> isOpen(ticket) && ticket.getOrDefault("assigneeId", "").equals("");
    Lists lists = new Lists("tickets", "openedAt");
    tickets.listings =
        List.of(
            lists.byField("tickets-by-customer", customer),
            lists.byFlag("open-tickets-index", "open", "OPEN", BuiltIn::isOpen),
            lists.byFlag("unassigned-tickets-index", "unassigned", "UNASSIGNED", tickets.claimable),
            lists.byField(
                "open-tickets-by-assignee",
                assignee,
                IndexKey.of(
                    "openAssigneeId", Role.DERIVED, ticket -> (String) ticket.get("assigneeId")),
                BuiltIn::isOpen));
    return tickets;
  }

  private static Shape shape(String route, String id) {
    List<Map<String, Object>> keys =
        IntStream.range(0, ITEMS).mapToObj(item -> Map.<String, Object>of(id, "i" + item)).toList();
    return new Shape(route, List.of(id), keys, item -> (String) item.get(id));
  }

  private static boolean isOpen(Map<String, Object> ticket) {
    return !String.valueOf(ticket.get("status")).matches("(?i)resolved|closed");
  }
}
