package dev.leanindex.operations.internal.formats;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Numbers as a report shows them, in any locale alike. */
public final class NumberText {
  private static final double HALF_A_CENT = 0.005;

  private NumberText() {}

  public static String dollars(double amount) {
    return amount > 0 && amount < HALF_A_CENT ? "<$0.01" : format("$#,##0.00", amount);
  }

  /** With one decimal at most, or two significant digits below 1. */
  public static String number(double value) {
    return value < 1
        ? BigDecimal.valueOf(value).round(new MathContext(2)).stripTrailingZeros().toPlainString()
        : format("#,##0.#", value);
  }

  public static String exact(Number value) {
    return format("#,##0.######", value);
  }

  private static String format(String pattern, Number value) {
    DecimalFormat format =
        new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
    format.setRoundingMode(RoundingMode.HALF_UP);
    return format.format(value);
  }
}
