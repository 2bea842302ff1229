package dev.leanindex.indexes.audit;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.sweep.ItemMender;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.write.Reconciler;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Makes one item's derived keys right, and its rows in the side table. */
public final class ItemRepair {

  private final ItemMender mender;

  public ItemRepair(DynamoDbClient client, Deployment table) {
    mender = new ItemMender(client, table);
  }

  /** For any item of the entity's table. */
  public ItemRepair(DynamoDbClient client, DeployedTable entity) {
    this(client, entity.deployment());
  }

  /**
   * Reads the item, and repairs it if need be. One that changes meanwhile is read again, so the
   * outcome is never {@code SUPERSEDED}.
   */
  public Reconciler.Result repair(Key key, Budget budget) {
    ItemMender.Result result = mender.repair(key, budget);
    return new Reconciler.Result(result.outcome(), result.findings());
  }
}
