package dev.leanindex.indexes.read;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.lists.Pager;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Unlike a cursor, it remembers the rows that each shard gave beyond the last page, and which
 * shards have ended, so neither is paid for again.
 */
final class ListPager implements Pager<Page> {

  private final Function<Budget, ReadContext> contexts;
  private final Selection selection;
  private @Nullable String cursor;
  private @Nullable IndexWalk paused;
  private boolean ended;

  ListPager(Function<Budget, ReadContext> contexts, Selection selection, @Nullable String cursor) {
    this.contexts = contexts;
    this.selection = selection;
    this.cursor = cursor;
  }

  @Override
  public boolean hasNext() {
    return !ended;
  }

  @Override
  public Page next(int limit, boolean looksAhead, Budget budget) {
    if (limit < 1) {
      throw Refusal.invalid("limit must be at least 1.");
    }
    ReadContext context = contexts.apply(budget);
    IndexWalk walk = paused == null ? fromCursor(context) : paused;
    // A read that fails has taken rows, so only the cursor would still be right.
    paused = null;
    walk.continueIn(context);
    PageRead read = new PageRead(context, walk, limit, looksAhead);
    Page page = read.read();
    paused = read.usedEveryRow() ? walk : null;
    cursor = page.next();
    ended = cursor == null;
    return page;
  }

  private IndexWalk fromCursor(ReadContext context) {
    Cursor after = cursor == null ? null : Cursor.decode(cursor, context.table(), selection);
    return new IndexWalk(context, selection, after);
  }
}
