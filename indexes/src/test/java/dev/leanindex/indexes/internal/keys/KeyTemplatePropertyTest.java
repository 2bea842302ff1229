package dev.leanindex.indexes.internal.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.TimeForm;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class KeyTemplatePropertyTest {

  private static final Field TEXT = Field.keyText("text");
  private static final Field OTHER = Field.keyText("other");
  private static final Field COUNT = Field.number("count");
  private static final Field LEVEL =
      Field.choice("level", "k", "b", "j", "d", "e", "f", "g", "h", "i", "c", "a", "z");
  private static final Field DAY = Field.date("day");
  private static final Field ISO = Field.time("iso", TimeForm.ISO_TEXT);
  private static final Field LOCAL = Field.time("local", TimeForm.LOCAL_TEXT);
  private static final Field MILLIS = Field.time("millis", TimeForm.EPOCH_MILLIS);
  private static final Field SECONDS = Field.time("seconds", TimeForm.EPOCH_SECONDS);
  private static final List<Field> FIELDS =
      List.of(TEXT, OTHER, COUNT, LEVEL, DAY, ISO, LOCAL, MILLIS, SECONDS);
  private static final List<String> FIXED =
      List.of(
          "{count:8}",
          "{level:rank}",
          "{level:-rank}",
          "{day}",
          "{iso}",
          "{local}",
          "{millis}",
          "{seconds}");

  /** Text is refused exactly if its separator would first be found within it. */
  @Property(seed = "10", tries = 2_000)
  void aTemplateParsesWhatItRenders(
      @ForAll("items") Map<String, AttributeValue> item,
      @ForAll("separators") String separator,
      @ForAll("parts") String middle) {
    KeyTemplate template =
        KeyTemplate.parse("T{{{text}" + separator + middle + separator + "{other}", FIELDS);
    String text = (String) TEXT.read(item);

    KeyTemplate.Rendering rendering = template.render(item);

    if ((text + separator).indexOf(separator) < text.length()) {
      assertThat(((KeyTemplate.Unusable) rendering).field()).isEqualTo(TEXT);
      return;
    }
    List<AttributeValue> parts = template.parts(rendering.orRefuse());
    for (int i = 0; i < 3; i++) {
      Placeholder placeholder = template.placeholders().get(i);
      assertThat(placeholder.read(parts.get(i))).isEqualTo(placeholder.field().read(item));
    }
  }

  @Property(seed = "11", tries = 2_000)
  void fixedWidthPartsSortAsTheirValuesDo(
      @ForAll("items") Map<String, AttributeValue> one,
      @ForAll("items") Map<String, AttributeValue> other,
      @ForAll("fixedParts") String part) {
    KeyTemplate template = KeyTemplate.parse("K#" + part + "{text}", FIELDS);
    StoredField field = template.fields().get(0);
    int byValue = compare(field, field.read(one), field.read(other));

    int byKey =
        Attributes.compare(template.render(one).orRefuse(), template.render(other).orRefuse());

    if (byValue != 0) {
      assertThat(Integer.signum(byKey))
          .isEqualTo(Integer.signum(part.contains("-") ? -byValue : byValue));
    }
  }

  @Test
  void aPaddedNumberIsWholeAndFits() {
    KeyTemplate template = KeyTemplate.parse("{count:3}", FIELDS);

    assertThat(template.render(Map.of("count", AttributeValue.fromN("70"))).orRefuse().s())
        .isEqualTo("070");
    for (String number : List.of("-1", "1.5", "1000")) {
      assertThat(template.render(Map.of("count", AttributeValue.fromN(number))))
          .isInstanceOf(KeyTemplate.Unusable.class);
    }
  }

  @Test
  void anAbsentOrUnknownChoiceHasTheRankOfItsDefault() {
    Field priority = Field.choice("priority", "low", "normal", "high").byDefault("high");
    KeyTemplate template = KeyTemplate.parse("{priority:rank}/{priority:-rank}", List.of(priority));

    assertThat(template.render(Map.of()).orRefuse().s()).isEqualTo("2/0");
    assertThat(template.render(Map.of("priority", AttributeValue.fromS("odd"))).orRefuse().s())
        .isEqualTo("2/0");
    assertThat(template.render(Map.of("priority", AttributeValue.fromS("LOW"))).orRefuse().s())
        .isEqualTo("0/2");
  }

  @Test
  void theFirstFieldThatIsPresentGivesTheValueInTheFormOfTheFirst() {
    KeyTemplate template = KeyTemplate.parse("{millis|iso}", FIELDS);
    AttributeValue iso = AttributeValue.fromS("1970-01-01T00:00:07Z");

    assertThat(template.render(Map.of("iso", iso)).orRefuse().n()).isEqualTo("7000");
    assertThat(
            template.render(Map.of("iso", iso, "millis", AttributeValue.fromN("5"))).orRefuse().n())
        .isEqualTo("5");
  }

  @SuppressWarnings("unchecked")
  private static int compare(StoredField field, Object left, Object right) {
    return field.equals(LEVEL)
        ? LEVEL.choices().indexOf(left) - LEVEL.choices().indexOf(right)
        : ((Comparable<Object>) left).compareTo(right);
  }

  @Provide
  Arbitrary<String> separators() {
    return Arbitraries.of("#", "##", ":", "-", "T", "#a#");
  }

  @Provide
  Arbitrary<String> fixedParts() {
    return Arbitraries.of(FIXED);
  }

  @Provide
  Arbitrary<String> parts() {
    return Arbitraries.oneOf(fixedParts(), Arbitraries.of("{count}", "{level}"));
  }

  @Provide
  Arbitrary<Map<String, AttributeValue>> items() {
    Arbitrary<String> texts =
        Arbitraries.strings().withChars("ab#:-T0é{").ofMinLength(1).ofMaxLength(4);
    return Combinators.combine(
            texts,
            texts,
            Arbitraries.integers().between(0, 99_999_999),
            Arbitraries.of(LEVEL.choices()),
            Arbitraries.longs().between(0, 9_999_999_999_999L).map(Instant::ofEpochMilli))
        .as(
            (text, other, count, level, time) -> {
              Map<String, AttributeValue> item = new HashMap<>();
              List.of(ISO, LOCAL, MILLIS, SECONDS)
                  .forEach(field -> item.put(field.name(), field.store(time)));
              item.put("text", TEXT.store(text));
              item.put("other", OTHER.store(other));
              item.put("count", COUNT.store(count));
              item.put("level", LEVEL.store(level));
              item.put("day", DAY.store(LocalDate.ofInstant(time, ZoneOffset.UTC)));
              return item;
            });
  }
}
