package dev.leanindex.cli.audit;

import java.util.Locale;

/** The two kinds of sweep, spelled as their commands. */
enum Job {
  AUDIT,
  REPAIR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
