package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Table;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What must be true of an item at the moment that a write is applied. */
public final class Precondition {
  public static final Precondition NONE = new Precondition(null, "");

  private final @Nullable Predicate<Item> test;
  private final String complaint;

  private Precondition(@Nullable Predicate<Item> test, String complaint) {
    this.test = test;
    this.complaint = complaint;
  }

  public static Precondition of(Predicate<Item> test, String complaint) {
    return new Precondition(test, complaint);
  }

  /** No declared field has changed since the whole item had this {@link Item#version}. */
  public static Precondition hasVersion(String version) {
    return of(
        item -> item.version().equals(version),
        "The item has changed since that version. Read it again.");
  }

  boolean needsItem() {
    return test != null;
  }

  /** The test may have looked at any field, and other writers leave no token: so rely on all. */
  void enforce(Table table, Change change) {
    if (test == null) {
      return;
    }
    if (!test.test(ItemValues.of(table, change.before()))) {
      throw new Refusal(Refusal.Reason.PRECONDITION_FAILED, complaint);
    }
    change.relyOn(table.fields());
  }
}
