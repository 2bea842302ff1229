package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;

/** Where a read got its items. */
@API(status = STABLE)
public enum Hops {
  /** From the table alone. */
  TABLE,
  /** From an index alone. */
  INDEX,
  /** Keys from an index, then fields from the table. */
  TWO_HOP
}
