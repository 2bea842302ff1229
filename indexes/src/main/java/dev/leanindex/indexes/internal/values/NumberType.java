package dev.leanindex.indexes.internal.values;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An exact decimal, within DynamoDB's range. It is stored as a Number, or as text. */
public record NumberType(AttributeValue.Type storedType, int max) implements FieldType {

  public static final NumberType NUMBER = new NumberType(AttributeValue.Type.N, UNLIMITED);
  public static final NumberType TEXT = new NumberType(AttributeValue.Type.S, UNLIMITED);

  private static final int DIGITS = 38;
  private static final int LOWEST_EXPONENT = -130;
  private static final int HIGHEST_EXPONENT = 125;
  private static final int LONGEST_TEXT = 200;

  /** The number without trailing zeros, or null if it is none that DynamoDB can hold. */
  static @Nullable BigDecimal decimal(Object input) {
    BigDecimal number = input instanceof Number ? parse(input.toString()) : null;
    if (number == null) {
      return null;
    }
    if (number.signum() == 0) {
      return BigDecimal.ZERO;
    }
    long exponent = (long) number.precision() - number.scale() - 1;
    if (exponent < LOWEST_EXPONENT || exponent > HIGHEST_EXPONENT) {
      return null;
    }
    BigDecimal stripped = number.stripTrailingZeros();
    return stripped.precision() <= DIGITS ? stripped : null;
  }

  public static @Nullable BigDecimal parse(String text) {
    try {
      return text.length() <= LONGEST_TEXT ? new BigDecimal(text) : null;
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  public static AttributeValue attribute(BigDecimal number) {
    return AttributeValue.fromN(number.stripTrailingZeros().toPlainString());
  }

  @Override
  public FieldKind kind() {
    return FieldKind.NUMBER;
  }

  @Override
  public String expectation() {
    return "a number of at most "
        + DIGITS
        + " significant digits"
        + (max == UNLIMITED ? "" : ", up to " + max);
  }

  @Override
  public FieldType atMost(int highest) {
    return new NumberType(storedType, highest);
  }

  @Override
  public @Nullable Object accept(Object input) {
    BigDecimal number = decimal(input);
    return number == null || max == UNLIMITED || number.compareTo(BigDecimal.valueOf(max)) <= 0
        ? number
        : null;
  }

  @Override
  public Object fromText(String text) {
    BigDecimal number = parse(text);
    return number != null ? number : text;
  }

  @Override
  public AttributeValue store(Object value) {
    AttributeValue number = attribute((BigDecimal) value);
    return storedType == AttributeValue.Type.N ? number : AttributeValue.fromS(number.n());
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    String text =
        stored.s() != null && storedType == AttributeValue.Type.S ? stored.s() : stored.n();
    BigDecimal parsed = text == null ? null : parse(text);
    BigDecimal number = parsed == null ? null : decimal(parsed);
    return number == null ? null : new BigDecimal(number.toPlainString());
  }

  @Override
  public int compare(Object left, Object right) {
    return ((BigDecimal) left).compareTo((BigDecimal) right);
  }
}
