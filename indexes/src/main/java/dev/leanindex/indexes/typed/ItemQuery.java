package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.lists.Bound;
import dev.leanindex.indexes.read.Count;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A key condition, and the items that meet it. It is immutable, and makes no call until it is read.
 * Iterating it walks over all pages, and fetches each only when its first item is needed.
 *
 * <p>Bounds apply to the first field of the sort key that is not given, in either order. In a
 * collection they apply to the sort key as it is stored.
 */
public final class ItemQuery<T> implements Iterable<T> {

  private static final int DEFAULT_PAGE_SIZE = 100;

  private final Source<T> source;
  private final KeyCondition condition;
  private final int pageSize;
  private final long limit;

  ItemQuery(Source<T> source) {
    this(source, KeyCondition.NONE, DEFAULT_PAGE_SIZE, Long.MAX_VALUE);
  }

  private ItemQuery(Source<T> source, KeyCondition condition, int pageSize, long limit) {
    if (pageSize < 1 || limit < 0) {
      throw Refusal.invalid("pageSize must be at least 1, and limit at least 0.");
    }
    this.source = source;
    this.condition = condition;
    this.pageSize = pageSize;
    this.limit = limit;
  }

  /** Another field of the partition key, or a leading field of the sort key. */
  public ItemQuery<T> and(Field field, Object value) {
    return and(field.name(), value);
  }

  public ItemQuery<T> and(String field, Object value) {
    return with(condition.and(field, value));
  }

  /** The flag that selects a sparse index. */
  public ItemQuery<T> and(String flag) {
    return and(flag, true);
  }

  /** Both ends are included. */
  public ItemQuery<T> between(Object low, Object high) {
    return from(low).to(high);
  }

  /** That value and those above it. */
  public ItemQuery<T> from(Object low) {
    return with(condition.bounded(Bound.FROM, low));
  }

  /** That value and those below it. */
  public ItemQuery<T> to(Object high) {
    return with(condition.bounded(Bound.TO, high));
  }

  public ItemQuery<T> after(Object low) {
    return with(condition.bounded(Bound.AFTER, low));
  }

  public ItemQuery<T> before(Object high) {
    return with(condition.bounded(Bound.BEFORE, high));
  }

  public ItemQuery<T> at(Object value) {
    return with(condition.bounded(Bound.AT, value));
  }

  /** The values that begin so, as the key spells them. */
  public ItemQuery<T> beginsWith(String prefix) {
    return with(condition.bounded(Bound.PREFIX, prefix));
  }

  public ItemQuery<T> ascending() {
    return with(condition.ordered(false));
  }

  public ItemQuery<T> descending() {
    return with(condition.ordered(true));
  }

  /** Another of the lists that fit the condition: an index by its name, or {@code table}. */
  public ItemQuery<T> on(String index) {
    return with(condition.on(index));
  }

  /** Takes the fields from the table, with consistent reads. An index may still lack a new item. */
  public ItemQuery<T> consistent() {
    return new ItemQuery<>(source.consistent(), condition, pageSize, limit);
  }

  /** The time that each page may take. */
  public ItemQuery<T> withDeadline(Duration deadline) {
    return new ItemQuery<>(source.withDeadline(deadline), condition, pageSize, limit);
  }

  /** The most items of one page. The default is 100. */
  public ItemQuery<T> pageSize(int items) {
    return new ItemQuery<>(source, condition, items, limit);
  }

  /** The most items of a whole walk. Unlike a Stream's limit, it also shortens the last page. */
  public ItemQuery<T> limit(long items) {
    return new ItemQuery<>(source, condition, pageSize, items);
  }

  public Optional<T> first() {
    return limit(Math.min(limit, 1)).stream().findFirst();
  }

  /**
   * How many rows its one partition has within the bounds, up to the limit. None is checked against
   * its item. Each 10 MB has a deadline of its own.
   */
  public long count() {
    Selection selection = selection();
    long rows = 0;
    String cursor = null;
    do {
      Count part = source.reader().count(selection, cursor, source.budget());
      rows += part.count();
      cursor = part.next();
    } while (cursor != null && rows < limit);
    return Math.min(rows, limit);
  }

  /** The first page. */
  public ItemPage<T> page() {
    return page(null);
  }

  /** The page that a {@link ItemPage#next} of the same condition names; with null, the first. */
  public ItemPage<T> page(@Nullable String cursor) {
    if (limit == 0) {
      throw Refusal.invalid("limit must be at least 1 for a page.");
    }
    return walk(cursor).pages().next();
  }

  /** Every page. Each is fetched by the {@code next()} that returns it. */
  public Iterable<ItemPage<T>> pages() {
    return pages(null);
  }

  /** Every page from a cursor on. */
  public Iterable<ItemPage<T>> pages(@Nullable String cursor) {
    return () -> walk(cursor).pages();
  }

  /** After an {@link UnreadableItem} it can go on, and after a failed call it can try again. */
  @Override
  public Iterator<T> iterator() {
    return walk(null).items();
  }

  /** It never splits, since that would fetch ahead. */
  @Override
  public Spliterator<T> spliterator() {
    Iterator<T> items = iterator();
    return new Spliterators.AbstractSpliterator<>(
        Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL) {
      @Override
      public boolean tryAdvance(Consumer<? super T> action) {
        boolean more = items.hasNext();
        if (more) {
          action.accept(items.next());
        }
        return more;
      }

      @Override
      public @Nullable Spliterator<T> trySplit() {
        return null;
      }
    };
  }

  public Stream<T> stream() {
    return StreamSupport.stream(spliterator(), false);
  }

  /** Every item, all in memory. */
  public List<T> toList() {
    return stream().toList();
  }

  /** The same condition, for {@code Reader} and {@code Writer}. */
  public Selection selection() {
    return condition.select(source);
  }

  List<Index> lists() {
    return source.lists();
  }

  private Walk<T> walk(@Nullable String cursor) {
    return new Walk<>(
        source, source.reader().pager(selection(), cursor, source.view()), pageSize, limit);
  }

  private ItemQuery<T> with(KeyCondition other) {
    return new ItemQuery<>(source, other, pageSize, limit);
  }
}
