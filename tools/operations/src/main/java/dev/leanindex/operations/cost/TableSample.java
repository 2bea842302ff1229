package dev.leanindex.operations.cost;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.audit.TableScan;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Placement;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.connect.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The shape of a real table, from the start of a Scan. That runs in the order of hashed keys, which
 * has nothing to do with an item's size.
 *
 * @param counted whether the number of items is known; if not, it is that of the sample
 * @param readUnits what taking the sample consumed
 */
@API(status = STABLE)
public record TableSample(
    String table, TableShape shape, int sampled, boolean counted, double readUnits) {
  public static final int DEFAULT_ITEMS = 1000;

  private static final Duration TIME_FOR_A_PAGE = Duration.ofSeconds(30);

  /** Reads at most so many items. */
  public static TableSample take(Target target, Resource resource, int most) {
    return take(target.client(), target.settings().table(resource), resource, most);
  }

  static TableSample take(
      DynamoDbClient client, DeployedTable deployed, Resource resource, int most) {
    Sizes sizes = new Sizes(deployed, resource);
    TableScan scan = TableScan.of(client, deployed);
    double units = 0;
    Key after = null;
    do {
      Budget budget = Budget.of(TIME_FOR_A_PAGE);
      TableScan.Page page = scan.page(after, most - sizes.items.size(), budget);
      page.items().forEach(sizes::add);
      units += budget.readUnits();
      after = page.next();
    } while (after != null && sizes.items.size() < most);
    int sampled = sizes.items.size();
    if (sizes.keys.isEmpty()) {
      throw Refusal.invalid(
          sampled == 0
              ? resource + " is empty, so there is nothing to sample."
              : "None of the " + sampled + " items sampled from " + resource + " is in an index.");
    }
    long items = after != null ? itemCount(client, deployed) : sampled;
    return new TableSample(
        resource.name(), sizes.shape(Math.max(items, sampled)), sampled, items >= sampled, units);
  }

  public String describe() {
    return "Sampled %s items of %s for %s read units."
        .formatted(NumberText.number(sampled), table, NumberText.number(readUnits));
  }

  /** DynamoDB refreshes it about every six hours. */
  private static long itemCount(DynamoDbClient client, DeployedTable deployed) {
    return Objects.requireNonNullElse(
        client.describeTable(r -> r.tableName(deployed.name())).table().itemCount(), 0L);
  }

  /** The sizes of the items seen, and of the index rows that they should have. */
  private static final class Sizes {
    private final List<ItemSize> items = new ArrayList<>();
    private final List<ItemSize> keys = new ArrayList<>();
    private final List<ItemSize> included = new ArrayList<>();
    private final Resource resource;
    private final List<Index> indexes;

    Sizes(DeployedTable deployed, Resource resource) {
      this.resource = resource;
      // Indexes of one selector are alternatives that differ in projection, so they count once.
      indexes =
          resource.table().selectors().values().stream()
              .flatMap(alike -> alike.stream().filter(deployed::has).limit(1))
              .filter(index -> !index.isTableItself())
              .toList();
    }

    void add(Map<String, AttributeValue> item) {
      Table table = resource.table();
      items.add(ItemSize.of((double) Attributes.size(item)));
      for (Index index : indexes) {
        if (table.owns(item) && index.place(table.unpack(item)) instanceof Placement.In in) {
          Map<String, AttributeValue> row = new HashMap<>(table.keyOf(item).attributes());
          row.put(index.partition().attribute(), in.partition());
          index.sortKey().ifPresent(sort -> row.put(sort.attribute(), in.sort()));
          keys.add(ItemSize.of((double) Attributes.size(row)));
          resource.listFields().stream()
              .map(IndexKey::attribute)
              .filter(item::containsKey)
              .forEach(attribute -> row.put(attribute, item.get(attribute)));
          included.add(ItemSize.of((double) Attributes.size(row)));
        }
      }
    }

    TableShape shape(long count) {
      ItemSize item = ItemSize.mean(items);
      return new TableShape(
          (double) count,
          (double) keys.size() / items.size(),
          ItemSize.mean(keys).atMost(item),
          ItemSize.mean(included).atMost(item),
          item);
    }
  }
}
