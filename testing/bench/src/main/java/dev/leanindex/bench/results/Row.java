package dev.leanindex.bench.results;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of the results.
 *
 * @param baseline what the figure is divided by; null if it stands alone
 * @param target null for a row that only informs
 * @param runs the values of several runs, of which this is the median; none for a single run
 */
public record Row(
    String measure,
    Figure figure,
    @Nullable Figure baseline,
    @Nullable Target target,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<Double> runs) {
  /** How a row stands to its target. */
  public enum Verdict {
    MET,
    MISSED,
    NO_TARGET
  }

  Row(String measure, Figure figure, @Nullable Figure baseline, @Nullable Target target) {
    this(measure, figure, baseline, target, List.of());
  }

  /** Of an even number of runs, the higher of the two in the middle. */
  static Row median(List<Row> runs) {
    List<Row> sorted = runs.stream().sorted(Comparator.comparingDouble(Row::value)).toList();
    Row middle = sorted.get(sorted.size() / 2);
    return new Row(
        middle.measure,
        middle.figure,
        middle.baseline,
        middle.target,
        sorted.stream().map(Row::value).toList());
  }

  /** How far the runs were apart. */
  String range() {
    if (runs.size() < 2) {
      return "";
    }
    String lowest = Figure.number(runs.get(0));
    String highest = Figure.number(runs.get(runs.size() - 1));
    return lowest.equals(highest) ? lowest : lowest + " to " + highest;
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
