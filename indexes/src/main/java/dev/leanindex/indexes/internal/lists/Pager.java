package dev.leanindex.indexes.internal.lists;

import dev.leanindex.indexes.calls.Budget;

/** Reads a list page by page, on one thread. */
public interface Pager<P> {

  boolean hasNext();

  /**
   * The next page, or after a failure the same again. A caller who wants no further page need not
   * look ahead, which would pay to learn whether there is one.
   */
  P next(int limit, boolean looksAhead, Budget budget);
}
