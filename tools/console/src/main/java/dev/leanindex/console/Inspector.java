package dev.leanindex.console;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.ItemRepair;
import dev.leanindex.indexes.audit.SideAudit;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Parallel;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.SideTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.Reconciler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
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
  static final int PAGE = BoundedScan.PAGE;

  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /**
   * Entries in DynamoDB's own order.
   *
   * @param examined how many were looked at to find them
   * @param next the cursor of the next page; only its absence means the end
   */
  record Page(List<InspectedItem> entries, int examined, double readUnits, @Nullable String next) {}

  private final DeployedTable deployed;
  private final Table any;
  private final PhysicalTable table;
  private final DynamoDbClient client;
  private final Budget budget = Budget.of(TIMEOUT);
  private final Calls calls;

  /** Takes any entity of the table. */
  Inspector(DynamoDbClient client, DeployedTable declared) {
    // As repair sees it: a key in a shard that is no longer written has to move.
    deployed = declared.withShards(declared.shards().onlyWritten());
    any = declared.table();
    table = any.physical();
    this.client = client;
    calls = new Calls(client, budget);
  }

  /** Items of the table or of one entity, each with whether it is in the index, and why. */
  Page items(
      @Nullable String indexName,
      @Nullable String entityName,
      @Nullable String show,
      @Nullable String cursor) {
    SideList side = sideList(indexName);
    GlobalIndex index = indexName == null || side != null ? null : index(indexName);
    Predicate<IndexMembership> wanted = filter(show);
    KeyToken tokens = KeyToken.forItems(table);
    BoundedScan scan = new BoundedScan(calls, scan(tokens, cursor).consistentRead(true));
    List<InspectedItem> entries = new ArrayList<>();
    int examined = 0;
    do {
      List<Map<String, AttributeValue>> items = scan.next();
      Map<Key, List<Finding>> ofRows = side == null ? Map.of() : findingsOfRows(items);
      for (Map<String, AttributeValue> item : items) {
        if (entries.size() == PAGE) {
          return new Page(entries, examined, budget.readUnits(), entries.get(PAGE - 1).token());
        }
        examined++;
        Table entity = table.entityOf(item).orElse(null);
        IndexMembership membership =
            side == null
                ? IndexMembership.ofItem(deployed, index, item)
                : side.ofItem(item, ofRows.getOrDefault(any.keyOf(item), List.of()));
        boolean chosen = entityName == null || (entity != null && entity.name().equals(entityName));
        if (chosen && wanted.test(membership)) {
          List<String> shown =
              side == null ? deciding(entity, index, membership) : side.deciding(entity);
          entries.add(InspectedItem.of(any, entity, item, shown, membership));
        }
      }
    } while (entries.size() < PAGE && scan.goesOn());
    return new Page(entries, examined, budget.readUnits(), next(tokens, scan.last()));
  }

  /** Rows that the index really has, each checked against its item. */
  Page rows(String indexName, @Nullable String cursor) {
    SideList side = sideList(indexName);
    if (side != null) {
      return sideRows(side, cursor);
    }
    GlobalIndex index = index(indexName);
    KeyToken tokens = KeyToken.forRows(table, index);
    ScanResponse scanned = calls.scan(scan(tokens, cursor).indexName(index.name()).limit(PAGE));
    Map<Key, Map<String, AttributeValue>> items =
        getAll(scanned.items().stream().map(any::keyOf).toList());
    List<InspectedItem> entries = new ArrayList<>();
    for (Map<String, AttributeValue> row : scanned.items()) {
      Map<String, AttributeValue> item = items.get(any.keyOf(row));
      Table entity = item == null ? null : table.entityOf(item).orElse(null);
      IndexMembership membership = IndexMembership.ofRow(deployed, index, row, item);
      entries.add(InspectedItem.of(any, entity, row, index.key(), membership));
    }
    String next = next(tokens, scanned.lastEvaluatedKey());
    return new Page(entries, entries.size(), budget.readUnits(), next);
  }

  /** The side table holds other lists and manifests too, so its rows are searched for. */
  private Page sideRows(SideList list, @Nullable String cursor) {
    DeployedTable side = deployed.side().orElseThrow();
    KeyToken tokens = KeyToken.forItems(side.table().physical());
    BoundedScan scan = new BoundedScan(calls, scan(tokens, cursor).tableName(side.name()));
    List<Map<String, AttributeValue>> rows = new ArrayList<>();
    do {
      scan.next().stream()
          .filter(row -> list.has(SideTable.keyOf(row)) && SideTable.read(any, row) != null)
          .forEach(rows::add);
    } while (rows.size() < PAGE && scan.goesOn());
    String next = next(tokens, rows.size() > PAGE ? rows.get(PAGE - 1) : scan.last());
    List<Map<String, AttributeValue>> shown = rows.subList(0, Math.min(PAGE, rows.size()));
    Function<Map<String, AttributeValue>, Key> owner =
        row -> Objects.requireNonNull(SideTable.read(any, row)).item();
    Map<Key, Map<String, AttributeValue>> items =
        getAll(shown.stream().map(owner).distinct().toList());
    List<InspectedItem> entries = new ArrayList<>();
    for (Map<String, AttributeValue> row : shown) {
      Map<String, AttributeValue> item = items.get(owner.apply(row));
      Table entity = item == null ? null : table.entityOf(item).orElse(null);
      IndexMembership membership = list.ofRow(SideTable.keyOf(row), item);
      entries.add(InspectedItem.ofSideRow(any, entity, owner.apply(row), row, membership));
    }
    return new Page(entries, entries.size(), budget.readUnits(), next);
  }

  /** The item of an entry, whatever its entity. */
  ItemDetail item(String token) {
    return item(keyOf(token));
  }

  ItemDetail item(Key key) {
    for (Key spelling : key.spellings()) {
      Map<String, AttributeValue> item = get(spelling).orElse(null);
      if (item != null) {
        List<Finding> ofRows =
            findingsOfRows(List.of(item)).getOrDefault(any.keyOf(item), List.of());
        return ItemDetail.of(deployed, item, ofRows, budget.readUnits());
      }
    }
    throw new Refusal(
        Refusal.Reason.NOT_FOUND,
        "There is no item %s in %s. It may have been deleted."
            .formatted(Refusal.quote(key.toString()), table));
  }

  /** Reads each item afresh and mends all its derived keys. Returns the count of each outcome. */
  Map<Reconciler.Outcome, Integer> repair(List<String> tokens) {
    if (tokens.isEmpty() || tokens.size() > 2 * PAGE) {
      throw Refusal.invalid("tokens must name 1 to " + 2 * PAGE + " items.");
    }
    table.requireReviewed();
    List<Key> keys = tokens.stream().distinct().map(this::keyOf).toList();
    ItemRepair repair = new ItemRepair(client, deployed);
    Map<Reconciler.Outcome, Integer> outcomes = new ConcurrentHashMap<>();
    Parallel.forEach(
        keys, key -> outcomes.merge(repair.repair(key, budget).outcome(), 1, Integer::sum));
    return outcomes;
  }

  /** Values for the parameters of a list. Every entity has the list {@code table}. */
  List<Map<String, String>> examples(Resource resource, String listName) {
    Index list =
        Stream.concat(resource.lists().stream(), Stream.of(resource.table().itself()))
            .filter(one -> one.listName().equals(listName))
            .findFirst()
            .orElseThrow(
                () -> Refusal.invalid(resource + " has no list " + Refusal.quote(listName) + "."));
    return new Suggestions(resource, list).find(calls, deployed.name());
  }

  private @Nullable SideList sideList(@Nullable String name) {
    return SideList.all(table).stream()
        .filter(one -> one.name().equals(name))
        .findAny()
        .orElse(null);
  }

  private Map<Key, List<Finding>> findingsOfRows(List<Map<String, AttributeValue>> items) {
    return deployed.side().isEmpty()
        ? Map.of()
        : new SideAudit(client, deployed, budget).findingsOf(items);
  }

  private Map<Key, Map<String, AttributeValue>> getAll(List<Key> keys) {
    Map<Key, Map<String, AttributeValue>> items = new ConcurrentHashMap<>();
    Parallel.forEach(keys, key -> get(key).ifPresent(item -> items.put(key, item)));
    return items;
  }

  private Key keyOf(String token) {
    return any.keyOf(KeyToken.forItems(table).decode(token));
  }

  private Optional<Map<String, AttributeValue>> get(Key key) {
    GetItemRequest.Builder get =
        GetItemRequest.builder().tableName(deployed.name()).key(key.attributes());
    return Optional.of(calls.get(get.consistentRead(true)).item()).filter(item -> !item.isEmpty());
  }

  private ScanRequest.Builder scan(KeyToken tokens, @Nullable String cursor) {
    return ScanRequest.builder()
        .tableName(deployed.name())
        .exclusiveStartKey(cursor == null ? null : tokens.decode(cursor));
  }

  private GlobalIndex index(String name) {
    return table.indexes().stream()
        .filter(index -> index.name().equals(name))
        .findFirst()
        .orElseThrow(() -> Refusal.invalid(table + " has no index " + Refusal.quote(name) + "."));
  }

  /**
   * What decides where an item is. A stored sort key says nothing of that unless it is at fault.
   */
  private List<String> deciding(
      @Nullable Table entity, @Nullable GlobalIndex index, IndexMembership membership) {
    List<String> attributes = new ArrayList<>();
    Index declared = entity == null ? null : IndexMembership.declared(entity, index).orElse(null);
    if (declared != null) {
      declared.sources().stream()
          .filter(Field::isStored)
          .forEach(one -> attributes.add(one.attribute()));
    }
    if (index != null) {
      attributes.addAll(index.key());
    }
    if (membership.state() != IndexMembership.State.UNFIXABLE) {
      attributes.removeAll(table.key());
      if (declared != null && declared.sortKey().orElse(null) instanceof Field sort) {
        attributes.removeIf(sort.attribute()::equals);
      }
    }
    return attributes;
  }

  private static @Nullable String next(KeyToken tokens, Map<String, AttributeValue> last) {
    return last.isEmpty() ? null : tokens.encode(last);
  }

  private static Predicate<IndexMembership> filter(@Nullable String show) {
    if (show == null) {
      return membership -> true;
    }
    return switch (show) {
      case "in" -> IndexMembership::held;
      case "out" -> membership -> !membership.held();
      case "drift" -> IndexMembership::needsAttention;
      case "undeclared" -> membership -> membership.state() == IndexMembership.State.UNDECLARED;
      default -> throw Refusal.invalid("show must be in, out, drift or undeclared.");
    };
  }
}
