package dev.leanindex.functions.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A list of an entity or a collection.
 *
 * @param index null for the table itself
 * @param value the selector value under which an item is listed, if its rule holds
 * @param keys those of the index that the model follows
 */
record Listing(
    String route,
    String index,
    String selector,
    List<String> selectorValues,
    Function<Map<String, Object>, Optional<String>> value,
    List<IndexKey> keys,
    List<SortField> sort) {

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
  Optional<String> indexedUnder(Map<String, Object> fields) {
    return sort.stream().allMatch(field -> field.place(fields) >= 0)
        ? value.apply(fields)
        : Optional.empty();
  }

  /** The specification then says which key must stay, but not what becomes of the other. */
  boolean hasLostSource(Map<String, Object> fields) {
    return keys.stream().anyMatch(key -> key.hasLostSource(fields));
  }

  boolean isUnfixable(Map<String, Object> fields) {
    return hasLostSource(fields) || keys.stream().anyMatch(key -> key.isDisputed(fields));
  }
}
