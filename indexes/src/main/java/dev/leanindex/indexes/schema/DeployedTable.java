package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.BillingMode;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.Projection;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.StreamViewType;

/**
 * A declaration as one deployment has it.
 *
 * @param name the table's name in DynamoDB
 * @param leftOut the names of indexes that are neither created nor read. Their derived keys are
 *     kept all the same, so that an index added later is complete at its first query.
 */
@API(status = STABLE)
public record DeployedTable(Table table, String name, Shards shards, Set<String> leftOut) {

  public DeployedTable {
    leftOut = Set.copyOf(leftOut);
  }

  /** With one shard and every index. */
  public static DeployedTable of(Table table, String name) {
    return new DeployedTable(table, name, Shards.ONE, Set.of());
  }

  public DeployedTable withShards(Shards other) {
    return new DeployedTable(table, name, other, leftOut);
  }

  public boolean has(Index index) {
    return !leftOut.contains(index.name());
  }

  /** The indexes that exist. */
  public List<Index> indexes() {
    return table.indexes().stream().filter(this::has).toList();
  }

  /** The table as DynamoDB should have it: on demand, with a stream of new images. */
  public CreateTableRequest createTableRequest() {
    List<Index> indexes = indexes();
    Stream<IndexKey> keys =
        Stream.concat(
            table.keyFields().stream(),
            indexes.stream().flatMap(index -> Stream.of(index.partition(), index.sort())));
    return CreateTableRequest.builder()
        .tableName(name)
        .billingMode(BillingMode.PAY_PER_REQUEST)
        .keySchema(keySchema(table.keyFields()))
        .attributeDefinitions(keys.map(DeployedTable::definition).distinct().toList())
        .globalSecondaryIndexes(
            indexes.isEmpty() ? null : indexes.stream().map(this::describe).toList())
        .streamSpecification(
            stream -> stream.streamEnabled(true).streamViewType(StreamViewType.NEW_IMAGE))
        .build();
  }

  private GlobalSecondaryIndex describe(Index index) {
    List<IndexKey> keys = List.of(index.partition(), index.sort());
    List<String> nonKey =
        index.included().stream()
            .filter(field -> !keys.contains(field) && !table.keyFields().contains(field))
            .map(Field::attribute)
            .toList();
    Projection.Builder projection = Projection.builder().projectionType(index.projection());
    if (index.projection() == ProjectionType.INCLUDE) {
      // DynamoDB refuses an INCLUDE that names nothing.
      if (nonKey.isEmpty()) {
        projection.projectionType(ProjectionType.KEYS_ONLY);
      } else {
        projection.nonKeyAttributes(nonKey);
      }
    }
    return GlobalSecondaryIndex.builder()
        .indexName(index.name())
        .keySchema(keySchema(keys))
        .projection(projection.build())
        .build();
  }

  private static List<KeySchemaElement> keySchema(List<? extends IndexKey> keys) {
    List<KeySchemaElement> schema = new ArrayList<>();
    for (IndexKey key : keys) {
      KeyType role = schema.isEmpty() ? KeyType.HASH : KeyType.RANGE;
      schema.add(KeySchemaElement.builder().attributeName(key.attribute()).keyType(role).build());
    }
    return schema;
  }

  private static AttributeDefinition definition(IndexKey key) {
    return AttributeDefinition.builder()
        .attributeName(key.attribute())
        .attributeType(key.storedType().name())
        .build();
  }
}
