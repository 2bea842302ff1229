package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.internal.sources.Origin;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/** The declarations of a service: its tables, and their entities and collections. */
public final class Catalog {

  private final List<Resource> all;
  private final Origin origin;
  private final List<Resource> resources;
  private final List<PhysicalTable> tables;

  @API(status = INTERNAL)
  public Catalog(List<Resource> all, Origin origin) {
    this.all = List.copyOf(all);
    this.origin = origin;
    resources = all.stream().filter(resource -> resource.collection().isEmpty()).toList();
    Map<String, PhysicalTable> byName = new LinkedHashMap<>();

    all.forEach(one -> byName.putIfAbsent(one.physical().name(), one.physical()));
    tables = List.copyOf(byName.values());
  }

  /** Posts and tickets: what the service runs unless it is given a declaration. */
  public static Catalog standard() {
    return new Catalog(
        List.of(Posts.RESOURCE, Tickets.RESOURCE), new Origin(null, Origin.BUILT_IN_STACK));
  }

  public static Catalog of(Resource... resources) {
    return new Catalog(List.of(resources), new Origin(null, null));
  }

  /**
   * The catalog of a declaration in Java: a public class with a public constructor that takes
   * nothing. Deployed functions find the catalog again by the name of that class.
   */
  public static Catalog of(Class<? extends Supplier<Catalog>> declaration) {
    Object instance;
    try {
      instance = declaration.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw Refusal.invalid(
          e.getCause() != null
              ? "The constructor of %s failed: %s".formatted(declaration.getName(), e.getCause())
              : declaration.getName()
                  + " must be a public class with a public constructor that takes nothing.");
    }
    // A class that was found by its name has not been checked by a compiler.
    if (!(instance instanceof Supplier<?> supplier && supplier.get() instanceof Catalog supplied)) {
      throw Refusal.invalid(declaration.getName() + " must implement Supplier<Catalog>.");
    }
    return new Catalog(supplied.all, new Origin(declaration, supplied.origin.stack()));
  }

  /** With one more resource, or with this one in the place of its namesake. */
  public Catalog with(Resource another) {
    List<Resource> changed = new ArrayList<>(all);
    changed.replaceAll(one -> one.name().equals(another.name()) ? another : one);
    if (!changed.contains(another)) {
      changed.add(another);
    }
    return new Catalog(changed, new Origin(null, origin.stack()));
  }

  /** The entities and the collections, in the order in which they were declared. */
  public List<Resource> all() {
    return all;
  }

  /** The entities. */
  public List<Resource> resources() {
    return resources;
  }

  public List<Resource> collections() {
    return all.stream().filter(resource -> resource.collection().isPresent()).toList();
  }

  public List<PhysicalTable> tables() {
    return tables;
  }

  /** The indexes of the table that a setting switches on. */
  public List<Resource.OptionalIndex> optionalIndexes(PhysicalTable table) {
    return resourcesOf(table).stream().flatMap(one -> one.optionalIndexes().stream()).toList();
  }

  /** Those of one table. */
  public List<Resource> resourcesOf(PhysicalTable table) {
    return all.stream().filter(one -> one.isIn(table)).toList();
  }

  /**
   * The table that has this name in the declaration, or holds this entity, or else has this name in
   * DynamoDB.
   */
  public PhysicalTable table(String declared) {
    String name = origin.builtIn().getOrDefault(declared, declared);
    return Stream.of(
            tables.stream().filter(one -> one.name().equals(name)),
            resources.stream().filter(one -> one.name().equals(name)).map(Resource::physical),
            tables.stream().filter(one -> one.tableName().equals(name)))
        .flatMap(found -> found)
        .findFirst()
        .orElseGet(() -> Names.choose("table", name, tables, PhysicalTable::name));
  }

  /**
   * The entity that has its table's name gives its singular to the table's settings and functions.
   */
  public Optional<String> singular(PhysicalTable table) {
    return resources.stream()
        .filter(one -> one.isIn(table) && one.name().equals(table.name()))
        .map(Resource::singular)
        .findFirst();
  }

  @API(status = INTERNAL)
  public Origin origin() {
    return origin;
  }

  /** The default of the setting {@code stack}. */
  String stack() {
    if (origin.stack() != null) {
      return origin.stack();
    }
    if (origin.declaration().isEmpty() || tables.isEmpty()) {
      return Origin.BUILT_IN_STACK;
    }
    String first = tables.get(0).name().replaceAll("[^A-Za-z0-9]", "-");
    // No deploy may take the place of posts and tickets unasked.
    return first.equals(Origin.BUILT_IN_STACK) ? first + "-table" : first;
  }

  public Resource resource(String name) {
    return Names.choose("table", name, resources, Resource::name);
  }
}
