package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.lists.Pager;
import dev.leanindex.indexes.read.Page;
import dev.leanindex.indexes.schema.Item;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** One pass over a query, by pages or by items. Each page has a deadline of its own. */
final class Walk<T> {

  private final Source<T> source;
  private final Pager<Page> pager;
  private final int pageSize;
  private long left;

  Walk(Source<T> source, Pager<Page> pager, int pageSize, long limit) {
    this.source = source;
    this.pager = pager;
    this.pageSize = pageSize;
    left = limit;
  }

  Iterator<ItemPage<T>> pages() {
    return new Iterator<>() {
      /** A page with an unreadable item stays, so that its other items are never skipped. */
      private @Nullable ItemPage<Item> fetched;

      @Override
      public boolean hasNext() {
        return fetched != null || hasPage();
      }

      @Override
      public ItemPage<T> next() {
        ItemPage<Item> page = fetched == null ? fetch() : fetched;
        fetched = page;
        List<T> records = page.items().stream().map(source.records()).toList();
        fetched = null;
        return new ItemPage<>(records, page.next(), page.plan(), page.cost());
      }
    };
  }

  Iterator<T> items() {
    return new Iterator<>() {
      private Iterator<Item> page = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!page.hasNext() && hasPage()) {
          page = fetch().items().iterator();
        }
        return page.hasNext();
      }

      @Override
      public T next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return source.records().apply(page.next());
      }
    };
  }

  private boolean hasPage() {
    return left > 0 && pager.hasNext();
  }

  private ItemPage<Item> fetch() {
    if (!hasPage()) {
      throw new NoSuchElementException();
    }
    Budget budget = source.budget();
    Page page = pager.next((int) Math.min(pageSize, left), left > pageSize, budget);
    left -= page.items().size();
    Cost cost = new Cost(budget.readUnits(), budget.calls(), budget.staleRows());
    return new ItemPage<>(page.items(), page.next(), page.plan(), cost);
  }
}
