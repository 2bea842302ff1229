package dev.leanindex.functions.internal.http;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.internal.plan.Operation;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.lists.Bound;
import dev.leanindex.indexes.internal.lists.Lists;
import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.internal.values.Documents;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.schema.Index;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the routes take, for the handlers that enforce it and the OpenAPI document that tells it.
 */
public final class HttpContract {
  public static final int DEFAULT_LIMIT = 20;
  public static final int MAX_LIMIT = 100;
  public static final int MAX_BATCH_KEYS = 500;
  public static final int MAX_IDEMPOTENCY_KEY = 255;

  /** Room for the largest item with every character escaped. */
  public static final int MAX_BODY_BYTES = 3 * 1024 * 1024;

  /** In place of a key field's value in a path, this has the value taken from the query. */
  public static final String KEY_IN_QUERY = "_";

  /** The method of an event that only keeps a function's snapshot from going inactive. */
  public static final String KEEP_ALIVE = "KEEP-ALIVE";

  /** The levels of JSON in a body. */
  public static final int MAX_FLAT_DEPTH = 8;

  /** The same for an entity with nested fields: room for the deepest item. */
  public static final int MAX_NESTED_DEPTH = Documents.MAX_DEPTH + 1;

  /** The parameters that bound a sort field. Only first and a batch take {@code at}. */
  public static final List<String> BOUNDS = Stream.of(Bound.values()).map(Bound::toString).toList();

  static final List<String> VIEW = List.of("fields", "hydrate", "consistent");

  private HttpContract() {}

  /** The query parameters that an operation takes besides a key. Any other is refused. */
  public static List<String> queryParameters(Resource resource, Operation operation) {
    return switch (operation) {
      case GET -> VIEW;
      case LIST ->
          selecting(
              resource, "limit", "order", "from", "to", "after", "before", "prefix", "index",
              "cursor", "explain");
      case FIRST ->
          selecting(resource, "order", "from", "to", "after", "before", "prefix", "index", "at");
      case COUNT ->
          Stream.concat(
                  selectors(resource).stream(),
                  Stream.of("from", "to", "after", "before", "prefix", "index", "cursor"))
              .toList();
      default -> List.of();
    };
  }

  /** The list whose first item a claim takes, in the order that the list declares. */
  public static Selection queue(Resource resource) {
    Resource.Claim claim = resource.claim().orElseThrow();
    Selection usual = Selection.of(resource.table(), claim.selector(), true);
    if (claim.index() != null) {
      return usual.on(claim.index());
    }
    // A list that holds more would hand out what the first holds back.
    Index first = Objects.requireNonNull(resource.table().selectors().get(claim.selector())).get(0);
    return usual.list().equals(first) ? usual : usual.on(Lists.name(first));
  }

  /** The parameters that choose a list: flags, partition fields and leading sort fields. */
  static List<String> selectors(Resource resource) {
    Set<String> names = new LinkedHashSet<>();
    for (Index list : resource.lists()) {
      names.addAll(list.parameters());
    }
    for (Index list : resource.lists()) {
      names.addAll(sortParameters(resource, list));
    }
    return List.copyOf(names);
  }

  /** The fields of a list's sort key that can be given by name. */
  public static List<String> sortParameters(Resource resource, Index list) {
    List<String> names = new ArrayList<>();
    if (resource.collection().isEmpty()) {
      for (Placeholder placeholder : list.sort().placeholders()) {
        names.add(list.parameterOf(placeholder));
      }
    }
    names.removeAll(Names.LIST_PARAMETERS);
    return names;
  }

  private static List<String> selecting(Resource resource, String... others) {
    List<String> names = new ArrayList<>(selectors(resource));
    names.addAll(VIEW);
    names.addAll(List.of(others));
    return names;
  }
}
