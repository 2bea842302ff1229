package dev.leanindex.bench.results;

/** What a value must be. */
public record Target(Relation relation, double bound) {
  /** How the value stands to the bound. */
  public enum Relation {
    AT_MOST("≤"),
    BELOW("<"),
    EXACTLY("=");

    private final String sign;

    Relation(String sign) {
      this.sign = sign;
    }
  }

  public static Target atMost(double bound) {
    return new Target(Relation.AT_MOST, bound);
  }

  public static Target below(double bound) {
    return new Target(Relation.BELOW, bound);
  }

  public static Target exactly(double bound) {
    return new Target(Relation.EXACTLY, bound);
  }

  boolean admits(double value) {
    return switch (relation) {
      case AT_MOST -> value <= bound;
      case BELOW -> value < bound;
      case EXACTLY -> value == bound;
    };
  }

  String text() {
    return relation.sign + " " + Figure.number(bound);
  }
}
