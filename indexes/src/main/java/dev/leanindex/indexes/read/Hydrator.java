package dev.leanindex.indexes.read;

import dev.leanindex.indexes.calls.BatchGet;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Placement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The second hop: fetches the wanted fields from the table, and rechecks each index row. */
final class Hydrator {

  /** An item to fetch and, if an index named it, the places in one of which it must still be. */
  record Want(Key key, @Nullable Index index, List<Placement.In> places) {

    static Want direct(Key key) {
      return new Want(key, null, List.of());
    }
  }

  private final ReadContext context;
  private final ItemReader reader;

  Hydrator(ReadContext context) {
    this.context = context;
    reader = context.prepared().itemReader();
  }

  /**
   * Answers wants for up to {@link BatchGet#MAX_KEYS} items, in order; empty if missing or stale.
   */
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
              : reader.read(context.entityOf(item, true), item, want.index, want.places));
    }
    return answers;
  }

  private Map<Key, Map<String, AttributeValue>> fetch(
      Set<Key> keys, List<String> attributes, boolean consistent) {
    return new BatchGet(context.deployed(), keys, attributes).fetch(context.calls(), consistent);
  }
}
