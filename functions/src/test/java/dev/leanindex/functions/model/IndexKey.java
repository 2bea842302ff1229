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
    /** It ends in its own shard, of 1 to 3, and is spelt with the first. */
    SPREAD,
    /** A partition that is cut from the sort time, so that a list needs both bounds. */
    CUT,
    /** The only home of its first source. The model has it among the item's fields. */
    HOME
  }

  static IndexKey stored(String field) {
    return of(field, Role.STORED, fields -> String.valueOf(fields.get(field)));
  }

  static IndexKey of(
      String attribute,
      Role role,
      Function<Map<String, Object>, String> spelling,
      Field... required) {
    return new IndexKey(attribute, role, spelling, List.of(required));
  }

  boolean isDerived() {
    return role != Role.STORED && role != Role.HOME;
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
    return role == Role.SPREAD ? value.replaceFirst("-[23]$", "-1") : value;
  }
}
