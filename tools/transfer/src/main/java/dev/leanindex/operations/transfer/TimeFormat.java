package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.operations.OperationFailure;
import java.math.BigDecimal;
import java.text.ParsePosition;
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
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way of writing times: ISO 8601, a pattern, or a count from some day. */
record TimeFormat(Function<String, Optional<Written>> parser) {
  /**
   * A time as written. Without a zone, it is not yet a point in time.
   *
   * @param zoneName such as BST, which only {@code --zone} gives a meaning
   */
  record Written(LocalDateTime local, @Nullable ZoneId zone, @Nullable String zoneName) {
    Written(LocalDateTime local, @Nullable ZoneId zone) {
      this(local, zone, null);
    }
  }

  private static final Pattern COUNT = Pattern.compile("-?\\d{1,15}([.,]\\d{1,20})?");
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
  private static final LocalDateTime SPREADSHEET_DAY_ZERO =
      LocalDate.of(1899, 12, 30).atStartOfDay();
  private static final long SECONDS_A_DAY = Duration.ofDays(1).toSeconds();
  private static final int FIRST_FOUR_DIGIT_YEAR = 1000;
  private static final ZonedDateTime SAMPLE = ZonedDateTime.parse("2024-11-23T17:45:56Z[UTC]");

  /** Java passes over what a pattern quotes, as in {@code HH:mm:ss'Z'}. UTC+8 is not UTC. */
  private static final Pattern SAYS_UTC =
      Pattern.compile("(?i)(?<!\\p{L})(Z|UTC|GMT)(?!\\p{L}| ?[-+]0*[1-9])");

  /** The letter for a zone's name reads most ids too, but not one such as Etc/GMT+5. */
  static final TimeFormat ISO = iso("[z]]").or(iso("[VV]]"));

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

  private TimeFormat or(TimeFormat other) {
    return new TimeFormat(text -> parse(text).or(() -> other.parse(text)));
  }

  private static TimeFormat iso(String ending) {
    return of(
        zone ->
            new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern("uuuu-MM-dd[['T'][' ']H:mm[:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .appendPattern("][' '][XXX][XX][X]" + zone),
        new TimePattern(ending),
        Integer.MIN_VALUE);
  }

  private static TimeFormat count(Function<BigDecimal, Written> toTime) {
    return new TimeFormat(
        text ->
            COUNT.matcher(text).matches()
                ? Optional.of(toTime.apply(new BigDecimal(text.replace(',', '.'))))
                : Optional.empty());
  }

  private static TimeFormat checkedPattern(String text) {
    TimePattern pattern = new TimePattern(text);
    List<String> mistakes = pattern.mistakes();
    String problem =
        "--date-format %s does not give a whole date and time%s; write it with yyyy, MM and dd, then HH:mm:ss or hh:mm:ss a"
            .formatted(
                Refusal.quote(text), mistakes.isEmpty() ? "" : ": " + String.join("; ", mistakes));
    try {
      TimeFormat format =
          of(
              letters ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .parseLenient()
                      .appendPattern(letters)
                      .parseDefaulting(ChronoField.ERA, 1),
              pattern,
              FIRST_FOUR_DIGIT_YEAR);
      if (!mistakes.isEmpty()
          || format.parse(DateTimeFormatter.ofPattern(text, Locale.US).format(SAMPLE)).isEmpty()) {
        throw new OperationFailure(problem);
      }
      return format;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new OperationFailure(problem, e);
    }
  }

  /** Lenient parsing allows 1/2 for 01/02, but also 24 for the year 2024, hence the first year. */
  private static TimeFormat of(
      Function<String, DateTimeFormatterBuilder> builder, TimePattern pattern, int firstYear) {
    Function<String, DateTimeFormatter> compile =
        builder.andThen(
            built -> built.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT));
    DateTimeFormatter formatter = compile.apply(pattern.text());
    UnaryOperator<String> zoneText = zoneText(compile, pattern);
    return new TimeFormat(
        text -> {
          TemporalAccessor parsed = formatter.parse(text);
          LocalDateTime local = local(parsed);
          if (local.getYear() < firstYear) {
            return Optional.empty();
          }
          ZoneId offset = parsed.query(TemporalQueries.offset());
          ZoneId zone = parsed.query(TemporalQueries.zoneId());
          if (offset != null) {
            return Optional.of(new Written(local, offset));
          }
          if (zone == null) {
            return Optional.of(
                new Written(local, SAYS_UTC.matcher(text).find() ? ZoneOffset.UTC : null));
          }
          String name = zoneText.apply(text);
          return Optional.of(
              ZoneNames.isCertain(name, zone)
                  ? new Written(local, zone)
                  : new Written(local, null, name));
        });
  }

  private static LocalDateTime local(TemporalAccessor parsed) {
    boolean hasTime =
        Stream.of(ChronoField.values())
            .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field));
    return LocalDate.from(parsed).atTime(hasTime ? LocalTime.from(parsed) : LocalTime.MIDNIGHT);
  }

  /** Java keeps only its guess at a zone. The text lies between where two shorter patterns end. */
  private static UnaryOperator<String> zoneText(
      Function<String, DateTimeFormatter> compile, TimePattern pattern) {
    record Around(DateTimeFormatter before, DateTimeFormatter through) {}
    IntFunction<DateTimeFormatter> upTo =
        length -> compile.apply(pattern.text().substring(0, length));
    List<Around> zones =
        pattern.zones().stream()
            .map(zone -> new Around(upTo.apply(zone.start()), upTo.apply(zone.end())))
            .toList();
    return text -> {
      for (Around zone : zones) {
        int start = end(zone.before(), text);
        int end = end(zone.through(), text);
        if (start < end) {
          return text.substring(start, end);
        }
      }
      // The whole time stands for no name.
      return text;
    };
  }

  private static int end(DateTimeFormatter formatter, String text) {
    ParsePosition position = new ParsePosition(0);
    return formatter.parseUnresolved(text, position) == null ? 0 : position.getIndex();
  }
}
