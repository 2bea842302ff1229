package dev.leanindex.indexes.internal.lists;

import java.util.Locale;

/** The ways to bound a list by its sort key, in the order in which a request's are applied. */
public enum Bound {
  FROM,
  TO,
  AFTER,
  BEFORE,
  PREFIX,
  AT;

  private final String parameter = name().toLowerCase(Locale.ROOT);

  /** Its name as a parameter. */
  @Override
  public String toString() {
    return parameter;
  }
}
