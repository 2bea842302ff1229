package dev.leanindex.indexes.audit;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.Reconciler;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;

/**
 * Makes one item's derived keys right. Unlike the stream handler it cannot count on a later record,
 * so an item that changes under it is read again.
 */
@API(status = STABLE)
public final class ItemRepair {

  /**
   * What became of the item.
   *
   * @param outcome {@code UNCHANGED} if the last look found it right or gone; never {@code
   *     SUPERSEDED}
   * @param findings what was wrong at the last look
   * @param failedWrites updates that DynamoDB turned down. It bills them and reports no units.
   * @param indexWrites the index rows that the update wrote or deleted, calculated
   */
  public record Result(
      Reconciler.Outcome outcome, List<Finding> findings, int failedWrites, int indexWrites) {}

  private final DynamoDbClient client;
  private final DeployedTable deployed;
  private final Reconciler reconciler;

  public ItemRepair(DynamoDbClient client, DeployedTable deployed) {
    this.client = client;
    this.deployed = DerivedKeys.judging(deployed);
    reconciler = new Reconciler(client, this.deployed);
  }

  /** Reads the item, and repairs it if need be. */
  public Result repair(Key key, Budget budget) {
    return repair(read(key, budget), budget);
  }

  /** Starts from an image that may be out of date. An empty one stands for no item. */
  Result repair(Map<String, AttributeValue> image, Budget budget) {
    Map<String, AttributeValue> seen = image;
    int conflicts = 0;
    while (!seen.isEmpty()) {
      Reconciler.Result result = reconciler.reconcile(seen, budget);
      Reconciler.Outcome outcome = result.outcome();
      if (outcome != Reconciler.Outcome.SUPERSEDED) {
        return new Result(
            outcome,
            result.findings(),
            outcome == Reconciler.Outcome.REJECTED ? conflicts + 1 : conflicts,
            outcome == Reconciler.Outcome.REPAIRED
                ? DerivedKeys.indexWrites(deployed, seen, result.findings())
                : 0);
      }
      budget.pause(conflicts++);
      seen = read(deployed.table().keyOf(seen), budget);
    }
    return new Result(Reconciler.Outcome.UNCHANGED, List.of(), conflicts, 0);
  }

  private Map<String, AttributeValue> read(Key key, Budget budget) {
    Placeholders placeholders = new Placeholders();
    return new Calls(client, budget)
        .get(
            GetItemRequest.builder()
                .tableName(deployed.name())
                .key(key.attributes())
                .consistentRead(true)
                .projectionExpression(
                    placeholders.projection(DerivedKeys.attributes(deployed.table())))
                .expressionAttributeNames(placeholders.names()))
        .item();
  }
}
