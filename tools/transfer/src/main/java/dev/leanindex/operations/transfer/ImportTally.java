package dev.leanindex.operations.transfer;

import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.transfer.Destination.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Counts what becomes of the rows. Each rejection is logged at once, so few need be kept. */
final class ImportTally {
  private static final int REJECTIONS_KEPT = 100;
  private static final int SKIPPED_LINES_KEPT = 10;

  private final JobOptions options;
  private final long rows;
  private final Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
  private final List<ImportReport.Rejection> rejections = new ArrayList<>();
  private final List<Long> skippedLines = new ArrayList<>();
  private long rejected;
  private long generatedIds;

  ImportTally(JobOptions options, long rows) {
    this.options = options;
    this.rows = rows;
  }

  synchronized void count(Outcome outcome) {
    outcomes.merge(outcome, 1L, Long::sum);
  }

  synchronized void noteSkipped(long line) {
    if (skippedLines.size() < SKIPPED_LINES_KEPT && !skippedLines.contains(line)) {
      skippedLines.add(line);
    }
  }

  synchronized void countGeneratedId() {
    generatedIds++;
  }

  synchronized void reject(Origin origin, String cause) {
    String placed = origin + ": " + cause;
    options.log(Failures.oneLine(placed));
    if (rejected++ < REJECTIONS_KEPT) {
      rejections.add(
          new ImportReport.Rejection(origin.line(), origin.isJustALine() ? cause : placed));
    }
  }

  String progress() {
    ImportReport.Counts counts = counts();
    return counts.total() + " of " + rows + " rows: " + counts;
  }

  synchronized ImportReport.Counts counts() {
    return new ImportReport.Counts(
        outcomes.getOrDefault(Outcome.CREATED, 0L),
        outcomes.getOrDefault(Outcome.OVERWRITTEN, 0L),
        outcomes.getOrDefault(Outcome.DELETED, 0L),
        outcomes.getOrDefault(Outcome.SKIPPED, 0L),
        rejected);
  }

  synchronized ImportReport report(
      ImportReader.Checked file, List<String> notes, List<ImportReport.DatedNow> datedNow) {
    return new ImportReport(
        rows,
        counts(),
        generatedIds,
        List.copyOf(skippedLines),
        List.copyOf(rejections),
        file.leftOut(),
        file.others(),
        notes,
        datedNow);
  }
}
