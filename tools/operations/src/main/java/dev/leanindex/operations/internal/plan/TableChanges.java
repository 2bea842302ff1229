package dev.leanindex.operations.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CreateGlobalSecondaryIndexAction;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexUpdate;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.ProvisionedThroughputDescription;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TableStatus;
import software.amazon.awssdk.services.dynamodb.model.UpdateTableRequest;

/** The UpdateTable requests of a plan, each of which changes one thing. */
public final class TableChanges {
  private TableChanges() {}

  /** On a provisioned table, the index gets the table's capacity. */
  static UpdateTableRequest createIndex(TableDiff table, String name) {
    GlobalSecondaryIndex index =
        table.verified.declared().globalSecondaryIndexes().stream()
            .filter(one -> one.indexName().equals(name))
            .findAny()
            .orElseThrow();
    CreateGlobalSecondaryIndexAction.Builder create =
        CreateGlobalSecondaryIndexAction.builder()
            .indexName(name)
            .keySchema(index.keySchema())
            .projection(index.projection());
    TableDescription live = Objects.requireNonNull(table.live);
    ProvisionedThroughputDescription capacity = live.provisionedThroughput();
    boolean onDemand =
        live.billingModeSummary() != null
            && live.billingModeSummary().billingMode() == BillingMode.PAY_PER_REQUEST;
    if (!onDemand && capacity != null && capacity.writeCapacityUnits() > 0) {
      create.provisionedThroughput(
          units ->
              units
                  .readCapacityUnits(capacity.readCapacityUnits())
                  .writeCapacityUnits(capacity.writeCapacityUnits()));
    }
    return of(table)
        .attributeDefinitions(table.keysAfterCreating(name))
        .globalSecondaryIndexUpdates(update -> update.create(create.build()))
        .build();
  }

  static UpdateTableRequest dropIndex(TableDiff table, String name) {
    return of(table)
        .globalSecondaryIndexUpdates(update -> update.delete(index -> index.indexName(name)))
        .build();
  }

  /** With no view, it turns the stream off. */
  static UpdateTableRequest stream(TableDiff table, @Nullable StreamViewType view) {
    return of(table)
        .streamSpecification(stream -> stream.streamEnabled(view != null).streamViewType(view))
        .build();
  }

  /** DescribeTable is eventually consistent, and may still show the table as it was. */
  public static boolean isUnderWay(UpdateTableRequest change, TableDescription live) {
    if (change.streamSpecification() != null) {
      boolean on = live.streamSpecification() != null && live.streamSpecification().streamEnabled();
      return on == change.streamSpecification().streamEnabled();
    }
    GlobalSecondaryIndexUpdate update = change.globalSecondaryIndexUpdates().get(0);
    boolean creates = update.create() != null;
    String name = creates ? update.create().indexName() : update.delete().indexName();
    return creates
        == live.globalSecondaryIndexes().stream()
            .anyMatch(
                one -> one.indexName().equals(name) && one.indexStatus() != IndexStatus.DELETING);
  }

  /** What keeps DynamoDB from taking another change of the table now, in words. */
  public static List<String> pending(TableDescription live) {
    List<String> pending = new ArrayList<>();
    for (GlobalSecondaryIndexDescription index : live.globalSecondaryIndexes()) {
      if (index.indexStatus() != IndexStatus.ACTIVE) {
        String state =
            Boolean.TRUE.equals(index.backfilling()) ? "backfilling" : index.indexStatusAsString();
        pending.add(index.indexName() + " is " + state.toLowerCase(Locale.ROOT));
      }
    }
    if (live.tableStatus() != TableStatus.ACTIVE) {
      pending.add("the table is " + live.tableStatusAsString().toLowerCase(Locale.ROOT));
    }
    return pending;
  }

  private static UpdateTableRequest.Builder of(TableDiff table) {
    return UpdateTableRequest.builder().tableName(table.verified.name());
  }
}
