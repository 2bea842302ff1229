package dev.leanindex.indexes.internal.values;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A point in time. */
public record TimeType(Form form) implements FieldType {

  /** As the public TimeForm names them. */
  public enum Form {
    ISO_TEXT,
    EPOCH_MILLIS,
    EPOCH_SECONDS,
    LOCAL_TEXT
  }

  private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,18}");
  private static final int FEWEST_DIGITS_OF_SECONDS = 9;
  private static final int FEWEST_DIGITS_OF_MILLIS = 12;
  private static final BigDecimal LATEST_MILLIS = BigDecimal.valueOf(Times.LATEST.toEpochMilli());

  @Override
  public FieldKind kind() {
    return FieldKind.TIME;
  }

  @Override
  public String expectation() {
    return (form == Form.LOCAL_TEXT ? "a time in UTC such as 2026-06-23T09:14:00, " : "")
        + "an RFC 3339 time with an offset, such as 2026-06-23T09:14:00Z,"
        + (form == Form.EPOCH_SECONDS ? " epoch seconds of 9 to 11 digits," : "")
        + " epoch milliseconds of 12 digits or more, or 0, in the years 0000 to 9999";
  }

  @Override
  public @Nullable Object accept(Object input) {
    if (Inputs.plain(input) instanceof Instant time) {
      return Times.inRange(time);
    }
    if (input instanceof String || input instanceof LocalDateTime) {
      Instant local = local(input.toString());
      return local != null ? local : Times.parse(input.toString());
    }
    BigDecimal number = NumberType.decimal(input);
    return number != null && number.scale() <= 0 ? fromInteger(number) : null;
  }

  /** Its length must show its unit: 2027 or a spreadsheet's 45355 is not meant as early 1970. */
  private @Nullable Instant fromInteger(BigDecimal integer) {
    int digits = integer.precision() - integer.scale();
    if (integer.signum() == 0 || digits >= FEWEST_DIGITS_OF_MILLIS) {
      return fromMillis(integer);
    }
    return form == Form.EPOCH_SECONDS && digits >= FEWEST_DIGITS_OF_SECONDS
        ? fromMillis(integer.scaleByPowerOfTen(3))
        : null;
  }

  @Override
  public Object fromText(String text) {
    return INTEGER.matcher(text).matches() ? new BigDecimal(text) : text;
  }

  @Override
  public AttributeValue store(Object value) {
    Instant time = (Instant) value;
    boolean seconds = form == Form.EPOCH_SECONDS || form == Form.LOCAL_TEXT;
    return bound(seconds ? Instant.ofEpochSecond(time.getEpochSecond()) : time);
  }

  @Override
  public AttributeValue bound(Object value) {
    Instant time = (Instant) value;
    return switch (form) {
      case ISO_TEXT -> AttributeValue.fromS(Times.format(time));
      case LOCAL_TEXT -> AttributeValue.fromS(Times.format(time).replaceFirst("(\\.000)?Z", ""));
      case EPOCH_MILLIS -> AttributeValue.fromN(Long.toString(time.toEpochMilli()));
      case EPOCH_SECONDS -> NumberType.attribute(BigDecimal.valueOf(time.toEpochMilli(), 3));
    };
  }

  /** A number has a meaning only where the declared form gives it a unit. */
  @Override
  public @Nullable Object read(AttributeValue stored) {
    String text = stored.s();
    boolean numeric = text == null || INTEGER.matcher(text).matches();
    if (!numeric) {
      Instant local = local(text);
      return local != null ? local : Times.parseStored(text);
    }
    String digits = text != null ? text : stored.n();
    BigDecimal number = digits == null ? null : NumberType.parse(digits);
    if (number == null || storedType() == AttributeValue.Type.S) {
      return null;
    }
    return fromMillis(form == Form.EPOCH_SECONDS ? number.scaleByPowerOfTen(3) : number);
  }

  @Override
  public AttributeValue.Type storedType() {
    boolean text = form == Form.ISO_TEXT || form == Form.LOCAL_TEXT;
    return text ? AttributeValue.Type.S : AttributeValue.Type.N;
  }

  @Override
  public int compare(Object left, Object right) {
    return ((Instant) left).compareTo((Instant) right);
  }

  /** The characters that it takes in a template. Epoch times have as many from 2001 to 2286. */
  public int width() {
    return switch (form) {
      case ISO_TEXT -> "2026-06-23T09:14:00.000Z".length();
      case LOCAL_TEXT -> "2026-06-23T09:14:00".length();
      case EPOCH_MILLIS -> "1782206040000".length();
      case EPOCH_SECONDS -> "1782206040".length();
    };
  }

  private @Nullable Instant local(String text) {
    return form == Form.LOCAL_TEXT ? Times.parse(text + "Z") : null;
  }

  private static @Nullable Instant fromMillis(BigDecimal millis) {
    if (millis.abs().compareTo(LATEST_MILLIS) > 0) {
      return null;
    }
    return Times.inRange(Instant.ofEpochMilli(millis.setScale(0, RoundingMode.FLOOR).longValue()));
  }
}
