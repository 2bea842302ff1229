package dev.leanindex.init.internal;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.TimeForm;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One way to put a value into a key. The product spells it, so a guess means what a draft says.
 *
 * @param format what follows the colon, or empty
 * @param placeholder null for the text as it is stored
 * @param lowered whether the entity's keyCase lowers it
 */
record Spelling(String format, @Nullable Placeholder placeholder, boolean lowered) {
  static final Spelling AS_STORED = new Spelling("", null, false);

  private static final List<Spelling> TEXT = of(Field.text("v"), "lower", "upper", "url");
  private static final List<Spelling> DATE = of(Field.date("v"), "month", "year");
  private static final List<Spelling> LOCAL = ofTime(TimeForm.LOCAL_TEXT);
  private static final List<Spelling> MILLIS = ofTime(TimeForm.EPOCH_MILLIS);
  private static final List<Spelling> SECONDS = ofTime(TimeForm.EPOCH_SECONDS);
  private static final List<Spelling> ISO =
      of(Field.time("v", TimeForm.ISO_TEXT), "", "hour", "day", "month", "year", "reverse");

  private static List<Spelling> ofTime(TimeForm form) {
    return of(Field.time("v", form), "hour", "day", "month", "year", "reverse");
  }

  private static List<Spelling> of(Field field, String... formats) {
    return Stream.of(formats)
        .map(
            format -> {
              String text = "{v" + (format.isEmpty() ? "" : ":" + format) + "}";
              KeyTemplate template = KeyTemplate.parse(text, List.of(field));
              return new Spelling(format, template.placeholders().get(0), false);
            })
        .toList();
  }

  /** Those that suit a value like this one, whatever the key. */
  static List<Spelling> suiting(AttributeValue value) {
    if (value.n() != null) {
      return FieldTypes.epochForm(List.of(value.n()))
          .map(form -> form.endsWith("Seconds") ? SECONDS : MILLIS)
          .orElse(List.of());
    }
    if (value.s() == null) {
      return List.of();
    }
    Stream<Spelling> times =
        Stream.of(ISO, LOCAL, DATE)
            .filter(all -> KeyText.startsWithTime(value.s()) && all.get(0).read(value) != null)
            .flatMap(List::stream);
    return Stream.concat(times, TEXT.stream()).toList();
  }

  /** A whole number of so many digits, as it is and reversed. */
  static List<Spelling> padded(AttributeValue.Type type, int width) {
    Field number = type == AttributeValue.Type.N ? Field.number("v") : Field.numberAsText("v");
    return of(number, Integer.toString(width), width + ":reverse");
  }

  static Spelling ranked(List<String> words) {
    return of(Field.choice("v", words.toArray(String[]::new)), "rank").get(0);
  }

  Spelling inLowerCase() {
    return new Spelling(format, placeholder, true);
  }

  /** Whether its field must be declared as one of this kind. */
  boolean needs(FieldKind kind) {
    return placeholder != null && placeholder.field().kind() == kind;
  }

  boolean cutsTime() {
    return format.matches("hour|day|month|year");
  }

  List<String> choices() {
    return placeholder == null ? List.of() : placeholder.field().choices();
  }

  @Nullable Object read(AttributeValue value) {
    return placeholder == null ? null : placeholder.field().type().read(value);
  }

  /** The row's time, if it has one that this spelling reads. */
  Optional<Instant> time(Column column, int row) {
    return column.present().get(row) && read(column.value(row)) instanceof Instant time
        ? Optional.of(time)
        : Optional.empty();
  }

  /** The row's part of the key, were its time so much later. */
  Optional<String> shifted(Column column, int row, Duration shift) {
    return time(column, row)
        .map(time -> Objects.requireNonNull(placeholder).spell(time.plus(shift)));
  }

  /** The row's part of the key, or empty if it has none. */
  String spell(Column column, int row) {
    String text = column.text(row);
    if (placeholder != null && !text.isEmpty()) {
      Object value = read(column.value(row));
      text = value == null ? "" : Objects.requireNonNullElse(placeholder.spell(value), "");
    }
    return lowered ? Words.lower(text) : text;
  }
}
