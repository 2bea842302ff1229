package dev.leanindex.indexes.read;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.calls.Placeholders;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.placement.SideTable;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.read.SortRange.Edge;
import dev.leanindex.indexes.schema.Index;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The stretch of sort keys that one Query reads, in the order of the walk. A null edge is the end
 * of the partition.
 */
record Span(@Nullable Edge start, @Nullable Edge end, boolean down) {

  /**
   * What a selection covers at that time. Where a rank comes before the time that must have come,
   * the items that are due are a stretch of each rank.
   */
  static List<Span> of(Selection selection, Instant now) {
    Index list = selection.list();
    Span whole = of(selection.range(), selection.isDescending());
    if (!list.isUntilNow()) {
      return List.of(whole);
    }
    Placeholder first = list.sort().template().placeholders().get(0);
    if (!first.isRank()) {
      return List.of(whole.within(due(list, null, now, whole.down)));
    }
    List<String> ranks = new ArrayList<>(first.field().choices());
    ranks.sort(first::compare);
    if (whole.down) {
      Collections.reverse(ranks);
    }
    return ranks.stream().map(rank -> whole.within(due(list, rank, now, whole.down))).toList();
  }

  private static Span of(SortRange range, boolean down) {
    return new Span(range.start(down), range.end(down), down);
  }

  private static Span due(Index list, @Nullable String rank, Instant now, boolean down) {
    SortRange.Builder due = new SortRange.Builder(list, (field, input) -> input);
    if (rank != null) {
      due.given("rank", rank);
    }
    due.bound("to", now);
    return of(due.build(), down);
  }

  /** The part that is in the other too. Where their edges meet, it has the other's. */
  Span within(Span other) {
    int forward = down ? -1 : 1;
    return new Span(
        SortEdges.tighter(start, other.start, forward),
        SortEdges.tighter(end, other.end, -forward),
        down);
  }

  /** With {@code startDone}, whether nothing is left besides the row at its start. */
  boolean isEmpty(boolean startDone) {
    if (start == null || end == null) {
      return false;
    }
    int order = compare(start.key(), end.key());
    return order > 0 || (order == 0 && (startDone || start.open() || end.open()));
  }

  boolean endsBefore(AttributeValue sort) {
    int order = end == null ? -1 : compare(sort, end.key());
    return order > 0 || (order == 0 && end != null && end.open());
  }

  /** The same rows by their positions in the side table. */
  Span inSideTable() {
    return new Span(position(start, down), position(end, !down), down);
  }

  private static @Nullable Edge position(@Nullable Edge edge, boolean high) {
    if (edge == null) {
      return null;
    }
    AttributeValue position = SideTable.edge(edge.key(), high != edge.open());
    if (Attributes.size(position) > Attributes.SORT_KEY_BYTES) {
      throw Refusal.invalid("A bound is too long for the sort key of this list.");
    }
    return new Edge(position, false);
  }

  /** BETWEEN cannot leave out its start. Where that is needed, the walk stops at the end. */
  String condition(String attribute, Placeholders names) {
    if (start == null && end == null) {
      return "";
    }
    String sort = " AND " + names.name(attribute);
    if (start != null && end != null && !start.open()) {
      return sort
          + " BETWEEN "
          + names.value((down ? end : start).key())
          + " AND "
          + names.value((down ? start : end).key());
    }
    Edge only = start != null ? start : Objects.requireNonNull(end);
    boolean below = down == (start != null);
    return sort + (below ? " <" : " >") + (only.open() ? " " : "= ") + names.value(only.key());
  }

  private int compare(AttributeValue one, AttributeValue other) {
    return (down ? -1 : 1) * Attributes.compare(one, other);
  }
}
