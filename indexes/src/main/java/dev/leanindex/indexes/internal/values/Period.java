package dev.leanindex.indexes.internal.values;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stretch of the calendar in UTC, which the start of a time's ISO form names. */
public enum Period {
  YEAR("2026", ChronoUnit.YEARS),
  MONTH("2026-06", ChronoUnit.MONTHS),
  DAY("2026-06-23", ChronoUnit.DAYS),
  HOUR("2026-06-23T09", ChronoUnit.HOURS);

  private static final String FIRST_MOMENT = "0000-01-01T00:00:00.000Z";

  private final int width;
  private final ChronoUnit unit;

  Period(String example, ChronoUnit unit) {
    width = example.length();
    this.unit = unit;
  }

  /** A time, or the start of a date. */
  public static Instant instant(Object value) {
    return value instanceof LocalDate day
        ? day.atStartOfDay().toInstant(ZoneOffset.UTC)
        : (Instant) value;
  }

  /** The value of a time field, or of a date field, at that moment. */
  public static Object valueOf(StoredField field, Instant time) {
    return field.kind() == FieldKind.DATE ? LocalDate.ofInstant(time, ZoneOffset.UTC) : time;
  }

  public int width() {
    return width;
  }

  /** The name of the period that a time or a date is in. */
  public String spell(Object value) {
    return Times.format(Times.clamp(instant(value))).substring(0, width);
  }

  /** The start of the period of that name, or null if it names none. */
  public @Nullable Instant parse(String name) {
    return name.length() == width ? Times.parse(name + FIRST_MOMENT.substring(width)) : null;
  }

  public Instant start(Object value) {
    return Objects.requireNonNull(parse(spell(value)));
  }

  /** Its last millisecond. */
  public Instant end(Object value) {
    return start(value).atOffset(ZoneOffset.UTC).plus(1, unit).toInstant().minusMillis(1);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
