package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The partition key or the sort key of a list: up to four attributes, each with its template. Its
 * value is that of its one attribute, a List of those of several, and NULL if it has none.
 */
public final class KeyTuple<K extends KeyAttribute> {
  private final List<K> keys;
  private final List<String> attributes;
  private final List<Placeholder> placeholders;

  public KeyTuple(List<K> keys) {
    this.keys = List.copyOf(keys);
    attributes = keys.stream().map(KeyAttribute::attribute).toList();
    placeholders =
        keys.stream()
            .flatMap(key -> key.template().placeholders().stream())
            .filter(one -> !one.isShard())
            .toList();
  }

  /** The value of a key whose attributes have these. */
  public static AttributeValue join(List<AttributeValue> values) {
    return values.isEmpty()
        ? Attributes.NULL
        : values.size() == 1 ? values.get(0) : AttributeValue.fromL(values);
  }

  /** The values of its attributes. */
  public static List<AttributeValue> split(AttributeValue value) {
    return value.hasL() ? value.l() : value.nul() != null ? List.of() : List.of(value);
  }

  public List<K> keys() {
    return keys;
  }

  public boolean isEmpty() {
    return keys.isEmpty();
  }

  public List<String> attributes() {
    return attributes;
  }

  /** Those of all its templates that stand for fields, in order. */
  public List<Placeholder> placeholders() {
    return placeholders;
  }

  /** The declared fields that it is made of. */
  public List<StoredField> fields() {
    return keys.stream().flatMap(key -> key.template().fields().stream()).distinct().toList();
  }

  /** The first attribute that has the placeholder. */
  public K keyWith(Placeholder placeholder) {
    return keys.stream()
        .filter(key -> key.template().placeholders().contains(placeholder))
        .findFirst()
        .orElseThrow();
  }

  /** Whether it is one attribute, which is {@linkplain KeyTemplate#isOneField just a field}. */
  public boolean isOneField() {
    return keys.size() == 1 && keys.get(0).template().isOneField();
  }

  /** The placeholder whose time a list can wait for: the first, or the one after a rank. */
  public int awaitedPlace() {
    return !placeholders.isEmpty() && placeholders.get(0).isRank() ? 1 : 0;
  }

  /** What an item or a row has stored for it; null if that lacks an attribute. */
  public @Nullable AttributeValue valueIn(Map<String, AttributeValue> stored) {
    if (keys.size() == 1) {
      return stored.get(attributes.get(0));
    }
    return stored.keySet().containsAll(attributes)
        ? join(attributes.stream().map(stored::get).toList())
        : null;
  }

  /** A value of it, by attribute. */
  public Map<String, AttributeValue> stored(AttributeValue value) {
    Map<String, AttributeValue> stored = new LinkedHashMap<>();
    split(value).forEach(one -> stored.put(attributes.get(stored.size()), one));
    return stored;
  }

  /**
   * What stands in each of its {@link #placeholders}; null if the value is not of its templates.
   */
  public @Nullable List<AttributeValue> parts(AttributeValue value) {
    List<AttributeValue> all = new ArrayList<>();
    List<AttributeValue> values = split(value);
    for (int k = 0; k < keys.size(); k++) {
      KeyTemplate template = keys.get(k).template();
      List<AttributeValue> parts = template.parts(values.get(k));
      if (parts == null) {
        return null;
      }
      for (int i = 0; i < parts.size(); i++) {
        if (!template.placeholders().get(i).isShard()) {
          all.add(parts.get(i));
        }
      }
    }
    return all;
  }

  /** Whether the other has the same attributes, made in the same way. */
  public boolean sameAs(KeyTuple<K> other) {
    return keys.size() == other.keys.size()
        && IntStream.range(0, keys.size()).allMatch(i -> keys.get(i).sameAs(other.keys.get(i)));
  }

  /** Its templates. */
  @Override
  public String toString() {
    return keys.stream().map(key -> key.template().toString()).collect(Collectors.joining(", "));
  }
}
