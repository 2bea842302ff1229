package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.internal.values.FieldKind;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;

/** The Java types that hold one plain value, and how each is made without loss. */
final class Scalars {

  /**
   * One such type.
   *
   * @param kinds the fields that it suits. Within a map, every type does
   * @param convert gives null, or throws, for a value that the type cannot hold
   */
  record Scalar(Set<FieldKind> kinds, Function<Object, @Nullable Object> convert) {}

  static final Set<FieldKind> TEXT =
      Set.of(
          FieldKind.ID,
          FieldKind.SORTABLE_ID,
          FieldKind.KEY_TEXT,
          FieldKind.TEXT,
          FieldKind.LONG_TEXT);

  private static final Map<Class<?>, Scalar> ALL = new HashMap<>();

  /** Those that are stored as their own {@code toString}, unless the field is a time. */
  private static final List<Class<?>> SPELT = new ArrayList<>();

  static {
    add(String.class, textOr(FieldKind.CHOICE), String.class, text -> text);
    add(UUID.class, TEXT, String.class, Scalars::uuid);
    add(Boolean.class, Set.of(FieldKind.FLAG), Boolean.class, flag -> flag);
    number(BigDecimal.class, number -> number);
    number(BigInteger.class, BigDecimal::toBigIntegerExact);
    number(Long.class, BigDecimal::longValueExact);
    number(Integer.class, BigDecimal::intValueExact);
    number(Short.class, BigDecimal::shortValueExact);
    number(Byte.class, BigDecimal::byteValueExact);
    number(Double.class, number -> unlessRounded(number, number.doubleValue()));
    number(Float.class, number -> unlessRounded(number, number.floatValue()));
    add(SdkBytes.class, Set.of(FieldKind.BINARY), SdkBytes.class, bytes -> bytes);
    add(byte[].class, Set.of(FieldKind.BINARY), SdkBytes.class, SdkBytes::asByteArray);
    add(ByteBuffer.class, Set.of(FieldKind.BINARY), SdkBytes.class, SdkBytes::asByteBuffer);
    time(Instant.class, Set.of(FieldKind.TIME), Instant::parse, utc -> utc.toInstant());
    time(OffsetDateTime.class, textOr(FieldKind.TIME), OffsetDateTime::parse, utc -> utc);
    time(ZonedDateTime.class, textOr(FieldKind.TIME), ZonedDateTime::parse, ZonedDateTime::from);
    time(LocalDateTime.class, textOr(FieldKind.TIME), LocalDateTime::parse, LocalDateTime::from);
    ALL.put(
        LocalDate.class,
        new Scalar(
            textOr(FieldKind.DATE),
            day -> day instanceof String text ? LocalDate.parse(text) : (LocalDate) day));
    SPELT.addAll(
        List.of(OffsetDateTime.class, ZonedDateTime.class, LocalDateTime.class, LocalDate.class));
    spelt(LocalTime.class, LocalTime::parse);
    spelt(OffsetTime.class, OffsetTime::parse);
    spelt(Year.class, text -> Year.of(Integer.parseInt(text)));
    spelt(YearMonth.class, YearMonth::parse);
    spelt(MonthDay.class, MonthDay::parse);
    spelt(Duration.class, Duration::parse);
    spelt(Period.class, Period::parse);
    spelt(ZoneId.class, ZoneId::of);
    spelt(ZoneOffset.class, ZoneOffset::of);
  }

  private Scalars() {}

  static @Nullable Scalar of(Class<?> type) {
    return ALL.get(MethodType.methodType(type).wrap().returnType());
  }

  static boolean isSpelt(Object value) {
    return !(value instanceof String) && SPELT.stream().anyMatch(type -> type.isInstance(value));
  }

  /** The one that has this name: as it is, in any case, or as IN_PROGRESS has in-progress. */
  static <T> @Nullable T named(String name, List<T> all, Function<T, String> nameOf) {
    List<Predicate<String>> tests =
        List.of(name::equals, name::equalsIgnoreCase, other -> bare(name).equals(bare(other)));
    for (Predicate<String> test : tests) {
      for (T one : all) {
        if (test.test(nameOf.apply(one))) {
          return one;
        }
      }
    }
    return null;
  }

  private static String bare(String name) {
    return name.replaceAll("[-_ .]", "").toLowerCase(Locale.ROOT);
  }

  /** Only in its usual spelling, since no other would find the item again. */
  private static @Nullable UUID uuid(String text) {
    UUID id = UUID.fromString(text);
    return id.toString().equals(text) ? id : null;
  }

  /** A binary fraction holds a decimal if it gives back each of its digits. */
  private static @Nullable Number unlessRounded(BigDecimal number, Number near) {
    MathContext digits = new MathContext(number.stripTrailingZeros().precision());
    boolean same =
        new BigDecimal(near.toString()).compareTo(number) == 0
            || new BigDecimal(near.doubleValue(), digits).compareTo(number) == 0;
    return same ? near : null;
  }

  private static Set<FieldKind> textOr(FieldKind other) {
    Set<FieldKind> kinds = EnumSet.copyOf(TEXT);
    kinds.add(other);
    return kinds;
  }

  private static void number(Class<?> type, Function<BigDecimal, @Nullable Object> exactly) {
    add(type, Set.of(FieldKind.NUMBER), BigDecimal.class, exactly);
  }

  private static void spelt(Class<?> type, Function<String, @Nullable Object> parse) {
    add(type, TEXT, String.class, parse);
    SPELT.add(type);
  }

  private static void time(
      Class<?> type,
      Set<FieldKind> kinds,
      Function<String, Object> parse,
      Function<OffsetDateTime, Object> fromUtc) {
    ALL.put(
        type,
        new Scalar(
            kinds,
            value ->
                value instanceof Instant time
                    ? fromUtc.apply(time.atOffset(ZoneOffset.UTC))
                    : parse.apply((String) value)));
  }

  private static <V> void add(
      Class<?> type, Set<FieldKind> kinds, Class<V> from, Function<V, @Nullable Object> convert) {
    ALL.put(type, new Scalar(kinds, value -> convert.apply(from.cast(value))));
  }
}
