package dev.leanindex.indexes.internal.items;

import dev.leanindex.indexes.internal.calls.Clause;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.NumberType;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What DynamoDB makes of a ttl: it acts on a Number of epoch seconds in the last five years. */
public final class Expiry {
  private static final int YEARS = 5;
  private static final BigDecimal LATEST = BigDecimal.valueOf(Times.LATEST.getEpochSecond());

  private Expiry() {}

  /** Whether the item's time is up. DynamoDB may take days to delete it. */
  public static boolean isDue(PhysicalTable table, Map<String, AttributeValue> item, Instant now) {
    AttributeValue ttl = table.ttl().isPresent() ? item.get(table.ttl().get()) : null;
    if (ttl == null || ttl.n() == null) {
      return false;
    }
    BigDecimal seconds = new BigDecimal(ttl.n());
    return seconds.compareTo(BigDecimal.valueOf(now.getEpochSecond())) <= 0
        && seconds.compareTo(earliest(now)) >= 0;
  }

  /** The same as a condition. */
  public static Clause due(PhysicalTable table, Instant now) {
    String attribute = table.ttl().orElse(null);
    AttributeValue latest = AttributeValue.fromN(Long.toString(now.getEpochSecond()));
    return attribute == null || now.getEpochSecond() < 1
        ? Clause.never()
        : Clause.of("? BETWEEN ? AND ?", attribute, NumberType.attribute(earliest(now)), latest);
  }

  /** Why the item's ttl will never act, as "expires is not a Number". 0 or none is no mistake. */
  public static Optional<String> whyNever(
      PhysicalTable table, Map<String, AttributeValue> item, Instant now) {
    return table.ttl().flatMap(name -> whyNever(item.get(name), now).map(why -> name + " " + why));
  }

  private static Optional<String> whyNever(@Nullable AttributeValue ttl, Instant now) {
    if (ttl == null || Attributes.isAbsent(ttl)) {
      return Optional.empty();
    }
    if (ttl.n() == null) {
      return Optional.of("is not a Number");
    }
    BigDecimal seconds = new BigDecimal(ttl.n());
    if (seconds.compareTo(LATEST) > 0) {
      return Optional.of("is in milliseconds, not seconds");
    }
    return seconds.signum() != 0 && seconds.compareTo(earliest(now)) < 0
        ? Optional.of("is more than five years in the past")
        : Optional.empty();
  }

  /** 0 stands for never, under any clock. */
  private static BigDecimal earliest(Instant now) {
    long seconds = now.atOffset(ZoneOffset.UTC).minusYears(YEARS).toEpochSecond();
    return BigDecimal.valueOf(Math.max(1, seconds));
  }
}
