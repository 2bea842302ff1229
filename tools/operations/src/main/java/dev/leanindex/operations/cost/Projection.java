package dev.leanindex.operations.cost;

/** What an index copies from its table, narrowest first. */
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
