package dev.leanindex.indexes.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.leanindex.indexes.Readings;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.testkit.TestEngine;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class CursorPropertyTest {
  private static final DeployedTable TABLE = Readings.create(new Shards(2, 2));
  private static final Reader READER = new Reader(TestEngine.shared().client(), TABLE);
  private static final List<Selection> SELECTIONS =
      List.of(
          Selection.of(Readings.TABLE, "floor", 1).from(0).to(10),
          Selection.of(Readings.TABLE, "alarm", true).descending(true),
          Selection.of(Readings.TABLE, "sensor", "a").from(0));

  @Property(seed = "1", tries = 300)
  void aCursorReadsBackAsItWasWritten(
      @ForAll("texts") String label, @ForAll("texts") String sensor, @ForAll long sequence) {
    Selection alarms = SELECTIONS.get(1);
    Key key = Readings.TABLE.key(Map.of("sensor", "s" + sensor, "sequence", sequence));
    Cursor cursor = Cursor.after(row(31, "l" + label, key), alarms.list(), 32);

    String text = cursor.encode(alarms);

    assertThat(text).matches("[A-Za-z0-9._-]+");
    assertThat(Cursor.decode(text, Readings.TABLE.physical(), alarms)).isEqualTo(cursor);
    assertThatThrownBy(
            () -> Cursor.decode(text, Readings.TABLE.physical(), alarms.descending(false)))
        .isInstanceOf(Refusal.class);
  }

  /** The check is no secret, so someone can make a cursor of their own that passes it. */
  @Property(seed = "2", tries = 1500)
  void aMadeUpCursorGivesAPageOrARefusal(
      @ForAll("selections") Selection selection, @ForAll("positions") String position) {
    String index = Cursor.after(row(0, "x", null), selection.list(), 1).indexHash();
    String cursor = Cursor.seal("1." + index + "." + position, selection);

    Throwable failure =
        catchThrowable(
            () -> READER.list(selection, 5, cursor, View.of(List.of()), Readings.budget()));

    assertThat(Optional.ofNullable(failure))
        .as("%s", failure)
        .matches(
            thrown ->
                thrown.isEmpty()
                    || thrown.get() instanceof Refusal refusal
                        && refusal.reason() == Refusal.Reason.INVALID);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().ofMaxLength(40);
  }

  @Provide
  Arbitrary<Selection> selections() {
    return Arbitraries.of(SELECTIONS);
  }

  @Provide
  Arbitrary<String> positions() {
    Arbitrary<String> shards =
        Arbitraries.of("1.0", "1.0", "2.0", "2.1", "2.1", "2.2", "33.0", "-1.x", "2");
    Arbitrary<String> value =
        Arbitraries.of(
                "5",
                "5",
                "5",
                "7",
                "a",
                "a",
                "b",
                "",
                "+5",
                "5.",
                ".5",
                "1e1",
                "11",
                "1e999",
                "٥",
                "x".repeat(1500))
            .map(
                text ->
                    Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(text.getBytes(StandardCharsets.UTF_8)));
    return Combinators.combine(shards, value, value, value)
        .as((a, b, c, d) -> String.join(".", a, b, c, d));
  }

  private static Row row(int shard, String sort, Key key) {
    AttributeValue value = AttributeValue.fromS(sort);
    return new Row(shard, Span.ANY_TIME, value, value, key, Map.of(), null);
  }
}
