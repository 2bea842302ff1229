package dev.leanindex.indexes.schema;

/** How a time is stored. In each form, the order of the stored values is the order in time. */
public enum TimeForm {
  /** A String in UTC and of fixed width: {@code 2026-06-23T09:14:00.000Z}. */
  ISO_TEXT,
  EPOCH_MILLIS,
  /** A Number of whole seconds. Milliseconds are dropped when it is written. */
  EPOCH_SECONDS,
  /**
   * A String of whole seconds with no offset, taken as UTC: {@code 2026-06-23T09:14:00}.
   * Milliseconds are dropped when it is written.
   */
  LOCAL_TEXT
}
