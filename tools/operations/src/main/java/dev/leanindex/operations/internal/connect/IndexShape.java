package dev.leanindex.operations.internal.connect;

import java.util.Set;
import java.util.TreeSet;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;
import software.amazon.awssdk.services.dynamodb.model.Projection;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** What decides an index's rows. None of it can change in place. */
public record IndexShape(KeySchema keys, ProjectionType projection, Set<String> included) {

  public static IndexShape of(GlobalSecondaryIndex index, CreateTableRequest table) {
    return of(KeySchema.of(index.keySchema(), table.attributeDefinitions()), index.projection());
  }

  public static IndexShape of(GlobalSecondaryIndexDescription index, TableDescription table) {
    return of(KeySchema.of(index.keySchema(), table.attributeDefinitions()), index.projection());
  }

  private static IndexShape of(KeySchema keys, Projection projection) {
    return new IndexShape(
        keys, projection.projectionType(), new TreeSet<>(projection.nonKeyAttributes()));
  }

  /** Whether every query of the other would get the same answer from this. */
  public boolean covers(IndexShape other) {
    return keys.equals(other.keys)
        && (projection == ProjectionType.ALL
            || (other.projection != ProjectionType.ALL && included.containsAll(other.included)));
  }

  public String contrast(IndexShape declared) {
    return keys.equals(declared.keys)
        ? "projects " + projected() + ", and is declared with " + declared.projected()
        : "is keyed by " + keys + ", and is declared with " + declared.keys;
  }

  private String projected() {
    return included.isEmpty() ? projection.toString() : projection + " " + included;
  }
}
