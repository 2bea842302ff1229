package dev.leanindex.indexes.schema;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/**
 * A global secondary index as DynamoDB has it, whichever entities appear in it.
 *
 * @param key one attribute or two
 * @param included the attributes that an INCLUDE projection names
 */
public record GlobalIndex(
    String name, List<String> key, ProjectionType projection, List<String> included) {

  public GlobalIndex {
    key = List.copyOf(key);
    included = List.copyOf(included);
  }

  /** A keys-only index. */
  public static GlobalIndex on(String name, String... key) {
    return new GlobalIndex(name, List.of(key), ProjectionType.KEYS_ONLY, List.of());
  }

  public GlobalIndex including(String... attributes) {
    return new GlobalIndex(name, key, ProjectionType.INCLUDE, List.of(attributes));
  }

  public GlobalIndex includingAll() {
    return new GlobalIndex(name, key, ProjectionType.ALL, List.of());
  }

  /** With what another entity asks of it too. */
  GlobalIndex widenedBy(GlobalIndex other) {
    List<String> both = Stream.concat(included.stream(), other.included.stream()).toList();
    boolean all = other.projection == ProjectionType.ALL;
    return new GlobalIndex(name, key, all ? other.projection : projection, both);
  }

  /** DynamoDB refuses an INCLUDE that names nothing. */
  GlobalIndex withoutKeys(List<String> tableKey) {
    Set<String> rest = new LinkedHashSet<>(included);
    rest.removeAll(key);
    rest.removeAll(tableKey);
    if (projection == ProjectionType.ALL) {
      return includingAll();
    }
    ProjectionType type = rest.isEmpty() ? ProjectionType.KEYS_ONLY : ProjectionType.INCLUDE;
    return new GlobalIndex(name, key, type, List.copyOf(rest));
  }
}
