package dev.leanindex.init.internal;

import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A number that may be another library's optimistic lock.
 *
 * @param marked whether it is declared as one
 * @param doubt why that may be wrong, or empty
 */
record Lock(Column column, boolean marked, String range, String doubt) {
  /** So many items with the same number were given it, and did not count up to it. */
  private static final int ENOUGH = 5;

  /** The candidates, of which only the likeliest may be marked. */
  static List<Lock> of(EntityDraft entity) {
    List<Lock> locks =
        entity.fields().stream()
            .sorted(Comparator.comparing(column -> !column.title().startsWith("_")))
            .flatMap(column -> of(entity, column).stream())
            .toList();
    Optional<Lock> first = locks.stream().filter(Lock::marked).findFirst();
    return locks.stream()
        .map(
            lock ->
                lock.marked && !lock.equals(first.orElse(null))
                    ? new Lock(lock.column, false, lock.range, "another field is taken for one")
                    : lock)
        .toList();
  }

  private static Optional<Lock> of(EntityDraft entity, Column column) {
    boolean usual = Vocabulary.namesLock(column.title());
    if (!(usual || Vocabulary.mayNameLock(column.title(), entity.columns().noun()))
        || entity.isInTableKey(column)
        || column.present().stream().allMatch(row -> isInKey(entity, row, column.text(row)))
        || column.type() != AttributeValue.Type.N
        || column.texts().size() < column.present().cardinality()
        || !column.texts().stream().allMatch(text -> text.matches("\\d{1,9}"))) {
      return Optional.empty();
    }
    LongSummaryStatistics all =
        column.texts().stream().mapToLong(Long::parseLong).summaryStatistics();
    boolean same = all.getMin() == all.getMax();
    String range = same ? "always " + all.getMin() : all.getMin() + " to " + all.getMax();
    if (entity.table().isKey(column.title()) || entity.isSource(column.title())) {
      return Optional.of(new Lock(column, false, range, "an index depends on it"));
    }
    if (!usual) {
      return Optional.of(new Lock(column, false, range, "its name is not a usual one"));
    }
    // A lock is 0 or 1 until the item is changed.
    boolean given = same && all.getMin() > 1 && all.getCount() >= ENOUGH;
    return Optional.of(
        new Lock(column, !given, range, same ? "it is " + range + ", as a format's would be" : ""));
  }

  /** As where each version is an item of its own, under v1, v2 and so on. */
  private static boolean isInKey(EntityDraft entity, int row, String number) {
    return entity.table().key().stream()
        .flatMap(attribute -> Words.of(entity.rows().get(row).text(attribute)).stream())
        .anyMatch(word -> word.replaceFirst("^v0*(?=\\d)", "v").equals("v" + number));
  }

  void decideIn(Yaml fields) {
    if (!doubt.isEmpty()) {
      fields.decide(
          (marked
                  ? "%s is taken for an optimistic lock, but %s. If it is none, take out version: true, or every write adds 1 to it."
                  : "%s may be an optimistic lock, but %s. If it is one, add version: true, or a stale write can pass it.")
              .formatted(column.name(), doubt));
    }
  }
}
