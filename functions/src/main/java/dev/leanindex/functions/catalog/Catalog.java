package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.INTERNAL;
import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The entities and collections of a service, with the routes and functions that follow from them.
 */
@API(status = STABLE)
public final class Catalog {
  /**
   * Well below the gateways' 29 and 30 seconds, so that the caller gets our 503 and not their 504.
   */
  private static final Duration HTTP_TIMEOUT = Duration.ofSeconds(10);

  private static final Duration STREAM_TIMEOUT = Duration.ofSeconds(30);

  private final List<Resource> all;
  private final List<Resource> resources = new ArrayList<>();
  private final Map<String, Resource> tables = new LinkedHashMap<>();
  private final @Nullable String declaration;
  private final List<Route> routes = new ArrayList<>();
  private final List<FunctionSpec> functions = new ArrayList<>();

  private Catalog(List<Resource> all, @Nullable String declaration) {
    this.all = all;
    this.declaration = declaration;
    for (Resource resource : all) {
      String table = resource.table().physical().name();
      if (resource.collection().isEmpty()) {
        resources.add(resource);
      }
      if (!tables.containsKey(table)
          || (resource.name().equals(table) && resource.collection().isEmpty())) {
        tables.put(table, resource);
      }
      List<Route> own = Route.of(resource);
      routes.addAll(own);
      for (String name : own.stream().map(Route::function).distinct().toList()) {
        List<Route> served = own.stream().filter(route -> route.function().equals(name)).toList();
        functions.add(new FunctionSpec(name, List.of(resource), served, HTTP_TIMEOUT));
      }
    }
    functions.add(new FunctionSpec("SparseKeyKeeper", tables(), List.of(), STREAM_TIMEOUT));
  }

  /** Posts and tickets: what the service runs unless it is given a declaration. */
  public static Catalog standard() {
    return of(Posts.RESOURCE, Tickets.RESOURCE);
  }

  public static Catalog of(Resource... resources) {
    return new Catalog(List.of(resources), null);
  }

  @API(status = INTERNAL)
  public static Catalog declared(List<Resource> resources, String json) {
    return new Catalog(List.copyOf(resources), json);
  }

  public Catalog with(Resource another) {
    return new Catalog(Stream.concat(all.stream(), Stream.of(another)).toList(), null);
  }

  /** The entities. */
  public List<Resource> resources() {
    return Collections.unmodifiableList(resources);
  }

  public List<Resource> collections() {
    return all.stream().filter(resource -> resource.collection().isPresent()).toList();
  }

  /** One entity of each physical table, which stands for it: its namesake, or else its first. */
  public List<Resource> tables() {
    return List.copyOf(tables.values());
  }

  /** The one of {@link #tables} that has this name in the declaration, or holds this entity. */
  public Resource table(String name) {
    Optional<String> holding =
        resources.stream()
            .filter(one -> one.name().equals(name))
            .map(one -> one.table().physical().name())
            .findAny();
    return named(
        "table",
        tables.containsKey(name) ? name : holding.orElse(name),
        tables(),
        List.copyOf(tables.keySet()));
  }

  /** The file that it was read from, as JSON. */
  @API(status = INTERNAL)
  public Optional<String> declaration() {
    return Optional.ofNullable(declaration);
  }

  public List<Route> routes() {
    return List.copyOf(routes);
  }

  public List<FunctionSpec> functions() {
    return List.copyOf(functions);
  }

  public Resource resource(String name) {
    return named("table", name, resources, resources.stream().map(Resource::name).toList());
  }

  public FunctionSpec function(String name) {
    return named("function", name, functions, functions.stream().map(FunctionSpec::name).toList());
  }

  private static <T> T named(String kind, String name, List<T> all, List<String> names) {
    if (!names.contains(name)) {
      throw Refusal.invalid(
          "Unknown %s %s. Use one of %s."
              .formatted(kind, Refusal.quote(name), String.join(", ", names)));
    }
    return all.get(names.indexOf(name));
  }
}
