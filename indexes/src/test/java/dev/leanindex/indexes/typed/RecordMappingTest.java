package dev.leanindex.indexes.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.DocumentType;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import dev.leanindex.indexes.typed.Shop.Status;
import dev.leanindex.testkit.TestEngine;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Java's types, there and back. */
class RecordMappingTest {

  private static final DynamoDbClient CLIENT = TestEngine.shared().client();
  private static final DeployedTable THINGS =
      Shop.create(
          Table.keyedBy("things", Field.id("id"))
              .fields(Field.number("n"), Field.flag("ok").byDefault(false), Field.text("Long Text"))
              .fields(Field.choice("status", "paid", "inTransit"), Field.binary("bytes"))
              .fields(Field.time("at", TimeForm.EPOCH_MILLIS), Field.date("day"))
              .fields(Field.time("local", TimeForm.LOCAL_TEXT), Field.text("span"))
              .fields(Field.choice("states", "paid", "in-transit").set())
              .fields(Field.number("scores").list(), Field.map("parts").list())
              .fields(Field.map("part"), Field.map("counts"), Field.any("extra"))
              .build());

  record Part(String name, OffsetDateTime made, Optional<Status> status, List<Part> inner) {}

  record Thing(
      UUID id,
      Long n,
      boolean ok,
      @DeclaredAs("Long Text") String text,
      Status status,
      byte[] bytes,
      ZonedDateTime at,
      LocalDate day,
      LocalDateTime local,
      Duration span,
      Set<Status> states,
      List<Double> scores,
      List<Part> parts,
      Part part,
      Map<Status, Integer> counts,
      Object extra) {}

  record Bare(UUID id) {}

  private final Items<Thing> things = Items.of(CLIENT, THINGS, Thing.class);

  @Test
  void everyTypeComesBackAsItWent() {
    OffsetDateTime made = OffsetDateTime.parse("2026-06-23T09:14:00.123456789+02:00");
    Part leaf = new Part("leaf", null, Optional.empty(), null);
    Part part = new Part("part", made, Optional.of(Status.SHIPPED), List.of(leaf));
    Thing thing =
        new Thing(
            UUID.randomUUID(),
            Long.MAX_VALUE,
            true,
            "ü",
            Status.IN_TRANSIT,
            new byte[] {0, -1},
            Shop.START.atZone(ZoneOffset.UTC),
            LocalDate.of(2026, 6, 23),
            LocalDateTime.of(2026, 6, 23, 9, 14),
            Duration.ofMinutes(90),
            Set.of(Status.PAID, Status.IN_TRANSIT),
            List.of(0.1, 0.1 + 0.2, 2e23, -1e-100),
            List.of(part, leaf),
            part,
            Map.of(Status.PAID, 2),
            List.of("a", true));

    things.create(thing);

    assertThat(things.get(thing.id()).orElseThrow()).usingRecursiveComparison().isEqualTo(thing);
    assertThat(things.patch(things.keyOf(thing), Patch.of("part", leaf)).part()).isEqualTo(leaf);
  }

  @Test
  void whatIsAbsentIsNullOrEmpty() {
    Thing thing = things.create(new Bare(null));

    assertThat(thing).hasAllNullFieldsOrPropertiesExcept("id", "ok", "states");
    assertThat(thing.states()).isEmpty();
  }

  @Test
  void oneMessageNamesEveryWrongComponent() {
    enum Few {
      PAID
    }
    record Inner(Thread thread, Map<Integer, String> byNumber) {}
    record Wrong(
        String idd,
        int n,
        String ok,
        Few status,
        LocalDateTime at,
        List<Status> states,
        List<String> scores,
        Inner part,
        LocalDate day) {}

    Throwable refusal =
        catchThrowableOfType(IllegalArgumentException.class, () -> things.as(Wrong.class));

    assertThat(refusal.getMessage().lines().map(line -> line.strip().split(":")[0]))
        .containsExactly(
            "Wrong does not fit things",
            "idd",
            "n",
            "ok",
            "status",
            "at",
            "states",
            "scores[]",
            "part.thread",
            "part.byNumber");
    assertThat(refusal).hasMessageContaining("Few has no constant for inTransit");
    assertThatThrownBy(() -> things.create(new Inner(null, null)))
        .hasMessageContainingAll("thread", "byNumber");
  }

  @ParameterizedTest
  @CsvSource({
    "java.lang.Integer, 2147483647, 2147483648",
    "java.lang.Long, -9223372036854775808, 0.5",
    "java.lang.Short, 1E+3, 40000",
    "java.lang.Byte, -128, 128",
    "java.math.BigInteger, 1E+30, 1.1",
    "java.lang.Double, 0.1, 9007199254740993",
    "java.lang.Double, 1E+23, 0.12345678901234567890123",
    "java.lang.Float, 19.99, 16777217",
    "java.lang.Float, 1E+38, 1E+39",
    "java.lang.Float, 0, 1E-100"
  })
  void aNumberIsNeverRounded(Class<?> type, BigDecimal fits, BigDecimal doesNot) {
    Decoders.Decoder decoder = new Decoders().of(type, DocumentType.ANY, "n");

    assertThat(decoder.decode(fits)).isInstanceOf(type);
    assertThatThrownBy(() -> decoder.decode(doesNot)).isInstanceOf(Misfit.class);
  }

  @Test
  void anotherWritersItemIsRefusedWithEveryReason() {
    AttributeValue late = AttributeValue.fromM(Map.of("made", AttributeValue.fromS("late")));
    Map<String, AttributeValue> stored =
        Map.of(
            "id", AttributeValue.fromS("1-1-1-1-1"),
            "status", AttributeValue.fromS("lost"),
            "parts", AttributeValue.fromL(List.of(late)));

    assertThatThrownBy(() -> things.read(stored))
        .isInstanceOf(UnreadableItem.class)
        .hasMessage(
            """
            The item '1-1-1-1-1' of things does not fit its record:
              Thing.id: UUID cannot hold '1-1-1-1-1'
              Thing.ok: boolean cannot hold an absent value
              Thing.status: Status cannot hold 'lost'
              Thing.parts[0].made: OffsetDateTime cannot hold 'late'""");
  }

  @Test
  void aRecordsOwnCheckIsTheCause() {
    record Strict(Long n) {
      Strict {
        Objects.requireNonNull(n);
      }
    }

    assertThatThrownBy(() -> things.as(Strict.class).read(Map.of("id", AttributeValue.fromS("a"))))
        .isInstanceOf(UnreadableItem.class)
        .hasCauseInstanceOf(NullPointerException.class);
  }

  @Test
  void whatCannotBeStoredIsRefused() {
    Key key = things.keyOf(things.create(new Bare(null)));
    List<Object> loop = new ArrayList<>();
    loop.add(loop);

    for (Patch patch :
        List.of(
            Patch.of("n", Double.NaN),
            Patch.of("extra", loop),
            Patch.of("status", Status.SHIPPED))) {
      assertThatThrownBy(() -> things.patch(key, patch)).isInstanceOf(Refusal.class);
    }
  }

  @Test
  void aKeyInAnotherWritersSpellingIsReadByValueAndFoundAgainAsText() {
    record Typed(int n, Instant at) {}
    record Spelt(String n, String at) {}
    Field number = Field.number("n").keyOnly();
    DeployedTable table =
        Shop.create(
            Table.keyedBy(
                    "logs",
                    DerivedKey.of("PK", "N#{n}", number),
                    Field.time("at", TimeForm.ISO_TEXT))
                .build());
    Map<String, AttributeValue> theirs =
        Map.of(
            "PK",
            AttributeValue.fromS("N#007"),
            "at",
            AttributeValue.fromS("2026-06-01T00:00:00Z"));
    CLIENT.putItem(put -> put.tableName(table.name()).item(theirs));
    Items<Spelt> spelt = Items.of(CLIENT, table, Spelt.class);
    Spelt ours = spelt.create(new Typed(70, Shop.START));

    assertThat(spelt.as(Typed.class).read(theirs)).contains(new Typed(7, Shop.START));
    for (Spelt item : List.of(ours, spelt.read(theirs).orElseThrow())) {
      assertThat(spelt.get(spelt.keyOf(item))).contains(item);
    }
  }
}
