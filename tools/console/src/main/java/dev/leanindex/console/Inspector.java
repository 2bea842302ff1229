package dev.leanindex.console;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.ItemRepair;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Parallel;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Reconciler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;

/** One request's look at a table and its indexes. It reads a bounded amount of any table. */
final class Inspector {
  static final int PAGE = 20;

  /** A search for rare items ends at either limit, and can be continued. */
  private static final int SEARCHED_ITEMS = 1000;

  private static final int SEARCHED_BYTES = 1_000_000;

  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /**
   * Entries in DynamoDB's own order.
   *
   * @param examined how many were looked at to find them
   * @param next the cursor of the next page; only its absence means the end
   */
  record Page(List<InspectedItem> entries, int examined, double readUnits, @Nullable String next) {}

  private final DeployedTable deployed;
  private final Table table;
  private final DynamoDbClient client;
  private final Budget budget = Budget.of(TIMEOUT);
  private final Calls calls;

  Inspector(DynamoDbClient client, DeployedTable declared) {
    // As repair sees it: a key in a shard that is no longer written has to move.
    deployed = declared.withShards(declared.shards().onlyWritten());
    table = declared.table();
    this.client = client;
    calls = new Calls(client, budget);
  }

  /** Items of the table, each with whether it is in the index, and why. */
  Page items(String indexName, @Nullable String show, @Nullable String cursor) {
    Index index = index(indexName);
    Predicate<IndexMembership> wanted = filter(show);
    KeyToken tokens = KeyToken.forItems(table);
    List<InspectedItem> entries = new ArrayList<>();
    int examined = 0;
    long bytes = 0;
    String next = cursor;
    do {
      // Each Scan is as long as all before it, so common items cost little and rare ones few calls.
      int limit = Math.min(Math.max(PAGE, examined), SEARCHED_ITEMS - examined);
      ScanResponse scanned = calls.scan(scan(tokens, next).consistentRead(true).limit(limit));
      for (Map<String, AttributeValue> item : scanned.items()) {
        if (entries.size() == PAGE) {
          return new Page(entries, examined, budget.readUnits(), entries.get(PAGE - 1).token());
        }
        examined++;
        bytes += Attributes.size(item);
        IndexMembership membership = IndexMembership.ofItem(deployed, index, item);
        if (wanted.test(membership)) {
          entries.add(InspectedItem.of(table, item, deciding(index, membership), membership));
        }
      }
      next = next(tokens, scanned);
    } while (next != null
        && entries.size() < PAGE
        && examined < SEARCHED_ITEMS
        && bytes < SEARCHED_BYTES);
    return new Page(entries, examined, budget.readUnits(), next);
  }

  /** Rows that the index really has, each checked against its item. */
  Page rows(String indexName, @Nullable String cursor) {
    Index index = index(indexName);
    KeyToken tokens = KeyToken.forRows(table, index);
    ScanResponse scanned = calls.scan(scan(tokens, cursor).indexName(index.name()).limit(PAGE));
    Map<Key, Map<String, AttributeValue>> items = current(scanned.items());
    List<InspectedItem> entries = new ArrayList<>();
    for (Map<String, AttributeValue> row : scanned.items()) {
      IndexMembership membership =
          IndexMembership.ofRow(deployed, index, row, items.get(table.keyOf(row)));
      entries.add(InspectedItem.of(table, row, index.keys().stream(), membership));
    }
    return new Page(entries, entries.size(), budget.readUnits(), next(tokens, scanned));
  }

  /** Reads each item afresh and mends all its derived keys. Returns the count of each outcome. */
  Map<Reconciler.Outcome, Integer> repair(List<String> tokens) {
    if (tokens.isEmpty() || tokens.size() > 2 * PAGE) {
      throw Refusal.invalid("tokens must name 1 to " + 2 * PAGE + " items.");
    }
    List<Key> keys =
        tokens.stream().distinct().map(KeyToken.forItems(table)::decode).map(table::keyOf).toList();
    ItemRepair repair = new ItemRepair(client, deployed);
    Map<Reconciler.Outcome, Integer> outcomes = new ConcurrentHashMap<>();
    Parallel.forEach(
        keys, key -> outcomes.merge(repair.repair(key, budget).outcome(), 1, Integer::sum));
    return outcomes;
  }

  /** For each selector that takes a value, some that a page of the table has. */
  Map<String, List<String>> examples() {
    List<Map<String, AttributeValue>> items =
        calls.scan(ScanRequest.builder().tableName(deployed.name()).limit(PAGE)).items();
    Map<String, List<String>> examples = new HashMap<>();
    table
        .selectors()
        .forEach(
            (selector, alike) ->
                alike
                    .get(0)
                    .partition()
                    .source()
                    .map(
                        field ->
                            items.stream()
                                .filter(table::owns)
                                .map(table::unpack)
                                .map(field::read)
                                .filter(Objects::nonNull))
                    .map(values -> values.map(String::valueOf).distinct().sorted().toList())
                    .ifPresent(values -> examples.put(selector, values)));
    return examples;
  }

  private Map<Key, Map<String, AttributeValue>> current(List<Map<String, AttributeValue>> keyed) {
    Map<Key, Map<String, AttributeValue>> items = new ConcurrentHashMap<>();
    Parallel.forEach(
        keyed.stream().map(table::keyOf).toList(),
        key -> {
          GetItemRequest.Builder get =
              GetItemRequest.builder().tableName(deployed.name()).key(key.attributes());
          Map<String, AttributeValue> item = calls.get(get.consistentRead(true)).item();
          if (!item.isEmpty()) {
            items.put(key, item);
          }
        });
    return items;
  }

  private ScanRequest.Builder scan(KeyToken tokens, @Nullable String cursor) {
    return ScanRequest.builder()
        .tableName(deployed.name())
        .exclusiveStartKey(cursor == null ? null : tokens.decode(cursor));
  }

  private Index index(String name) {
    return table.indexes().stream()
        .filter(index -> index.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Refusal.invalid(table + " has no index " + Refusal.quote(name) + "."));
  }

  /**
   * What decides whether an item is in. Its sort key says nothing of that unless it is at fault.
   */
  private static Stream<IndexKey> deciding(Index index, IndexMembership membership) {
    boolean unfixable = membership.state() == IndexMembership.State.UNFIXABLE;
    return Stream.<IndexKey>concat(index.sources().stream(), Stream.of(index.partition()))
        .filter(key -> unfixable || !key.equals(index.sortKey().orElse(null)));
  }

  private static @Nullable String next(KeyToken tokens, ScanResponse scanned) {
    return scanned.lastEvaluatedKey().isEmpty() ? null : tokens.encode(scanned.lastEvaluatedKey());
  }

  private static Predicate<IndexMembership> filter(@Nullable String show) {
    if (show == null) {
      return membership -> true;
    }
    return switch (show) {
      case "in" -> IndexMembership::held;
      case "out" -> membership -> !membership.held();
      case "drift" -> IndexMembership::needsAttention;
      default -> throw Refusal.invalid("show must be in, out or drift.");
    };
  }
}
