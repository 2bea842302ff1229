package dev.leanindex.indexes.read;

/** Where a read got its items. */
public enum Hops {
  /** From the table alone. */
  TABLE,
  /** From an index alone. */
  INDEX,
  /** Keys from an index, then fields from the table. */
  TWO_HOP
}
