package dev.leanindex.operations.cost;

import static org.apiguardian.api.API.Status.STABLE;

import org.apiguardian.api.API;

/** What an index copies from its table, narrowest first. */
@API(status = STABLE)
public enum Projection {
  KEYS_ONLY("Keys-only"),
  INCLUDE("INCLUDE"),
  ALL("ALL");

  private final String label;

  Projection(String label) {
    this.label = label;
  }

  @Override
  public String toString() {
    return label;
  }
}
