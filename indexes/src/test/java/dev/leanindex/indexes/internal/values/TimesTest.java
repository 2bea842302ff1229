package dev.leanindex.indexes.internal.values;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class TimesTest {
  private static final Field TIME = Field.time("at", TimeForm.ISO_TEXT);

  @ParameterizedTest
  @CsvSource({
    "2026-06-23T11:14:00+02:00,      2026-06-23T09:14:00.000Z",
    "2026-06-23t09:14:00.1239999999z, 2026-06-23T09:14:00.123Z",
    "2026-06-23 09:14:00-00:00,      2026-06-23T09:14:00.000Z",
    "2016-12-31T23:59:60Z,           2016-12-31T23:59:59.000Z",
    "2017-01-01T08:59:60.5+09:00,    2016-12-31T23:59:59.500Z",
    "-100000000001,                  1966-10-31T14:13:19.999Z",
    "0000-01-01T00:00:00Z,           0000-01-01T00:00:00.000Z",
    "253402300799999,                9999-12-31T23:59:59.999Z"
  })
  void everySpellingIsStoredAtOneWidth(String given, String stored) {
    assertThat(TIME.store(TIME.fromText(given)).s()).isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource({
    "0,              1970-01-01T00:00:00Z, 1970-01-01T00:00:00Z",
    "-1,             ,",
    "2027,           ,",
    "45355,          ,",
    "99999999,       ,",
    "100000000,      1973-03-03T09:46:40Z,",
    "-315619200,     1960-01-01T00:00:00Z,",
    "1893456000,     2030-01-01T00:00:00Z,",
    "1.893456E9,     2030-01-01T00:00:00Z,",
    "1893456000.5,   ,",
    "99999999999,    5138-11-16T09:46:39Z,",
    "100000000000,   1973-03-03T09:46:40Z, 1973-03-03T09:46:40Z",
    "1.893456E12,    2030-01-01T00:00:00Z, 2030-01-01T00:00:00Z"
  })
  void anIntegerIsATimeOnlyIfItsLengthShowsItsUnit(
      BigDecimal given, Instant inSeconds, Instant inOtherForms) {
    for (TimeForm form : TimeForm.values()) {
      Field time = Field.time("at", form);
      Instant meant = form == TimeForm.EPOCH_SECONDS ? inSeconds : inOtherForms;
      List<Function<Object, Object>> waysIn =
          List.of(
              time::store,
              input -> time.lookup("from", input, 1024),
              input -> time.set().store(List.of(input)),
              input -> time.byDefault(input).constantDefault(),
              input -> Rule.isAtLeast(time, input).toString(),
              input -> Table.keyedBy("events", time).build().key(Map.of("at", input)));
      for (Function<Object, Object> way : waysIn) {
        if (meant == null) {
          assertThatThrownBy(() -> way.apply(given)).hasMessageContaining("12 digits or more");
        } else {
          assertThat(way.apply(given)).isEqualTo(way.apply(meant));
        }
      }
    }
  }

  @Test
  void aStoredNumberHasTheUnitOfItsFormWhateverItsLength() {
    Map<String, AttributeValue> item = Map.of("at", AttributeValue.fromN("86400"));

    assertThat(Field.time("at", TimeForm.EPOCH_SECONDS).read(item))
        .isEqualTo(Instant.ofEpochSecond(86_400));
    assertThat(Field.time("at", TimeForm.EPOCH_MILLIS).read(item))
        .isEqualTo(Instant.ofEpochMilli(86_400));
  }

  @Test
  void ourOwnSpellingReadsAsAnyOtherDoesAndIsWrittenBack() {
    Random random = new Random(1);
    int valid = 0;
    for (int i = 0; i < 5_000; i++) {
      // Each part runs a little past its range.
      String local =
          String.format(
              Locale.ROOT,
              "%04d-%02d-%02dT%02d:%02d:%02d.%03d",
              random.nextInt(10_000),
              random.nextInt(14),
              random.nextInt(33),
              random.nextInt(26),
              random.nextInt(62),
              random.nextInt(62),
              random.nextInt(1_000));
      Instant time = Times.parse(local + "Z");
      assertThat(time).as(local).isEqualTo(Times.parse(local + "+00:00"));
      if (time != null) {
        valid++;
        assertThat(Times.format(time)).isEqualTo(local.replaceFirst(":60[.]", ":59.") + "Z");
      }
    }
    assertThat(valid).isBetween(2_000, 4_500);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-06-23",
        "2026-06-23T09:14:00",
        "2026-06-23T09:60:00Z",
        "1.5",
        "253402300800000",
        "0000-01-01T00:00:00+01:00"
      })
  void whatIsAmbiguousOrWouldSortWronglyIsRefused(String given) {
    assertThatThrownBy(() -> TIME.store(TIME.fromText(given)))
        .hasMessageStartingWith("at must be an RFC 3339 time");
  }
}
