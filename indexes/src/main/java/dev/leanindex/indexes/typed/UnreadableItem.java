package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.schema.Item;
import org.jspecify.annotations.Nullable;

/**
 * A stored item that its record cannot hold without loss, such as 1.5 for an {@code int}. If a
 * write throws this, that write has been applied.
 */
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
