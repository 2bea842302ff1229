package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.calls.Delivery;
import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.operations.Failures;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnValuesOnConditionCheckFailure;

/** Stores lines of DynamoDB JSON as they are, whatever their entity. It derives no key. */
final class TableDestination implements Destination {
  private final DynamoDbClient client;
  private final DeployedTable table;
  private final boolean overwrite;

  /** A put that is turned down is billed too, so each expects what the last one found. */
  private volatile boolean lastExisted;

  TableDestination(DynamoDbClient client, DeployedTable table, boolean overwrite) {
    this.client = client;
    this.table = table;
    this.overwrite = overwrite;
  }

  @Override
  public Write prepare(Row.Read row) {
    Map<String, AttributeValue> item = DynamoDbLines.item(table.table(), row);
    return new Write(table.table().keyOf(item), budget -> store(item, new Calls(client, budget)));
  }

  private Writer.Restored store(Map<String, AttributeValue> item, Calls calls) {
    boolean exists = lastExisted;
    while (!put(item, exists, calls)) {
      if (!overwrite) {
        return Writer.Restored.SKIPPED;
      }
      exists = !exists;
    }
    lastExisted = exists;
    return exists ? Writer.Restored.OVERWRITTEN : Writer.Restored.CREATED;
  }

  private boolean put(Map<String, AttributeValue> item, boolean exists, Calls calls) {
    Placeholders placeholders = new Placeholders();
    String key = placeholders.name(table.table().physical().key().get(0));
    try {
      calls.put(
          PutItemRequest.builder()
              .tableName(table.name())
              .item(item)
              // So that a failed condition counts against the limit, by the item's size.
              .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD)
              .conditionExpression(
                  (exists ? "attribute_exists(" : "attribute_not_exists(") + key + ")")
              .expressionAttributeNames(placeholders.names()),
          new Delivery(table.table().keyOf(item)));
      return true;
    } catch (ConditionalCheckFailedException e) {
      return false;
    } catch (DynamoDbException e) {
      // Such as an index key of the wrong type, which only the live table can tell.
      if (e.awsErrorDetails() != null
          && "ValidationException".equals(e.awsErrorDetails().errorCode())) {
        throw Refusal.invalid(Failures.describe(e));
      }
      throw e;
    }
  }
}
