package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.operations.OperationFailure;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way of writing times: ISO 8601, a pattern, or a count from some day. */
final class TimeFormat {
  /** A time as written. Without a zone, it is not yet a point in time. */
  record Written(LocalDateTime local, @Nullable ZoneId zone) {}

  private static final Pattern COUNT = Pattern.compile("-?\\d{1,15}([.,]\\d{1,20})?");
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final LocalDateTime SPREADSHEET_DAY_ZERO =
      LocalDate.of(1899, 12, 30).atStartOfDay();
  private static final long SECONDS_A_DAY = Duration.ofDays(1).toSeconds();
  private static final int FIRST_FOUR_DIGIT_YEAR = 1000;
  private static final ZonedDateTime SAMPLE = ZonedDateTime.parse("2024-11-23T17:45:56Z[UTC]");

  static final TimeFormat ISO =
      of(
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern("uuuu-MM-dd[['T'][' ']H:mm[:ss")
              .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
              .appendPattern("][' '][XXX][XX][X][VV]]"),
          Integer.MIN_VALUE);

  private final Function<String, Optional<Written>> parser;

  private TimeFormat(Function<String, Optional<Written>> parser) {
    this.parser = parser;
  }

  /** What {@code --date-format} names. */
  static TimeFormat named(String name) {
    return switch (name) {
      case "epoch-millis" ->
          count(n -> new Written(EPOCH.plus(n.longValue(), ChronoUnit.MILLIS), ZoneOffset.UTC));
      case "epoch-seconds" ->
          count(
              n ->
                  new Written(
                      EPOCH.plus(n.movePointRight(3).longValue(), ChronoUnit.MILLIS),
                      ZoneOffset.UTC));
      case "spreadsheet" ->
          count(
              n ->
                  new Written(
                      SPREADSHEET_DAY_ZERO.plusSeconds(Math.round(n.doubleValue() * SECONDS_A_DAY)),
                      null));
      default -> checkedPattern(name);
    };
  }

  /** The pattern with day and month in each other's place, if both are numbers. */
  static Optional<String> swapDayAndMonth(String pattern) {
    if (!pattern.matches("[^'M]*M{1,2}[^'M]*") || !pattern.contains("d")) {
      return Optional.empty();
    }
    return Optional.of(
        Pattern.compile("[dM]")
            .matcher(pattern)
            .replaceAll(letter -> letter.group().equals("d") ? "M" : "d"));
  }

  Optional<Written> parse(String text) {
    try {
      return parser.apply(text);
    } catch (DateTimeException notInThisFormat) {
      return Optional.empty();
    }
  }

  private static TimeFormat count(Function<BigDecimal, Written> toTime) {
    return new TimeFormat(
        text ->
            COUNT.matcher(text).matches()
                ? Optional.of(toTime.apply(new BigDecimal(text.replace(',', '.'))))
                : Optional.empty());
  }

  /** Java takes hh without AM or PM, or mm for the month, and then reads no time or a wrong one. */
  private static TimeFormat checkedPattern(String pattern) {
    String problem =
        "--date-format "
            + Refusal.quote(pattern)
            + " does not give a whole date and time; write it with yyyy, MM and dd, then HH:mm:ss or hh:mm:ss a";
    try {
      TimeFormat format =
          of(
              new DateTimeFormatterBuilder()
                  .parseCaseInsensitive()
                  .parseLenient()
                  .appendPattern(pattern)
                  .parseDefaulting(ChronoField.ERA, 1),
              FIRST_FOUR_DIGIT_YEAR);
      boolean dayOfYearWithMonth = pattern.contains("D") && pattern.contains("M");
      if (dayOfYearWithMonth
          || format
              .parse(DateTimeFormatter.ofPattern(pattern, Locale.US).format(SAMPLE))
              .isEmpty()) {
        throw new OperationFailure(problem);
      }
      return format;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new OperationFailure(problem, e);
    }
  }

  /** Lenient parsing allows 1/2 for 01/02, but also 24 for the year 2024, hence the first year. */
  private static TimeFormat of(DateTimeFormatterBuilder builder, int firstYear) {
    DateTimeFormatter formatter =
        builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
    return new TimeFormat(
        text -> {
          TemporalAccessor parsed = formatter.parse(text);
          LocalDate date = LocalDate.from(parsed);
          boolean hasTime =
              Stream.of(ChronoField.values())
                  .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
          LocalTime time = hasTime ? LocalTime.from(parsed) : LocalTime.MIDNIGHT;
          ZoneId offset = parsed.query(TemporalQueries.offset());
          ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
          return Optional.of(new Written(date.atTime(time), zone))
              .filter(any -> date.getYear() >= firstYear);
        });
  }
}
