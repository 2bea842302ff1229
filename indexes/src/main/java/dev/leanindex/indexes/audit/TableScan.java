package dev.leanindex.indexes.audit;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.sweep.Scan;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Key;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Reads a table a page at a time. It keeps no position, so threads may share it. */
public final class TableScan {

  /**
   * Items as they are stored.
   *
   * @param next where the following page starts. Only null means the end: a page may be empty.
   */
  public record Page(List<Map<String, AttributeValue>> items, @Nullable Key next) {}

  private final Scan scan;

  private TableScan(Scan scan) {
    this.scan = scan;
  }

  /** Whole items, eventually consistent. */
  public static TableScan of(DynamoDbClient client, Deployment table) {
    return new TableScan(Scan.of(client, table));
  }

  /** The same, of the entity's whole table. */
  public static TableScan of(DynamoDbClient client, DeployedTable entity) {
    return of(client, entity.deployment());
  }

  /** Up to {@code limit} items and 1 MB, from the start or after the given key. */
  public Page page(@Nullable Key after, int limit, Budget budget) {
    Scan.Page page = scan.page(after, limit, budget);
    return new Page(page.items(), page.next());
  }
}
