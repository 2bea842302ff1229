package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Item;
import java.util.ArrayList;
import java.util.List;

/**
 * What the items of one answer weigh. They are weighed only once it matters. Threads may share it.
 */
final class ResponseWeight {
  private record Entry(Item item, int times) {}

  private final View view;
  private final List<Entry> unweighed = new ArrayList<>();
  private long weighed;
  private long ceiling;

  ResponseWeight(View view) {
    this.view = view;
  }

  /** Counts the item that many times, and tells whether everything so far fits. */
  synchronized boolean add(Item item, int times) {
    unweighed.add(new Entry(item, times));
    ceiling += times * view.scale().ceiling(item);
    return ceiling <= view.maxWeight() || weight() <= view.maxWeight();
  }

  synchronized long weight() {
    for (Entry entry : unweighed) {
      weighed += entry.times * view.scale().weigh(entry.item);
    }
    unweighed.clear();
    ceiling = weighed;
    return weighed;
  }
}
