package dev.leanindex.indexes.internal.items;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class ExpiryTest {

  /** 1798761600. Five years earlier it was 1640995200. */
  private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");

  private static final PhysicalTable TABLE =
      PhysicalTable.named("sessions")
          .ttl("expires")
          .entity(Table.keyedBy("sessions", Field.id("id")))
          .build();

  @ParameterizedTest
  @CsvSource({
    "0, false,",
    "-1, false, expires is more than five years in the past",
    "86400, false, expires is more than five years in the past",
    "1640995199, false, expires is more than five years in the past",
    "1640995200, true,",
    "1798761599.5, true,",
    "1798761600, true,",
    "1798761601, false,",
    "253402300799, false,",
    "1798761500000, false, 'expires is in milliseconds, not seconds'"
  })
  void onlySecondsOfTheLastFiveYearsHaveExpired(String ttl, boolean expired, String why) {
    Map<String, AttributeValue> item = Map.of("expires", AttributeValue.fromN(ttl));

    assertThat(Expiry.isDue(TABLE, item, NOW)).isEqualTo(expired);
    assertThat(Expiry.whyNever(TABLE, item, NOW).orElse(null)).isEqualTo(why);
  }

  @Test
  void textNeverActsAndNothingIsNoMistake() {
    Map<String, AttributeValue> text = Map.of("expires", AttributeValue.fromS("1798761500"));

    assertThat(Expiry.isDue(TABLE, text, NOW)).isFalse();
    assertThat(Expiry.whyNever(TABLE, text, NOW)).contains("expires is not a Number");
    assertThat(Expiry.whyNever(TABLE, Map.of(), NOW)).isEmpty();
    assertThat(Expiry.whyNever(TABLE, Map.of("expires", Attributes.NULL), NOW)).isEmpty();
  }

  @Test
  void aConditionHasTheSameEdges() {
    assertThat(
            Expiry.due(TABLE, NOW).spell(one -> one instanceof AttributeValue v ? v.n() : "" + one))
        .isEqualTo("expires BETWEEN 1640995200 AND 1798761600");
  }
}
