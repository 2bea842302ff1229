package dev.leanindex.operations.sweep;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.Locale;
import org.apiguardian.api.API;

/** The two kinds of sweep, spelled as their commands. */
@API(status = STABLE)
public enum SweepKind {
  AUDIT,
  REPAIR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
