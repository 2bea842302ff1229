package dev.leanindex.operations.sweep;

import java.util.Locale;

/** The two kinds of sweep, spelled as their commands. */
public enum SweepKind {
  AUDIT,
  REPAIR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
