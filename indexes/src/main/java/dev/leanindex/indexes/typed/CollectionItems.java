package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.internal.lists.Scope;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.ItemCollection;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * The items of a collection, as a sealed interface with one record for each entity. A record stands
 * for the entity that its {@link DeclaredAs} names, or else for the only one that it fits. It is
 * immutable, and threads may share it.
 */
public final class CollectionItems<T> {

  private final Source<T> source;

  private CollectionItems(Source<T> source) {
    this.source = source;
  }

  /** Throws an IllegalArgumentException that names every record and component that does not fit. */
  public static <T> CollectionItems<T> of(
      DynamoDbClient client, Deployment deployed, String collection, Class<T> type) {
    return of(client, deployed, collection, type, Clock.systemUTC());
  }

  /** The same, given any entity of the collection's table. */
  public static <T> CollectionItems<T> of(
      DynamoDbClient client, DeployedTable entity, String collection, Class<T> type) {
    return of(client, entity.deployment(), collection, type);
  }

  /** The clock tells which items have expired. */
  public static <T> CollectionItems<T> of(
      DynamoDbClient client, Deployment deployed, String collection, Class<T> type, Clock clock) {
    ItemCollection declared = deployed.table().collection(collection);
    CollectionMapping mapping = new CollectionMapping(declared, type);
    return new CollectionItems<>(
        new Source<>(
            new Reader(client, deployed, Scope.of(declared), clock),
            List.of(declared.list()),
            parameters -> Selection.of(declared, parameters),
            View.of(mapping.fields()),
            item -> type.cast(mapping.read(item)),
            Source.DEFAULT_DEADLINE));
  }

  /** The same items, with this time for each page. */
  public CollectionItems<T> withDeadline(Duration deadline) {
    return new CollectionItems<>(source.withDeadline(deadline));
  }

  /** The partition whose key has this field. */
  public ItemQuery<T> where(Field field, Object value) {
    return list().and(field, value);
  }

  public ItemQuery<T> where(String field, Object value) {
    return list().and(field, value);
  }

  /** The partition of a collection whose key is a constant. */
  public ItemQuery<T> list() {
    return new ItemQuery<>(source);
  }
}
