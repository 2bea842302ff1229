package dev.leanindex.indexes.schema;

import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;

/** One entity of a {@link Deployment}. */
public record DeployedTable(Table table, Deployment deployment) {

  public DeployedTable {
    if (!table.physical().equals(deployment.table())) {
      throw new IllegalArgumentException(table + " is no entity of " + deployment.table() + ".");
    }
  }

  /** With its table's name in DynamoDB, and the indexes that are neither created nor read. */
  public DeployedTable(Table table, String name, Shards shards, Set<String> leftOut) {
    this(table, new Deployment(table.physical(), name, shards, leftOut, Set.of()));
  }

  /** With one shard and every index. */
  public static DeployedTable of(Table table, String name) {
    return Deployment.of(table.physical(), name).entity(table);
  }

  public DeployedTable withShards(Shards other) {
    return deployment.withShards(other).entity(table);
  }

  /** Its table's name in DynamoDB. */
  public String name() {
    return deployment.name();
  }

  public Shards shards() {
    return deployment.shards();
  }

  /** Whether the entity's list is read. */
  public boolean has(Index list) {
    return deployment.reads(table, list);
  }

  /** The rows of {@link Deployment#side}. */
  public Optional<DeployedTable> side() {
    return deployment.side().map(side -> side.entity(side.table().entities().get(0)));
  }

  /** That of its whole table. */
  public CreateTableRequest createTableRequest() {
    return deployment.createTableRequest();
  }
}
