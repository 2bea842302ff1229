package dev.leanindex.init.internal;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.connect.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.IndexStatus;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.LocalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveDescription;
import software.amazon.awssdk.services.dynamodb.model.TimeToLiveStatus;

/** What DynamoDB says of a table. */
record LiveTable(TableLayout layout, TableDescription description) {
  static LiveTable describe(Connection target, String name) {
    if (!name.matches(Attributes.TABLE_NAME)) {
      throw new OperationFailure(
          Refusal.quote(name)
              + " is no table's name, which has 3 to 255 letters, digits, _ . and -");
    }

    TableDescription table =
        target
            .describe(name)
            .orElseThrow(
                () -> new OperationFailure("there is no table " + name + " at " + target.name()));
    Map<String, AttributeValue.Type> types = new LinkedHashMap<>();
    for (AttributeDefinition one : table.attributeDefinitions()) {
      types.put(one.attributeName(), AttributeValue.Type.valueOf(one.attributeTypeAsString()));
    }

    List<GlobalIndex> indexes = new ArrayList<>();
    Set<String> otherKeys = new HashSet<>();
    List<String> remarks = new ArrayList<>();
    for (GlobalSecondaryIndexDescription index : table.globalSecondaryIndexes()) {
      List<String> key = key(index.keySchema());
      if (index.keySchema().stream().map(KeySchemaElement::keyType).distinct().count()
          < key.size()) {
        otherKeys.addAll(key);
        remarks.add(undeclarable(index.indexName(), "has keys of several attributes"));
      } else {
        indexes.add(
            GlobalIndex.on(index.indexName(), key.toArray(String[]::new))
                .projecting(
                    index.projection().projectionType(), index.projection().nonKeyAttributes()));
      }
    }
    indexes.sort(Comparator.comparing(GlobalIndex::name));
    for (LocalSecondaryIndexDescription index : table.localSecondaryIndexes()) {
      otherKeys.addAll(key(index.keySchema()));
      remarks.add(undeclarable(index.indexName(), "is a local index"));
    }
    remarks.add(
        "As it stands, cdk deploy makes a new table. To use this one, add existing: {streamArn: ...} with the ARN of its stream of new images.");
    try {
      // Of a declaration, only its writeRegion counts here, and a draft has none.
      PhysicalTable undeclared = Table.keyedBy("any", Field.id("id")).build().physical();
      target
          .holdOn(Deployment.of(undeclared, name), table)
          .ifPresent(hold -> remarks.add(hold.getMessage()));
    } catch (OperationFailure unknown) {
      remarks.add(
          "DescribeGlobalTable failed. If this is a global table, declare the region that takes all of its writes as writeRegion.");
    }
    String ttl = ttl(target.client(), name, remarks);
    if (ttl != null && types.getOrDefault(ttl, AttributeValue.Type.N) != AttributeValue.Type.N) {
      ttl = null;
    }
    return new LiveTable(
        new TableLayout(
            name, key(table.keySchema()), indexes, types, otherKeys, ttl, Map.of(), remarks),
        table);
  }

  private static String undeclarable(String index, String reason) {
    return "%s %s, which a declaration cannot name. Its keys are plain fields: keep them so."
        .formatted(index, reason);
  }

  private static List<String> key(List<KeySchemaElement> schema) {
    return schema.stream()
        .sorted(Comparator.comparing(key -> key.keyType() != KeyType.HASH))
        .map(KeySchemaElement::attributeName)
        .toList();
  }

  private static @Nullable String ttl(DynamoDbClient client, String name, List<String> remarks) {
    try {
      TimeToLiveDescription ttl =
          client.describeTimeToLive(request -> request.tableName(name)).timeToLiveDescription();
      boolean on =
          ttl != null
              && (ttl.timeToLiveStatus() == TimeToLiveStatus.ENABLED
                  || ttl.timeToLiveStatus() == TimeToLiveStatus.ENABLING);
      return on ? ttl.attributeName() : null;
    } catch (DynamoDbException refused) {
      // A local engine that lacks the call expires nothing.
      if (!"UnknownOperationException".equals(refused.awsErrorDetails().errorCode())) {
        remarks.add("DescribeTimeToLive was refused. If the table expires items, add its ttl.");
      }
      return null;
    }
  }

  /** DynamoDB refreshes it about every six hours, so it may be far off. */
  long itemCount() {
    return Objects.requireNonNullElse(description.itemCount(), 0L);
  }

  /** One that is still being built cannot be read. */
  boolean isReadable(GlobalIndex index) {
    return description.globalSecondaryIndexes().stream()
        .anyMatch(
            one -> one.indexName().equals(index.name()) && one.indexStatus() == IndexStatus.ACTIVE);
  }
}
