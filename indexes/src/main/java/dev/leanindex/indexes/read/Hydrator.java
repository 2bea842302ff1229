package dev.leanindex.indexes.read;

import dev.leanindex.indexes.calls.Placeholders;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;

/** The second hop: fetches the wanted fields from the table, and rechecks each index row. */
final class Hydrator {
  /** The most that one BatchGetItem takes. */
  static final int MAX_KEYS = 100;

  /** An item to fetch and, if an index named it, the keys under which it must still belong. */
  record Want(Key key, @Nullable Index index, Placement.@Nullable In indexKeys) {

    static Want direct(Key key) {
      return new Want(key, null, null);
    }
  }

  private final ReadContext context;
  private final ItemReader reader;

  Hydrator(ReadContext context) {
    this.context = context;
    reader = context.prepared().itemReader();
  }

  /** Answers wants for up to {@link #MAX_KEYS} items, in order; empty if missing or stale. */
  List<Optional<Item>> hydrate(List<Want> wants) {
    Set<Key> keys = new LinkedHashSet<>();
    Set<Index> rechecked = new LinkedHashSet<>();
    for (Want want : wants) {
      keys.add(want.key);
      if (want.index != null) {
        rechecked.add(want.index);
      }
    }
    List<String> attributes = context.prepared().hydrated(rechecked);
    boolean consistent = context.view().isConsistent();
    Map<Key, Map<String, AttributeValue>> items = fetch(keys, attributes, consistent);
    List<Optional<Item>> answers = answer(wants, items);

    // Either copy may be the one that lags: the index, or the replica that answered.
    Set<Key> doubtful = new LinkedHashSet<>();
    for (int i = 0; i < wants.size(); i++) {
      if (answers.get(i).isEmpty()
          && wants.get(i).index != null
          && !isForeign(items.get(wants.get(i).key))) {
        doubtful.add(wants.get(i).key);
      }
    }
    if (consistent || doubtful.isEmpty()) {
      return answers;
    }
    items.keySet().removeAll(doubtful);
    items.putAll(fetch(doubtful, attributes, true));
    return answer(wants, items);
  }

  /** An item that is of another entity, or has expired, is no sign of any lag. */
  private boolean isForeign(@Nullable Map<String, AttributeValue> item) {
    return item != null && context.entityOf(item, true) == null;
  }

  private List<Optional<Item>> answer(
      List<Want> wants, Map<Key, Map<String, AttributeValue>> items) {

    List<Optional<Item>> answers = new ArrayList<>();
    for (Want want : wants) {
      Map<String, AttributeValue> item = items.get(want.key);
      answers.add(
          item == null
              ? Optional.empty()
              : reader.read(context.entityOf(item, true), item, want.index, want.indexKeys));
    }
    return answers;
  }

  private Map<Key, Map<String, AttributeValue>> fetch(
      Set<Key> keys, List<String> attributes, boolean consistent) {
    String tableName = context.deployed().name();
    Map<Key, Map<String, AttributeValue>> items = new HashMap<>();
    List<Map<String, AttributeValue>> pending = new ArrayList<>();
    for (Key key : keys) {
      pending.add(key.attributes());
    }
    int fruitlessCalls = 0;
    while (!pending.isEmpty()) {
      BatchGetItemResponse response =
          context
              .calls()
              .batchGet(
                  BatchGetItemRequest.builder()
                      .requestItems(Map.of(tableName, request(pending, attributes, consistent))));
      for (Map<String, AttributeValue> item :
          response.responses().getOrDefault(tableName, List.of())) {
        items.put(context.table().keyOf(item), item);
      }
      KeysAndAttributes unprocessed = response.unprocessedKeys().get(tableName);
      int asked = pending.size();
      pending = unprocessed == null ? List.of() : unprocessed.keys();
      if (!pending.isEmpty()) {
        fruitlessCalls = pending.size() < asked ? 0 : fruitlessCalls + 1;
        context.calls().budget().pause(fruitlessCalls);
      }
    }
    return items;
  }

  /** Built anew for each call: some engines return unprocessed keys without their projection. */
  private static KeysAndAttributes request(
      List<Map<String, AttributeValue>> keys, List<String> attributes, boolean consistent) {
    Placeholders placeholders = new Placeholders();
    return KeysAndAttributes.builder()
        .keys(keys)
        .projectionExpression(placeholders.projection(attributes))
        .expressionAttributeNames(placeholders.names())
        .consistentRead(consistent)
        .build();
  }
}
