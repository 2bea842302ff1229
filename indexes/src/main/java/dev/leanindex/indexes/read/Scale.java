package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Item;

/** Weighs items, in whatever unit the caller is limited by. */
public interface Scale {
  long weigh(Item item);

  /** A quick figure that is never below the weight. Far from the limit, nothing more is asked. */
  default long ceiling(Item item) {
    return weigh(item);
  }
}
