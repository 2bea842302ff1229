package dev.leanindex.indexes.internal.values;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A day of the calendar, stored as {@code 2023-06-28}. */
public record DateType() implements FieldType {

  private static final int LAST_YEAR = 9999;

  @Override
  public FieldKind kind() {
    return FieldKind.DATE;
  }

  @Override
  public String expectation() {
    return "a date such as 2023-06-28, in the years 0000 to 9999";
  }

  @Override
  public @Nullable Object accept(Object input) {
    try {
      Object given = input instanceof String text ? LocalDate.parse(text) : input;
      return given instanceof LocalDate day && day.getYear() >= 0 && day.getYear() <= LAST_YEAR
          ? day
          : null;
    } catch (DateTimeException notADate) {
      return null;
    }
  }

  @Override
  public AttributeValue store(Object value) {
    return AttributeValue.fromS(value.toString());
  }

  @Override
  public @Nullable Object read(AttributeValue stored) {
    return stored.s() == null ? null : accept(stored.s());
  }

  @Override
  public AttributeValue.Type storedType() {
    return AttributeValue.Type.S;
  }
}
