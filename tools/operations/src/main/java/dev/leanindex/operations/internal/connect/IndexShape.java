package dev.leanindex.operations.internal.connect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.Projection;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** What decides an index's rows. None of it can change in place. */
public record IndexShape(
    KeySchema keys, ProjectionType projection, Set<String> included, boolean local) {

  /** Of each of its indexes, by name. */
  public static Map<String, IndexShape> all(CreateTableRequest table) {
    Shapes shapes = new Shapes(table.attributeDefinitions());
    table
        .globalSecondaryIndexes()
        .forEach(one -> shapes.add(one.indexName(), one.keySchema(), one.projection(), false));
    table
        .localSecondaryIndexes()
        .forEach(one -> shapes.add(one.indexName(), one.keySchema(), one.projection(), true));
    return shapes.byName;
  }

  public static Map<String, IndexShape> all(TableDescription table) {
    Shapes shapes = new Shapes(table.attributeDefinitions());
    table
        .globalSecondaryIndexes()
        .forEach(one -> shapes.add(one.indexName(), one.keySchema(), one.projection(), false));
    table
        .localSecondaryIndexes()
        .forEach(one -> shapes.add(one.indexName(), one.keySchema(), one.projection(), true));
    return shapes.byName;
  }

  /** As UpdateTable takes it. */
  public GlobalSecondaryIndex named(String name) {
    return GlobalSecondaryIndex.builder()
        .indexName(name)
        .keySchema(keys.elements())
        .projection(
            held ->
                held.projectionType(projection)
                    .nonKeyAttributes(included.isEmpty() ? null : included))
        .build();
  }

  /** Whether every query of the other would get the same answer from this. */
  public boolean covers(IndexShape other) {
    return keys.equals(other.keys)
        && local == other.local
        && (projection == ProjectionType.ALL
            || (other.projection != ProjectionType.ALL && included.containsAll(other.included)));
  }

  public String contrast(IndexShape declared) {
    if (local != declared.local) {
      return local ? "is local, and is declared global" : "is global, and is declared local";
    }
    return keys.equals(declared.keys)
        ? "projects " + projected() + ", and is declared with " + declared.projected()
        : "is keyed by " + keys + ", and is declared with " + declared.keys;
  }

  private String projected() {
    return included.isEmpty() ? projection.toString() : projection + " " + included;
  }

  /** The SDK's four classes of index have no type in common. */
  private static final class Shapes {
    final Map<String, IndexShape> byName = new LinkedHashMap<>();
    private final List<AttributeDefinition> types;

    Shapes(List<AttributeDefinition> types) {
      this.types = types;
    }

    void add(String name, List<KeySchemaElement> key, Projection held, boolean local) {
      Set<String> included = new TreeSet<>(held.nonKeyAttributes());
      byName.put(
          name, new IndexShape(KeySchema.of(key, types), held.projectionType(), included, local));
    }
  }
}
