package dev.leanindex.local.internal.setup;

import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.connect.IndexShape;
import dev.leanindex.operations.internal.connect.KeySchema;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.UpdateTableRequest;

/**
 * Brings a stored table in line with its declaration, one UpdateTable at a time. Items never move,
 * so a run that is cut short loses nothing, and the next one carries on.
 */
public final class TableSetup {
  private static final Duration PAUSE = Duration.ofMillis(200);

  private final DynamoDbClient client;
  private final CreateTableRequest wanted;
  private final PrintStream log;

  public TableSetup(DynamoDbClient client, CreateTableRequest wanted, PrintStream log) {
    this.client = client;
    this.wanted = wanted;
    this.log = log;
  }

  /** Creates the table if it is missing, and returns whether it was. */
  public boolean createIfMissing() throws InterruptedException {
    try {
      TableDescription stored = awaitActive();
      if (!KeySchema.of(stored).equals(KeySchema.of(wanted))) {
        throw new OperationFailure(
            "the stored table "
                + wanted.tableName()
                + " has another key than its declaration; it was left as it is");
      }
      return false;
    } catch (ResourceNotFoundException e) {
      client.createTable(wanted);
      awaitActive();
      return true;
    }
  }

  /** Of the indexes that are ours, drops those that are no longer wanted, or wanted otherwise. */
  public void dropOutdatedIndexes(Predicate<String> ours) throws InterruptedException {
    Map<String, IndexShape> shapes =
        wanted.globalSecondaryIndexes().stream()
            .collect(
                Collectors.toMap(
                    GlobalSecondaryIndex::indexName, index -> IndexShape.of(index, wanted)));
    TableDescription stored = describe();
    for (var index : stored.globalSecondaryIndexes()) {
      IndexShape shape = IndexShape.of(index, stored);
      if (ours.test(index.indexName()) && !shape.equals(shapes.get(index.indexName()))) {
        log.println("Dropping index " + index.indexName() + " of " + wanted.tableName());
        update(
            r -> r.globalSecondaryIndexUpdates(u -> u.delete(d -> d.indexName(index.indexName()))));
      }
    }
  }

  /** Builds the declared indexes that the table lacks, and turns on its stream. */
  public void addWhatIsMissing() throws InterruptedException {
    TableDescription stored = describe();
    for (GlobalSecondaryIndex index : wanted.globalSecondaryIndexes()) {
      if (stored.globalSecondaryIndexes().stream()
              .noneMatch(has -> has.indexName().equals(index.indexName()))
          && stored.localSecondaryIndexes().stream()
              .noneMatch(has -> has.indexName().equals(index.indexName()))) {
        log.println("Building index " + index.indexName() + " of " + wanted.tableName());
        update(
            r ->
                r.attributeDefinitions(
                        KeySchema.of(index.keySchema(), wanted.attributeDefinitions()).attributes())
                    .globalSecondaryIndexUpdates(
                        u ->
                            u.create(
                                c ->
                                    c.indexName(index.indexName())
                                        .keySchema(index.keySchema())
                                        .projection(index.projection()))));
      }
    }
    if (wanted.streamSpecification() != null && !hasStream(stored)) {
      update(r -> r.streamSpecification(wanted.streamSpecification()));
    }
  }

  public static boolean hasStream(TableDescription table) {
    return table.streamSpecification() != null && table.streamSpecification().streamEnabled();
  }

  private void update(Consumer<UpdateTableRequest.Builder> change) throws InterruptedException {
    client.updateTable(change.andThen(r -> r.tableName(wanted.tableName())));
    awaitActive();
  }

  private TableDescription awaitActive() throws InterruptedException {
    TableDescription table = describe();
    while (table.tableStatus() != TableStatus.ACTIVE
        || table.globalSecondaryIndexes().stream().anyMatch(TableSetup::isChanging)) {
      Thread.sleep(PAUSE.toMillis());
      table = describe();
    }
    return table;
  }

  private static boolean isChanging(GlobalSecondaryIndexDescription index) {
    return index.indexStatus() == IndexStatus.CREATING
        || index.indexStatus() == IndexStatus.DELETING;
  }

  private TableDescription describe() {
    return client.describeTable(r -> r.tableName(wanted.tableName())).table();
  }
}
