package dev.leanindex.functions.internal.http;

import static dev.leanindex.functions.internal.http.HttpContract.MAX_IDEMPOTENCY_KEY;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.write.Action;
import dev.leanindex.indexes.write.Writer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Create, patch, delete, the named actions and claim, on one table. */
record WriteRoutes(Resource resource, Writer writer) {

  Response create(Request request, Budget budget) {
    Optional<String> idempotencyKey = request.header("Idempotency-Key");
    if (idempotencyKey
        .filter(key -> key.isEmpty() || key.length() > MAX_IDEMPOTENCY_KEY)
        .isPresent()) {
      throw Refusal.invalid("Idempotency-Key must be 1 to " + MAX_IDEMPOTENCY_KEY + " characters.");
    }
    Item item = writer.create(request.body(), idempotencyKey.orElse(null), budget);
    return answer(201, item).header("Location", request.location(item));
  }

  Response patch(Request request, Budget budget) {
    return answer(
        200, writer.patch(request.key(), request.body(), EntityTags.precondition(request), budget));
  }

  Response delete(Request request, Budget budget) {
    writer.delete(request.key(), EntityTags.precondition(request), budget);
    return Response.empty(204);
  }

  Response act(Request request, Budget budget) {
    if (request.hasBody()) {
      Members.requireKnown("field", request.body().keySet(), List.of());
    }
    Action action =
        resource.actions().stream()
            .filter(candidate -> request.route().path().endsWith("/" + candidate.name()))
            .findAny()
            .orElseThrow();
    return answer(
        200, writer.apply(request.key(), action, EntityTags.precondition(request), budget));
  }

  Response claim(Request request, Budget budget) {
    if (request.header("Idempotency-Key").isPresent()) {
      throw Refusal.invalid(
          "Idempotency-Key cannot go with a claim: each claim takes another item.");
    }
    Resource.Claim claim = resource.claim().orElseThrow();
    Map<String, @Nullable Object> body = request.body();
    Members.requireKnown("field", body.keySet(), List.of(claim.field().name()));
    if (body.get(claim.field().name()) == null) {
      throw Refusal.invalid(claim.field() + " is required.");
    }
    return writer
        .claim(HttpContract.queue(resource), body, budget)
        .map(item -> answer(200, item))
        .orElseGet(() -> Response.empty(204));
  }

  private Response answer(int status, Item item) {
    return Response.item(status, ItemValues.shown(resource.table(), item));
  }
}
