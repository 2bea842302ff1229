package dev.leanindex.functions.internal.plan;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.internal.lists.Scope;
import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The routes and the functions that follow from a catalog, and the ids of its stack. */
public final class ServicePlan {

  /**
   * Well below the gateways' 29 and 30 seconds, so that the caller gets our 503 and not their 504.
   */
  private static final Duration HTTP_TIMEOUT = Duration.ofSeconds(10);

  private static final Duration STREAM_TIMEOUT = Duration.ofSeconds(30);
  private static final Duration SWEEP_TIMEOUT = Duration.ofMinutes(15);

  private ServicePlan() {}

  public static List<Route> routes(Catalog catalog) {
    return catalog.all().stream()
        .filter(
            resource ->
                resource.routes() != Resource.Routes.NONE
                    && !scope(catalog, resource).entities().isEmpty())
        .flatMap(resource -> Route.of(resource).stream())
        .filter(
            route -> route.operation().isRead() || route.resource().routes() == Resource.Routes.ALL)
        .toList();
  }

  /** What the resource's routes return. An entity that has none is in no collection's answer. */
  public static Scope scope(Catalog catalog, Resource resource) {
    List<Table> withheld =
        catalog.resources().stream()
            .filter(
                one ->
                    one.routes() == Resource.Routes.NONE
                        && one.physical().equals(resource.physical()))
            .map(Resource::table)
            .toList();
    return resource.scope().without(withheld);
  }

  /** Those that serve the routes, and the stream handler. */
  public static List<FunctionSpec> functions(Catalog catalog) {
    Map<String, List<Route>> served = new LinkedHashMap<>();
    routes(catalog)
        .forEach(
            route ->
                served.computeIfAbsent(route.function(), name -> new ArrayList<>()).add(route));
    List<FunctionSpec> functions = new ArrayList<>();
    served.forEach(
        (name, own) -> {
          List<PhysicalTable> tables =
              own.stream()
                  .map(route -> catalog.table(route.resource().physical().name()))
                  .distinct()
                  .toList();
          functions.add(new FunctionSpec(name, tables, List.copyOf(own), HTTP_TIMEOUT));
        });
    functions.add(
        new FunctionSpec(FunctionSpec.STREAM_HANDLER, catalog.tables(), List.of(), STREAM_TIMEOUT));
    return List.copyOf(functions);
  }

  /** A worker of the state machine. It is not among the {@link #functions} that serve. */
  public static FunctionSpec sweepWorker(Catalog catalog, boolean repairs) {
    return new FunctionSpec(
        repairs ? FunctionSpec.REPAIRER : FunctionSpec.AUDITOR,
        catalog.tables(),
        List.of(),
        SWEEP_TIMEOUT);
  }

  public static FunctionSpec function(Catalog catalog, String name) {
    List<FunctionSpec> all = new ArrayList<>(functions(catalog));
    all.addAll(List.of(sweepWorker(catalog, false), sweepWorker(catalog, true)));
    return Names.choose("function", name, all, FunctionSpec::name);
  }

  /**
   * Begins the logical id of a table, and so must survive every edit but a new name: a new id is an
   * empty table. Java declarations have their singular there.
   */
  public static String tableId(Catalog catalog, PhysicalTable table) {
    boolean inJava =
        catalog.origin().json() == null || catalog.origin().builtIn().containsValue(table.name());
    return catalog.singular(table).filter(any -> inJava).orElse(Names.capitalized(table.name()));
  }

  /** Tells the user's declaration from others. Of a class, only what decides keys counts. */
  public static Optional<String> fingerprint(Catalog catalog) {
    List<String> parts = new ArrayList<>(List.of(String.valueOf(catalog.origin().json())));
    catalog.tables().forEach(table -> parts.addAll(List.of(table.name(), Fingerprints.of(table))));
    return catalog.origin().declaration().map(present -> Digest.hex(parts, Long.BYTES));
  }
}
