package dev.leanindex.bench.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One line of the results.
 *
 * @param baseline what the figure is divided by; null if it stands alone
 * @param target null for a row that only informs
 */
public record Row(
    String measure, Figure figure, @Nullable Figure baseline, @Nullable Target target) {
  /** How a row stands to its target. */
  public enum Verdict {
    MET,
    MISSED,
    NO_TARGET
  }

  @JsonProperty
  public double value() {
    return baseline == null ? figure.median() : figure.median() / baseline.median();
  }

  @JsonProperty
  public Verdict verdict() {
    if (target == null) {
      return Verdict.NO_TARGET;
    }
    return target.admits(value()) ? Verdict.MET : Verdict.MISSED;
  }
}
