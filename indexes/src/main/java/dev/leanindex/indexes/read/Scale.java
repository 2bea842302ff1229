package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Item;
import org.apiguardian.api.API;

/** Weighs items, in whatever unit the caller is limited by. */
@API(status = STABLE)
public interface Scale {
  long weigh(Item item);

  /** A quick figure that is never below the weight. Far from the limit, nothing more is asked. */
  default long ceiling(Item item) {
    return weigh(item);
  }
}
