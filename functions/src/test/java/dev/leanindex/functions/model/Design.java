package dev.leanindex.functions.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * What the model knows of a physical table.
 *
 * @param strangeIds keys in the entities' partitions that fit no entity's templates
 * @param walks how often each partition of each list is walked at the end of a script
 */
record Design(
    String table,
    List<Shape> shapes,
    List<Listing> collections,
    List<String> strangeIds,
    int walks) {

  /** The type attribute, where entities have a type. */
  static final String TYPE = "entityType";

  static Design of(Shape only) {
    return new Design(only.route, List.of(only), List.of(), List.of(), 1);
  }

  List<Listing> listings() {
    return Stream.concat(
            shapes.stream().flatMap(shape -> shape.listings.stream()), collections.stream())
        .toList();
  }

  Shape shape(String route) {
    return shapes.stream().filter(shape -> shape.route.equals(route)).findAny().orElseThrow();
  }
}
