package dev.leanindex.indexes.typed;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.schema.Item;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A stored item that its record cannot hold without loss, such as 1.5 for an {@code int}. If a
 * write throws this, that write has been applied.
 */
@API(status = STABLE)
public final class UnreadableItem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Item item;

  UnreadableItem(String message, Item item, @Nullable Throwable cause) {
    super(message, cause);
    this.item = item;
  }

  /** The item as it was read. */
  public Item item() {
    return item;
  }
}
