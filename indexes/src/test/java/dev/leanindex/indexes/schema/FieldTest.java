package dev.leanindex.indexes.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.indexes.internal.items.ItemValues;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class FieldTest {

  @Test
  void javasOwnTypesAreAccepted() {
    UUID id = UUID.randomUUID();
    OffsetDateTime time = OffsetDateTime.parse("2026-06-23T10:14:00+01:00");

    assertThat(Field.choice("unit", "days", "hours").store(TimeUnit.DAYS).s()).isEqualTo("days");
    assertThat(Field.keyText("unit").store(TimeUnit.DAYS).s()).isEqualTo("DAYS");
    assertThat(Field.id("id").store(id).s()).isEqualTo(id.toString());
    assertThat(Field.time("at", TimeForm.ISO_TEXT).store(time).s())
        .isEqualTo("2026-06-23T09:14:00.000Z");
    assertThat(Field.time("at", TimeForm.LOCAL_TEXT).store(time.toLocalDateTime()).s())
        .isEqualTo("2026-06-23T10:14:00");
    assertThat(Field.date("on").store(time.toLocalDate()).s()).isEqualTo("2026-06-23");
    assertThat(Field.binary("raw").store(new byte[] {7}).b().asByteArray()).containsExactly(7);
    assertThat(Field.id("ids").set().store(Set.of(id)).ss()).containsExactly(id.toString());
    assertThat(Table.keyedBy("things", Field.id("id")).build().key(Map.of("id", id)))
        .hasToString(id.toString());
  }

  @Test
  void aLimitHoldsForWhatIsWrittenAndNotForABoundOnANumber() {
    Field stars = Field.number("stars").atMost(5);

    assertThat(stars.store(5).n()).isEqualTo("5");
    assertThatThrownBy(() -> stars.store(5.5)).hasMessageContaining("up to 5");
    assertThat(stars.lookup("to", 6, 1024).n()).isEqualTo("6");
    assertThatThrownBy(() -> Field.keyText("tags").set().atMost(1).store(List.of("a", "b")))
        .hasMessageContaining("at most 1 elements");
    assertThatThrownBy(() -> Field.binary("raw").atMost(1).store(new byte[2]))
        .hasMessageContaining("at most 1 bytes");
  }

  @Test
  void theVersionOfAnItemFollowsWhatItsNestedValuesMean() {
    Table table = Table.keyedBy("things", Field.id("id")).fields(Field.any("value")).build();
    Function<AttributeValue, String> version =
        value ->
            ItemValues.of(table, Map.of("id", AttributeValue.fromS("a"), "value", value)).version();
    List<Object> different =
        List.of(
            "1",
            1,
            true,
            "true",
            List.of(1),
            List.of("1"),
            List.of("a", "b"),
            List.of("b", "a"),
            List.of("a, b"),
            Map.of("a", "b"),
            List.of(),
            Map.of());

    assertThat(different)
        .map(value -> version.apply(table.field("value").store(value)))
        .doesNotHaveDuplicates();
    assertThat(version.apply(AttributeValue.fromNs(List.of("10", "9.0"))))
        .isEqualTo(version.apply(AttributeValue.fromNs(List.of("9", "10"))));
  }
}
