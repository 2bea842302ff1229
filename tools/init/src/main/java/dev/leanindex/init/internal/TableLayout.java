package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What a table's description or a model says of it.
 *
 * @param types of the key attributes, and in a model of the others too
 * @param otherKeys the key attributes of indexes that a declaration cannot name
 * @param aliases what each facet of a model calls the attributes of the key
 * @param remarks comments for the draft
 */
record TableLayout(
    String name,
    List<String> key,
    List<GlobalIndex> indexes,
    Map<String, AttributeValue.Type> types,
    Set<String> otherKeys,
    @Nullable String ttl,
    Map<String, List<String>> aliases,
    List<String> remarks) {

  boolean isIndexKey(String attribute) {
    return indexes.stream().anyMatch(index -> index.key().contains(attribute));
  }

  boolean isKey(String attribute) {
    return key.contains(attribute) || isIndexKey(attribute) || otherKeys.contains(attribute);
  }

  AttributeValue.Type typeOf(String attribute) {
    return types.getOrDefault(attribute, AttributeValue.Type.S);
  }

  /** Whether the item has these keys, in a form that DynamoDB takes. */
  boolean hasKeys(Map<String, AttributeValue> item, List<String> attributes) {
    for (int i = 0; i < attributes.size(); i++) {
      AttributeValue value = item.get(attributes.get(i));
      if (value == null
          || !Attributes.isKey(value, typeOf(attributes.get(i)), Attributes.keyBytes(i))) {
        return false;
      }
    }
    return true;
  }

  long countIn(GlobalIndex index, Collection<Row> rows) {
    return rows.stream().filter(row -> hasKeys(row.item(), index.key())).count();
  }

  Map<String, AttributeValue> keyOf(Map<String, AttributeValue> item) {
    Map<String, AttributeValue> values = new HashMap<>();
    key.forEach(attribute -> values.put(attribute, Objects.requireNonNull(item.get(attribute))));
    return values;
  }
}
