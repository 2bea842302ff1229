package dev.leanindex.functions.model;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A key attribute of an index, as one entity uses it.
 *
 * @param spelling for an item that is in the index, without a shard's suffix
 * @param requiredSources the required fields that its template names
 */
record IndexKey(
    String attribute,
    Role role,
    Function<Map<String, Object>, String> spelling,
    List<Field> requiredSources) {

  enum Role {
    STORED,
    DERIVED,
    SHARDED,
    /** The only home of its first source. The model has it among the item's fields. */
    HOME
  }

  static IndexKey stored(String field) {
    return of(field, Role.STORED, fields -> (String) fields.get(field));
  }

  static IndexKey of(
      String attribute,
      Role role,
      Function<Map<String, Object>, String> spelling,
      Field... required) {
    return new IndexKey(attribute, role, spelling, List.of(required));
  }

  boolean isDerived() {
    return role == Role.DERIVED || role == Role.SHARDED;
  }

  boolean hasLostSource(Map<String, Object> fields) {
    return requiredSources.stream().anyMatch(field -> !field.isReadable(fields.get(field.name)));
  }

  /** Another writer changed a stored field, and left the home as it was. */
  boolean isDisputed(Map<String, Object> fields) {
    return role == Role.HOME && !spelling.apply(fields).equals(fields.get(attribute));
  }

  /** Of a home: the field that is stored nowhere else. */
  Field resident() {
    return requiredSources.get(0);
  }

  String expected(Map<String, Object> fields) {
    return role == Role.HOME ? (String) fields.get(attribute) : spelling.apply(fields);
  }

  /** A stored value, without the suffix of a shard that is read. */
  String unsharded(String value, int shards) {
    for (int shard = 1; role == Role.SHARDED && shard < shards; shard++) {
      if (value.endsWith("#" + shard)) {
        return value.substring(0, value.lastIndexOf('#'));
      }
    }
    return value;
  }
}
