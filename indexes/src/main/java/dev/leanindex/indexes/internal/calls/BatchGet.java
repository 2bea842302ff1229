package dev.leanindex.indexes.internal.calls;

import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Key;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;

/** The items of one table that a BatchGetItem is to fetch, perhaps beside those of another. */
public final class BatchGet {
  /** The most that one call takes. */
  public static final int MAX_KEYS = 100;

  private final Deployment table;
  private final List<String> attributes;
  private final Map<Key, Map<String, AttributeValue>> found = new HashMap<>();
  private List<Map<String, AttributeValue>> pending = new ArrayList<>();

  /** Of distinct keys. With no attributes, it fetches whole items. */
  public BatchGet(Deployment table, Collection<Key> keys, List<String> attributes) {
    this.table = table;
    this.attributes = attributes;
    for (Key key : keys) {
      pending.add(key.attributes());
    }
  }

  /** Fetches up to {@link #MAX_KEYS} in all, in one call unless some are left unprocessed. */
  public static void fetch(Calls calls, boolean consistent, BatchGet... parts) {
    fetch(calls, consistent, () -> {}, parts);
  }

  /** The same, with something to run before each further call, which may throw to prevent it. */
  public static void fetch(Calls calls, boolean consistent, Runnable between, BatchGet... parts) {
    int fruitlessCalls = 0;
    for (int asked = pending(parts); asked > 0; ) {
      Map<String, KeysAndAttributes> request = new LinkedHashMap<>();
      for (BatchGet part : parts) {
        if (!part.pending.isEmpty()) {
          request.put(part.table.name(), part.request(consistent));
        }
      }
      BatchGetItemResponse response =
          calls.batchGet(BatchGetItemRequest.builder().requestItems(request));
      for (BatchGet part : parts) {
        part.take(response);
      }
      int left = pending(parts);
      if (left > 0) {
        between.run();
        fruitlessCalls = left < asked ? 0 : fruitlessCalls + 1;
        calls.budget().meter().pause(fruitlessCalls);
      }
      asked = left;
    }
  }

  /** Fetches this alone, and returns what was found. */
  public Map<Key, Map<String, AttributeValue>> fetch(Calls calls, boolean consistent) {
    fetch(calls, consistent, this);
    return found;
  }

  /** The items that exist, once they are fetched. */
  public Map<Key, Map<String, AttributeValue>> found() {
    return found;
  }

  /** In lists of at most that size. */
  public static <T> List<List<T>> chunks(Collection<T> all, int size) {
    List<T> list = List.copyOf(all);
    List<List<T>> chunks = new ArrayList<>();
    for (int start = 0; start < list.size(); start += size) {
      chunks.add(list.subList(start, Math.min(list.size(), start + size)));
    }
    return chunks;
  }

  private static int pending(BatchGet... parts) {
    int keys = 0;
    for (BatchGet part : parts) {
      keys += part.pending.size();
    }
    return keys;
  }

  /** Built anew for each call: some engines return unprocessed keys without their projection. */
  private KeysAndAttributes request(boolean consistent) {
    KeysAndAttributes.Builder request =
        KeysAndAttributes.builder().keys(pending).consistentRead(consistent);
    if (!attributes.isEmpty()) {
      Placeholders placeholders = new Placeholders();
      request
          .projectionExpression(placeholders.projection(attributes))
          .expressionAttributeNames(placeholders.names());
    }
    return request.build();
  }

  private void take(BatchGetItemResponse response) {
    for (Map<String, AttributeValue> item :
        response.responses().getOrDefault(table.name(), List.of())) {
      found.put(table.table().keyOf(item), item);
    }
    KeysAndAttributes unprocessed = response.unprocessedKeys().get(table.name());
    pending = unprocessed == null ? List.of() : unprocessed.keys();
  }
}
