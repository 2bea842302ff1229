package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** The registered tables, with the routes and functions that follow from them. */
@API(status = STABLE)
public final class Catalog {
  /**
   * Well below the gateways' 29 and 30 seconds, so that the caller gets our 503 and not their 504.
   */
  private static final Duration HTTP_TIMEOUT = Duration.ofSeconds(10);

  private static final Duration STREAM_TIMEOUT = Duration.ofSeconds(30);

  private final List<Resource> resources;
  private final List<Route> routes = new ArrayList<>();
  private final List<FunctionSpec> functions = new ArrayList<>();

  private Catalog(List<Resource> resources) {
    this.resources = resources;
    for (Resource resource : resources) {
      List<Route> own = Route.of(resource);
      routes.addAll(own);
      for (String name : own.stream().map(Route::function).distinct().toList()) {
        List<Route> served = own.stream().filter(route -> route.function().equals(name)).toList();
        functions.add(new FunctionSpec(name, List.of(resource), served, HTTP_TIMEOUT));
      }
    }
    functions.add(new FunctionSpec("SparseKeyKeeper", resources, List.of(), STREAM_TIMEOUT));
  }

  /** What the service runs. Register a new table here. */
  public static Catalog standard() {
    return of(Posts.RESOURCE, Tickets.RESOURCE);
  }

  public static Catalog of(Resource... resources) {
    return new Catalog(List.of(resources));
  }

  public Catalog with(Resource another) {
    return new Catalog(Stream.concat(resources.stream(), Stream.of(another)).toList());
  }

  public List<Resource> resources() {
    return resources;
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
