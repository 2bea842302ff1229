package dev.leanindex.indexes.read;

import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.read.SortRange.Edge;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.indexes.schema.Table;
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

  private final SortRange range;
  private final Index index;
  private final int shard;
  private final boolean typeIsRead;
  private final QueryRequest.Builder request;
  private final Deque<Row> buffered = new ArrayDeque<>();
  private int wantedRows;
  private @Nullable Map<String, AttributeValue> startKey;
  private boolean started;
  private boolean ended;

  /** Starts at the selection's beginning, or after the cursor. */
  ShardQuery(
      ReadContext context,
      Selection selection,
      Plan plan,
      List<String> projected,
      int shard,
      @Nullable Cursor cursor) {
    this.range = selection.range();
    this.index = plan.index();
    this.shard = shard;
    typeIsRead = !plan.hydrates() && !context.scope().lacksType(index);

    // Ties are ordered only within one index and shard count. Elsewhere they are read again.
    boolean exact =
        cursor != null && cursor.cameFrom(index) && cursor.shards() == context.shards(index);
    boolean tiesDone = exact && cursor != null && shard > cursor.shard();
    boolean down = selection.isDescending();
    boolean sorted = index.sortKey().isPresent();
    Edge start = cursor != null && sorted ? new Edge(cursor.sort(), tiesDone) : range.start(down);
    Edge end = range.end(down);
    AttributeValue partition = Shards.spell(selection.partition(), shard);
    if (exact && cursor != null && shard == cursor.shard()) {
      startKey = new HashMap<>(cursor.key().attributes());
      startKey.put(index.partition().attribute(), partition);
      if (sorted) {
        startKey.put(index.sort().attribute(), cursor.sort());
      }
    }
    // The table itself has no ties.
    ended = sorted ? isEmpty(start, end, down, exact && index.isTableItself()) : tiesDone;

    Placeholders placeholders = new Placeholders();
    String condition =
        placeholders.name(index.partition().attribute())
            + " = "
            + placeholders.value(partition)
            + condition(placeholders, start, end, down);
    request =
        QueryRequest.builder()
            .tableName(context.deployed().name())
            .indexName(index.isTableItself() ? null : index.name())
            .consistentRead(index.isTableItself() ? context.view().isConsistent() : null)
            .keyConditionExpression(condition)
            .scanIndexForward(!down)
            .projectionExpression(projected.isEmpty() ? null : placeholders.projection(projected))
            .expressionAttributeNames(placeholders.names())
            .expressionAttributeValues(placeholders.values());
  }

  private static boolean isEmpty(
      @Nullable Edge start, @Nullable Edge end, boolean down, boolean startDone) {
    if (start == null || end == null) {
      return false;
    }
    int order = (down ? -1 : 1) * Attributes.compare(start.key(), end.key());
    return order > 0 || (order == 0 && (startDone || start.open() || end.open()));
  }

  /** BETWEEN cannot leave out its start. Where that is needed, {@link #fetch} stops at the end. */
  private String condition(
      Placeholders names, @Nullable Edge start, @Nullable Edge end, boolean down) {
    if (start == null && end == null) {
      return "";
    }
    String sort = " AND " + names.name(index.sort().attribute());
    if (start != null && end != null && !start.open()) {
      return sort
          + " BETWEEN "
          + names.value((down ? end : start).key())
          + " AND "
          + names.value((down ? start : end).key());
    }
    Edge only = start != null ? start : Objects.requireNonNull(end);
    boolean below = down == (start != null);
    return sort + (below ? " <" : " >") + (only.open() ? " " : "= ") + names.value(only.key());
  }

  boolean isStarted() {
    return started;
  }

  boolean needsFetch() {
    return buffered.isEmpty() && !ended;
  }

  boolean isExhausted() {
    return wantedRows == 0 && ended;
  }

  @Nullable Row peek() {
    return buffered.peek();
  }

  Row take() {
    Row row = buffered.remove();
    wantedRows -= row.wanted() ? 1 : 0;
    return row;
  }

  /** Queries until there is a row or the shard has ended. */
  void fetch(ReadContext context, int limit) {
    Calls calls = context.calls();
    started = true;
    while (needsFetch()) {
      QueryResponse page = calls.query(request.limit(limit).exclusiveStartKey(startKey));
      startKey = page.lastEvaluatedKey();
      ended = startKey.isEmpty();
      for (Map<String, AttributeValue> row : page.items()) {
        AttributeValue sort =
            index.sortKey().isEmpty()
                ? Attributes.NULL
                : Objects.requireNonNull(row.get(index.sort().attribute()));
        if (range.covers(sort)) {
          Table entity = range.matches(sort) ? context.entityOf(row, typeIsRead) : null;
          wantedRows += entity == null ? 0 : 1;
          buffered.add(new Row(shard, sort, context.table().keyOf(row), row, entity));
        } else {
          ended = true;
        }
      }
    }
  }
}
