package dev.leanindex.bench.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A median with its quartiles. */
public record Figure(
    String name, String unit, int samples, double lower, double median, double upper) {
  public static Figure of(String name, String unit, Collection<Double> samples) {
    double[] sorted = samples.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    if (sorted.length == 0) {
      throw new IllegalArgumentException(name + " has no samples.");
    }
    return new Figure(
        name,
        unit,
        sorted.length,
        quantile(sorted, 0.25),
        quantile(sorted, 0.5),
        quantile(sorted, 0.75));
  }

  /** A count or a size, which has no spread. */
  public static Figure exact(String name, String unit, double value) {
    return of(name, unit, List.of(value));
  }

  /** The one with the lowest median. */
  public static Figure least(Collection<Figure> figures) {
    return Collections.min(figures, Comparator.comparingDouble(Figure::median));
  }

  /** Three significant digits, and every digit before the point. */
  static String number(double value) {
    int digits = Math.max(3, Long.toString((long) value).length());
    NumberFormat format = NumberFormat.getInstance(Locale.ROOT);
    format.setMaximumFractionDigits(9);
    return format.format(BigDecimal.valueOf(value).round(new MathContext(digits)));
  }

  String text() {
    String middle = (number(median) + " " + unit).strip();
    return lower == upper ? middle : middle + " (" + number(lower) + " to " + number(upper) + ")";
  }

  private static double quantile(double[] sorted, double fraction) {
    double position = fraction * (sorted.length - 1);
    double below = sorted[(int) Math.floor(position)];
    double above = sorted[(int) Math.ceil(position)];
    return below + (above - below) * (position - Math.floor(position));
  }
}
