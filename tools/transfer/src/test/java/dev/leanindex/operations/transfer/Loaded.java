package dev.leanindex.operations.transfer;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What became of an import.
 *
 * @param report null if it stopped
 * @param said its log, and then why it stopped
 */
record Loaded(ImportReport report, String said) {
  enum Outcome {
    COMPLETE,
    /** Some rows were rejected. */
    PARTIAL,
    STOPPED
  }

  Outcome outcome() {
    if (report == null) {
      return Outcome.STOPPED;
    }
    return report.counts().rejected() == 0 ? Outcome.COMPLETE : Outcome.PARTIAL;
  }

  String counts() {
    assertThat(report).as(said).isNotNull();
    return report.counts().toString();
  }
}
