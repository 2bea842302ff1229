package dev.leanindex.indexes.read;

import dev.leanindex.indexes.internal.calls.Placeholders;
import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.read.SortRange.Edge;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Key;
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
import software.amazon.awssdk.services.dynamodb.model.Select;

/** The rows of one shard of one partition of a list, fetched as they are needed. */
final class ShardQuery {
  private final SortRange range;
  private final Index index;
  private final int shard;
  private final boolean typeIsRead;
  private final List<String> projected;
  private final AttributeValue partition;

  /** Those that are not read to their end. Each is asked for only when the one before has ended. */
  private final Deque<Span> spans = new ArrayDeque<>();

  private final Deque<Row> buffered = new ArrayDeque<>();
  private int wantedRows;
  private @Nullable Map<String, AttributeValue> startKey;
  private boolean started;

  /**
   * Starts at the beginning of the spans, or after the cursor.
   *
   * @param shard counts on through the shards of all the selection's partitions
   */
  ShardQuery(
      ReadContext context,
      Selection selection,
      Plan plan,
      List<String> projected,
      List<Span> wanted,
      int shard,
      @Nullable Cursor cursor) {
    this.range = selection.range();
    this.index = plan.index();
    this.shard = shard;
    this.projected = projected;
    typeIsRead = !plan.hydrates() && !context.scope().lacksType(index);
    int shards = context.shards(index);
    AttributeValue chosen = selection.partitions().get(shard / shards);
    partition =
        index.isInSideTable()
            ? SideTable.partition(context.scope().entities().get(0), index, chosen)
            : Shards.spell(chosen, shard % shards);
    if (cursor == null) {
      spans.addAll(wanted);
      spans.removeIf(span -> span.isEmpty(false));
    } else {
      // Ties are ordered only within one index and shard count. Elsewhere they are read again.
      resume(
          wanted,
          cursor,
          cursor.cameFrom(index) && cursor.shards() == shards * selection.partitions().size());
    }
  }

  private void resume(List<Span> wanted, Cursor cursor, boolean exact) {
    // The side table orders ties alike in every partition.
    boolean amongTies = exact && (shard == cursor.shard() || index.isInSideTable());
    boolean tiesDone = exact && !amongTies && shard > cursor.shard();
    Edge after = index.sortKey().isEmpty() ? null : new Edge(cursor.sort(), tiesDone);
    for (Span span : wanted) {
      Span rest = span.within(new Span(after, null, span.down()));
      boolean atCursor = amongTies && Objects.equals(rest.start(), after);
      // A partition of the table itself has no ties.
      if (after == null ? !tiesDone : !rest.isEmpty(atCursor && index.isTableItself())) {
        startKey = atCursor && spans.isEmpty() ? keyOf(cursor) : startKey;
        spans.add(rest);
      }
    }
  }

  private Map<String, AttributeValue> keyOf(Cursor cursor) {
    if (index.isInSideTable()) {
      AttributeValue position = SideTable.position(cursor.sort(), cursor.key());
      return Map.of(SideKeys.LIST, partition, SideKeys.POSITION, position);
    }
    Map<String, AttributeValue> key = new HashMap<>(cursor.key().attributes());
    key.put(index.partition().attribute(), partition);
    index.sortKey().ifPresent(sort -> key.put(sort.attribute(), cursor.sort()));
    return key;
  }

  boolean isStarted() {
    return started;
  }

  boolean needsFetch() {
    return buffered.isEmpty() && !spans.isEmpty();
  }

  boolean isExhausted() {
    return wantedRows == 0 && spans.isEmpty();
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
    started = true;
    while (needsFetch()) {
      Span span = spans.element();
      QueryResponse page =
          context.calls().query(request(context, span).limit(limit).exclusiveStartKey(startKey));
      startKey = page.lastEvaluatedKey();
      boolean ended = startKey.isEmpty();
      for (Map<String, AttributeValue> stored : page.items()) {
        Row row = index.isInSideTable() ? sideRow(context, stored) : indexRow(context, stored);
        if (row != null && span.endsBefore(row.sort())) {
          ended = true;
        } else if (row != null) {
          wantedRows += row.wanted() ? 1 : 0;
          buffered.add(row);
        }
      }
      if (ended) {
        spans.remove();
        startKey = null;
      }
    }
  }

  private QueryRequest.Builder request(ReadContext context, Span span) {
    Placeholders names = new Placeholders();
    String condition = names.name(index.partition().attribute()) + " = " + names.value(partition);
    QueryRequest.Builder request = QueryRequest.builder().tableName(context.deployed().name());
    if (index.isInSideTable()) {
      request.tableName(context.deployed().name() + SideKeys.SUFFIX);
      condition += span.inSideTable().condition(SideKeys.POSITION, names);
    } else {
      request
          .indexName(index.isTableItself() ? null : index.name())
          .consistentRead(index.isTableItself() ? context.view().isConsistent() : null);
      condition += index.sortKey().map(sort -> span.condition(sort.attribute(), names)).orElse("");
    }
    String projection = projected.isEmpty() ? null : names.projection(projected);
    if (projection == null && !projected.isEmpty()) {
      // Too many to name. An index that holds less must still say so.
      request.select(Select.ALL_ATTRIBUTES);
    }
    return request
        .keyConditionExpression(condition)
        .scanIndexForward(!span.down())
        .projectionExpression(projection)
        .expressionAttributeNames(names.names())
        .expressionAttributeValues(names.values());
  }

  private Row indexRow(ReadContext context, Map<String, AttributeValue> row) {
    AttributeValue sort =
        index.sortKey().isEmpty()
            ? Attributes.NULL
            : Objects.requireNonNull(row.get(index.sort().attribute()));
    Key key = context.table().keyOf(row);
    return new Row(shard, sort, key, row, entityOf(context, row, sort));
  }

  /** Null for a row that is damaged, or was written for another sort key. A repair removes it. */
  private @Nullable Row sideRow(ReadContext context, Map<String, AttributeValue> row) {
    SideTable.Entry entry = SideTable.read(context.table(), row);
    AttributeValue.Type sorted =
        index.sortKey().isEmpty() ? AttributeValue.Type.NUL : index.sort().storedType();
    if (entry == null || entry.sort().type() != sorted) {
      return null;
    }
    Map<String, AttributeValue> key = entry.item().attributes();
    AttributeValue position = Objects.requireNonNull(row.get(SideKeys.POSITION));
    return new Row(
        shard, entry.sort(), position, entry.item(), key, entityOf(context, key, entry.sort()));
  }

  private @Nullable Table entityOf(
      ReadContext context, Map<String, AttributeValue> row, AttributeValue sort) {
    Table entity = range.matches(sort) ? context.entityOf(row, typeIsRead) : null;
    return entity != null && context.scope().isDue(entity, index, sort, context.now())
        ? entity
        : null;
  }
}
