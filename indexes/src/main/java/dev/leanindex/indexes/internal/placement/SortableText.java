package dev.leanindex.indexes.internal.placement;

import java.math.BigDecimal;
import java.util.HexFormat;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Spells a key of any type as text that sorts as the key does, whatever follows it after {@link
 * #END}. Stored rows depend on it, so it must never change.
 */
final class SortableText {
  /** Below every character that can follow a whole value within a longer one. */
  static final char END = ' ';

  /** The lowest of those characters. It comes before any that is not above it. */
  static final char ESCAPE = '!';

  /** Gives each of DynamoDB's exponents three digits. */
  private static final int EXPONENT_BIAS = 500;

  private SortableText() {}

  static String of(AttributeValue key) {
    return switch (key.type()) {
      case S -> ofText(key.s());
      case N -> ofNumber(new BigDecimal(key.n()).stripTrailingZeros());
      case B -> HexFormat.of().formatHex(key.b().asByteArray());
      default -> "";
    };
  }

  private static String ofText(String text) {
    StringBuilder spelt = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) <= ESCAPE) {
        spelt.append(ESCAPE);
      }
      spelt.append(text.charAt(i));
    }
    return spelt.toString();
  }

  /** The sign, the exponent and the digits. Below zero, the last two count down. */
  private static String ofNumber(BigDecimal number) {
    int exponent = number.precision() - number.scale();
    String digits = number.unscaledValue().abs().toString();
    if (number.signum() >= 0) {
      return number.signum() == 0 ? "1" : "2" + (EXPONENT_BIAS + exponent) + digits;
    }
    StringBuilder spelt = new StringBuilder("0").append(EXPONENT_BIAS - exponent);
    digits.chars().forEach(digit -> spelt.append('9' - digit));
    // -1.2 is above -1.23, so its end must be above every digit.
    return spelt.append('~').toString();
  }
}
