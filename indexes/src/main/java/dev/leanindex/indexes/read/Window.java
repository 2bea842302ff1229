package dev.leanindex.indexes.read;

import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.lists.Bound;
import dev.leanindex.indexes.internal.values.Period;
import dev.leanindex.indexes.internal.values.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The first and the last millisecond that a request allows a time or a date. */
record Window(Instant first, Instant last) {
  static final Window ALWAYS = new Window(Instant.MIN, Instant.MAX);

  /** What an input stands for: a moment, a day, or the period that the placeholder is cut to. */
  static Window of(Placeholder placeholder, Object value, boolean wholePeriod) {
    Period period = wholePeriod ? placeholder.format().cut() : null;
    period = period == null && value instanceof LocalDate ? Period.DAY : period;
    return period == null
        ? new Window((Instant) value, (Instant) value)
        : new Window(period.start(value), period.end(value));
  }

  /** What is left of it under a bound on that input. */
  Window bounded(Bound bound, Window given) {
    return switch (bound) {
      case FROM -> new Window(given.first, last);
      case AFTER -> new Window(given.last.plusMillis(1), last);
      case TO -> new Window(first, given.last);
      case BEFORE -> new Window(first, given.first.minusMillis(1));
      default -> given;
    };
  }

  boolean hasFirst() {
    return !first.equals(Instant.MIN);
  }

  boolean hasLast() {
    return !last.equals(Instant.MAX);
  }

  boolean contains(Object value) {
    return !Period.instant(value).isBefore(first) && !Period.instant(value).isAfter(last);
  }

  /** Whether it begins or ends within a period, and so wants only part of that. */
  boolean splits(Period period) {
    return (hasFirst() && !period.start(first).equals(first))
        || (hasLast() && !period.end(last).equals(last));
  }

  /** The start of each period that it touches, up to a limit. */
  List<Instant> periods(Period period, int limit) {
    List<Instant> starts = new ArrayList<>();
    Instant end = first.isAfter(last) ? Instant.MIN : Times.clamp(last);
    for (Instant start = period.start(first);
        !start.isAfter(end) && starts.size() < limit;
        start = period.end(start).plusMillis(1)) {
      starts.add(start);
    }
    return starts;
  }
}
