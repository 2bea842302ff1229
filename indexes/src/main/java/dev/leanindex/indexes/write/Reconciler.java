package dev.leanindex.indexes.write;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.calls.Delivery;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.changes.Correction;
import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.changes.Rejections;
import dev.leanindex.indexes.internal.changes.WriteRegion;
import dev.leanindex.indexes.report.Finding;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/**
 * Makes an item's derived keys right, and writes nothing else. The update holds only while the item
 * exists with the sources and keys that were seen, so an old image never undoes a newer change or
 * revives a deleted item, and doing it twice is harmless.
 */
public final class Reconciler {

  /** What became of an item's derived keys. */
  public enum Outcome {
    /** They were right. No call was made. */
    UNCHANGED,
    REPAIRED,
    /** The item has changed or gone since this image of it was taken. */
    SUPERSEDED,
    /** DynamoDB rejects updates of the item as it is stored. Trying again will not help. */
    REJECTED
  }

  /** The outcome, and what was wrong in the image. */
  public record Result(Outcome outcome, List<Finding> findings) {}

  private final DynamoDbClient client;
  private final Deployment deployed;
  private final WriteRegion region;
  private final Consumer<Correction> witness;

  /** For the entity's whole table. */
  public Reconciler(DynamoDbClient client, DeployedTable entity) {
    this(client, entity.deployment());
  }

  /** Keep it: it asks at most once a minute whether a global table forbids writes here. */
  public Reconciler(DynamoDbClient client, Deployment deployed) {
    this(client, deployed, WriteRegion.of(client, deployed), change -> {});
  }

  /** The witness is told of each update before it is sent. */
  @API(status = INTERNAL)
  public Reconciler(
      DynamoDbClient client,
      Deployment deployed,
      WriteRegion region,
      Consumer<Correction> witness) {
    this.witness = witness;
    this.region = region;
    this.client = client;
    this.deployed = deployed;
    deployed.table().requireReviewed();
  }

  /**
   * The image may be of any entity of the table. It must have the key, the type, and every source
   * and derived key that the item had.
   */
  public Result reconcile(Map<String, AttributeValue> image, Budget budget) {
    KeyChanges keys = KeyChanges.of(deployed, image);
    Outcome outcome = keys.isEmpty() ? Outcome.UNCHANGED : write(image, keys, budget);
    return new Result(outcome, keys.findings());
  }

  private Outcome write(Map<String, AttributeValue> image, KeyChanges keys, Budget budget) {
    region.require(deployed.name(), budget);
    Change change =
        new Change(deployed.entity(deployed.table().entityOf(image).orElseThrow()), image);
    keys.addTo(change);
    change.relyOnSources();
    keys.judged().forEach(change::relyOn);
    change.allowRepeats();
    witness.accept(change.asCorrection());
    try {
      new Calls(client, budget)
          .update(change.update(), new Delivery(deployed.table().keyOf(image)));
      return Outcome.REPAIRED;
    } catch (ConditionalCheckFailedException e) {
      return Outcome.SUPERSEDED;
    } catch (DynamoDbException e) {
      if (Rejections.explain(e).isEmpty()) {
        throw e;
      }
      return Outcome.REJECTED;
    }
  }
}
