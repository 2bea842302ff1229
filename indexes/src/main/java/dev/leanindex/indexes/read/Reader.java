package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;

/** Reads one table. No read scans or filters, so its cost does not depend on the table's size. */
@API(status = STABLE)
public final class Reader {
  private static final int ROWS_PER_SEARCH_STEP = 16;

  private final DynamoDbClient client;
  private final DeployedTable deployed;

  public Reader(DynamoDbClient client, DeployedTable deployed) {
    this.client = client;
    this.deployed = deployed;
  }

  public Optional<Item> get(Key key, View view, Budget budget) {
    ReadContext context = context(view, budget);
    Placeholders placeholders = new Placeholders();
    GetItemResponse response =
        context
            .calls()
            .get(
                GetItemRequest.builder()
                    .tableName(deployed.name())
                    .key(key.attributes())
                    .consistentRead(view.isConsistent())
                    .projectionExpression(placeholders.projection(context.hydrated(List.of())))
                    .expressionAttributeNames(placeholders.names()));
    return response.item().isEmpty()
        ? Optional.empty()
        : Optional.of(context.tableReader().apply(response.item()));
  }

  /** Up to {@code limit} items, after the cursor if there is one. */
  public Page list(
      Selection selection, int limit, @Nullable String cursor, View view, Budget budget) {
    if (limit < 1) {
      throw Refusal.invalid("limit must be at least 1.");
    }
    ReadContext context = context(view, budget);
    Cursor after = cursor == null ? null : Cursor.decode(cursor, deployed.table(), selection);
    return new PageRead(context, new IndexWalk(context, selection, after), limit).read();
  }

  public Hits find(List<Lookup> lookups, View view, Budget budget) {
    return new BatchRead(context(view, budget), lookups).read();
  }

  /**
   * Offers the key of each row in turn until the visitor returns something. Empty means that every
   * shard is exhausted. Rows may be stale, so the visitor must check the item for itself.
   */
  public <T> Optional<T> search(
      Selection selection, Function<Key, Optional<T>> visitor, Budget budget) {
    IndexWalk walk = new IndexWalk(context(View.of(List.of()), budget), selection, null);
    while (!walk.isExhausted()) {
      for (Row row : walk.take(1, ROWS_PER_SEARCH_STEP)) {
        Optional<T> result = walk.fromIndex(row).flatMap(item -> visitor.apply(row.key()));
        if (result.isPresent()) {
          return result;
        }
      }
    }
    return Optional.empty();
  }

  private ReadContext context(View view, Budget budget) {
    return new ReadContext(deployed, view, new Calls(client, budget));
  }
}
