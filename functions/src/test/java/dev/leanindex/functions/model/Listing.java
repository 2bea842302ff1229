package dev.leanindex.functions.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A list of an entity or a collection.
 *
 * @param index null for the table itself
 * @param values the selector values under which an item is listed, if its rule holds
 * @param keys those of the index that the model follows
 * @param isEach whether its rows are in the side table
 * @param waits whether an item is listed only from the time in its last sort field
 */
record Listing(
    String route,
    String index,
    String selector,
    List<String> selectorValues,
    Function<Map<String, Object>, Set<String>> values,
    List<IndexKey> keys,
    List<SortField> sort,
    boolean isEach,
    boolean waits) {

  Listing(
      String route,
      String index,
      String selector,
      List<String> selectorValues,
      Function<Map<String, Object>, Optional<String>> value,
      List<IndexKey> keys,
      List<SortField> sort) {
    this(
        route,
        index,
        selector,
        selectorValues,
        value.andThen(one -> one.map(Set::of).orElse(Set.of())),
        keys,
        sort,
        false,
        false);
  }

  static Listing each(
      String route,
      String name,
      String selector,
      List<String> selectorValues,
      Function<Map<String, Object>, Set<String>> members,
      List<SortField> sort) {
    return new Listing(
        route, name, selector, selectorValues, members, List.of(), sort, true, false);
  }

  Listing untilNow() {
    return new Listing(route, index, selector, selectorValues, values, keys, sort, isEach, true);
  }

  boolean isDue(Map<String, Object> fields, Instant now) {
    return !waits || !((Instant) sort.get(sort.size() - 1).value.apply(fields)).isAfter(now);
  }

  /** A field of the sort key. Its scale has every value that it may take, in the key's order. */
  record SortField(String name, List<?> scale, Function<Map<String, Object>, Object> value) {

    static SortField of(String name, List<?> scale) {
      return new SortField(name, scale, fields -> fields.get(name));
    }

    /** Negative if the item has no value of use. */
    int place(Map<String, Object> fields) {
      Object found = value.apply(fields);
      return found == null ? -1 : scale.indexOf(found);
    }
  }

  /** An item that lacks a sort field is in no index. */
  Set<String> indexedUnder(Map<String, Object> fields) {
    return sort.stream().allMatch(field -> field.place(fields) >= 0)
        ? values.apply(fields)
        : Set.of();
  }

  /** The specification then says which key must stay, but not what becomes of the other. */
  boolean hasLostSource(Map<String, Object> fields) {
    return keys.stream().anyMatch(key -> key.hasLostSource(fields));
  }

  boolean isUnfixable(Map<String, Object> fields) {
    return hasLostSource(fields) || keys.stream().anyMatch(key -> key.isDisputed(fields));
  }
}
