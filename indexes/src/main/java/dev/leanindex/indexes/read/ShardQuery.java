package dev.leanindex.indexes.read;

import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Shards;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/** The rows of one shard of one index, fetched as they are needed. */
final class ShardQuery {
  private final ReadContext context;
  private final Selection selection;
  private final Index index;
  private final int shard;
  private final QueryRequest.Builder request;
  private final Deque<Row> buffered = new ArrayDeque<>();
  private @Nullable Map<String, AttributeValue> startKey;
  private boolean started;
  private boolean ended;

  /** Starts at the selection's beginning, or after the cursor. */
  ShardQuery(
      ReadContext context, Selection selection, Plan plan, int shard, @Nullable Cursor cursor) {
    this.context = context;
    this.selection = selection;
    this.index = plan.index();
    this.shard = shard;

    // Ties are ordered only within one index and shard count. Elsewhere they are read again.
    boolean exact =
        cursor != null && cursor.cameFrom(index) && cursor.shards() == context.shards(index);
    AttributeValue start = cursor == null ? selection.start() : cursor.sort();
    boolean tiesDone = exact && cursor != null && shard > cursor.shard();
    AttributeValue partition = Shards.spell(selection.partition(), shard);
    if (exact && cursor != null && shard == cursor.shard()) {
      startKey = new HashMap<>(cursor.key().attributes());
      startKey.put(index.partition().attribute(), partition);
      startKey.put(index.sort().attribute(), cursor.sort());
    }
    // The table itself has no ties.
    boolean startDone = tiesDone || (exact && index.isTableItself());
    ended = startDone && Attributes.same(start, selection.end());

    Placeholders placeholders = new Placeholders();
    String condition =
        placeholders.name(index.partition().attribute())
            + " = "
            + placeholders.value(partition)
            + range(placeholders, start, tiesDone);
    List<String> projected = context.queried(plan);
    request =
        QueryRequest.builder()
            .tableName(context.deployed().name())
            .indexName(index.isTableItself() ? null : index.name())
            .consistentRead(index.isTableItself() ? context.view().isConsistent() : null)
            .keyConditionExpression(condition)
            .scanIndexForward(!selection.isDescending())
            .projectionExpression(projected.isEmpty() ? null : placeholders.projection(projected))
            .expressionAttributeNames(placeholders.names())
            .expressionAttributeValues(placeholders.values());
  }

  /** BETWEEN cannot leave out its start. Where that is needed, {@link #fetch} stops at the end. */
  private String range(Placeholders names, @Nullable AttributeValue start, boolean exclusive) {
    AttributeValue end = selection.end();
    if (start == null && end == null) {
      return "";
    }
    boolean down = selection.isDescending();
    String sort = " AND " + names.name(index.sort().attribute());
    if (start == null) {
      return sort + (down ? " >= " : " <= ") + names.value(Objects.requireNonNull(end));
    }
    if (exclusive || end == null) {
      return sort + (down ? " <" : " >") + (exclusive ? " " : "= ") + names.value(start);
    }
    return sort
        + " BETWEEN "
        + names.value(down ? end : start)
        + " AND "
        + names.value(down ? start : end);
  }

  boolean isStarted() {
    return started;
  }

  boolean needsFetch() {
    return buffered.isEmpty() && !ended;
  }

  boolean isExhausted() {
    return buffered.isEmpty() && ended;
  }

  @Nullable Row peek() {
    return buffered.peek();
  }

  Row take() {
    return buffered.remove();
  }

  /** Queries until there is a row or the shard has ended. */
  void fetch(int limit) {
    Calls calls = context.calls();
    started = true;
    while (needsFetch()) {
      QueryResponse page = calls.query(request.limit(limit).exclusiveStartKey(startKey));
      startKey = page.lastEvaluatedKey();
      ended = startKey.isEmpty();
      for (Map<String, AttributeValue> row : page.items()) {
        AttributeValue sort = Objects.requireNonNull(row.get(index.sort().attribute()));
        if (!selection.bounds(sort)) {
          ended = true;
        } else if (selection.boundsMeaning(sort)) {
          buffered.add(new Row(shard, sort, context.table().keyOf(row), row));
        }
      }
    }
  }
}
