package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.Period;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import dev.leanindex.indexes.internal.values.TimeType;
import dev.leanindex.indexes.internal.values.Times;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One {@code {field}} of a key template: how a value is spelt there, and read back.
 *
 * @param fields the first of them that is present gives the value
 * @param width the characters that its format gives every value, or 0
 * @param lowered whether its entity lowers what the format gives
 */
public record Placeholder(List<StoredField> fields, Format format, int width, boolean lowered) {

  /** The same format for another field. */
  public Placeholder of(StoredField field) {
    return new Placeholder(List.of(field), format, width, lowered);
  }

  /** In lower case. One that can have no capitals stays as it is, and so keeps its stored type. */
  Placeholder inLowerCase() {
    boolean words = format == Format.PLAIN && isText();
    if (words || format == Format.UPPER) {
      return new Placeholder(fields, Format.LOWER, 0, false);
    }
    boolean capitals = format == Format.URL || format == Format.HOUR || isTextTime();
    return new Placeholder(fields, format, width, capitals);
  }

  /** The field that gives it its type, and its name as a parameter. */
  public StoredField field() {
    return fields.get(0);
  }

  /** The field that an item has a value in, of use or not. */
  public @Nullable StoredField source(Map<String, AttributeValue> item) {
    for (StoredField field : fields) {
      if (!Attributes.isAbsent(field.storedIn(item))) {
        return field;
      }
    }
    return null;
  }

  /** What the item puts in this place, or null if that is missing or of no use. */
  public @Nullable Object value(Map<String, AttributeValue> item) {
    StoredField source = source(item);
    Object value = source == null ? null : source.read(item);
    boolean unranked = isRank() && (value == null || !field().choices().contains(value));
    return unranked && field().isStored() ? field().defaultValue().orElse(value) : value;
  }

  public boolean isRank() {
    return format == Format.RANK || format == Format.REVERSE_RANK;
  }

  /** Whether both stand for the same time, also where that is a member of a map. */
  public boolean isOfTime(Placeholder other) {
    return !isText() && !other.isText() && names().equals(other.names());
  }

  private List<String> names() {
    return fields.stream().map(StoredField::name).toList();
  }

  public boolean isShard() {
    return field() instanceof ShardNumber;
  }

  /** Whether it spells the words of a text or a choice. */
  public boolean isText() {
    return !isRank() && (field().type() instanceof TextType || field().kind() == FieldKind.CHOICE);
  }

  /** Whether it spells a whole time in ISO form. */
  public boolean isTextTime() {
    return format == Format.PLAIN
        && field().kind() == FieldKind.TIME
        && field().storedType() == AttributeValue.Type.S;
  }

  /** Whether values that differ have one spelling, so that the key cannot give its value back. */
  public boolean losesValue() {
    if (format.cut() != null) {
      return format != Format.DAY || field().kind() != FieldKind.DATE;
    }
    return (format == Format.LOWER || format == Format.UPPER || lowered)
        && (field().type() instanceof TextType || field().isPartial());
  }

  /** Whether its part of a key gives the whole value of one declared field. */
  public boolean holdsField() {
    return fields.size() == 1 && !isShard() && field().whole().equals(field()) && !losesValue();
  }

  /** The characters that every value takes, or 0 if they differ. */
  public int fixedWidth() {
    if (format != Format.PLAIN) {
      return width;
    }
    if (field().type() instanceof TimeType time) {
      return time.width();
    }
    return field().kind() == FieldKind.DATE ? Times.DATE_LENGTH : 0;
  }

  /**
   * Whether the order of its keys follows that of its values. It does not for digits of any length,
   * nor for percent-encoded text.
   */
  public boolean sortsByValue(boolean lone) {
    return field().kind() == FieldKind.NUMBER
        ? width > 0 || (lone && field().storedType() == AttributeValue.Type.N)
        : format != Format.URL;
  }

  /**
   * Whether the spelling of some value begins so, given the text that follows it in the key. One of
   * a fixed width may be run past. The digits of an epoch time are none that a caller could mean.
   */
  public boolean mayBeginWith(String prefix, String next) {
    if (format.cut() != null) {
      return prefix.length() <= width && beginsLikeDate(prefix);
    }
    if (width > 0) {
      return format != Format.REVERSE
          && isDigits(prefix.substring(0, Math.min(width, prefix.length())));
    }
    return switch (field().kind()) {
      case NUMBER -> prefix.matches("[-+]?[0-9]*\\.?[0-9]*");
      case TIME, DATE -> field().storedType() == AttributeValue.Type.S && beginsLikeDate(prefix);
      case FLAG -> "true".startsWith(prefix) || "false".startsWith(prefix);
      default ->
          (next.isEmpty() || !spellText(prefix).contains(next))
              && (field().kind() != FieldKind.CHOICE
                  || field().isPartial()
                  || field().choices().stream()
                      .anyMatch(word -> word.regionMatches(true, 0, prefix, 0, prefix.length())));
    };
  }

  private static boolean beginsLikeDate(String prefix) {
    return "0000-00-00"
        .regionMatches(
            0, prefix.replaceAll("[0-9]", "0"), 0, Math.min(Times.DATE_LENGTH, prefix.length()));
  }

  /** The value that a caller's input stands for. The name of a period stands for its start. */
  public Object sought(String parameter, Object input) {
    Period cut = format.cut();
    Instant start = cut == null ? null : cut.parse(input.toString());
    return start != null ? Period.valueOf(field(), start) : field().sought(parameter, input);
  }

  /** A value as its field would store it, but never rounded. */
  public String exactText(Object value) {
    return Attributes.text(field().type().bound(value));
  }

  /** A value as text, or null if it has no spelling here. */
  public @Nullable String spell(Object value) {
    if (isRank()) {
      List<String> choices = field().choices();
      int rank = choices.indexOf(value);
      int place = format == Format.RANK ? rank : choices.size() - 1 - rank;
      return rank < 0 ? null : pad(Integer.toString(place));
    }
    Period cut = format.cut();
    if (cut != null || value instanceof Boolean) {
      return spellText(cut != null ? cut.spell(value) : value.toString());
    }
    AttributeValue stored = field().type().store(value);
    if (format == Format.REVERSE) {
      String digits =
          pad(
              value instanceof Instant time && stored.n() == null
                  ? Long.toString(time.toEpochMilli())
                  : Attributes.text(stored));
      return digits == null ? null : Format.reversed(digits);
    }
    boolean digits = format == Format.PADDED || (value instanceof Instant && stored.n() != null);
    return digits ? pad(Attributes.text(stored)) : spellText(Attributes.text(stored));
  }

  /** Text, or the start of one, in this placeholder's letter case and encoding. */
  public String spellText(String text) {
    return lowered ? Format.LOWER.spell(format.spell(text)) : format.spell(text);
  }

  private @Nullable String pad(String number) {
    int zeros = fixedWidth() - number.length();
    return zeros >= 0 && isDigits(number) ? "0".repeat(zeros) + number : null;
  }

  /**
   * The text as an attribute that the field can read, still in its own spelling; or null, also if
   * it lacks this placeholder's letter case or encoding.
   */
  public @Nullable AttributeValue unspell(String text) {
    AttributeValue part = unspellLoosely(text);
    boolean transformed = part != null && (lowered || format.isOfText());
    return transformed
            && !spellText(format == Format.URL ? Format.decoded(text) : text).equals(text)
        ? null
        : part;
  }

  /** The same in any letter case or encoding. */
  public @Nullable AttributeValue unspellLoosely(String text) {
    Period cut = format.cut();
    if (cut != null) {
      Instant start = cut.parse(text);
      return start == null ? null : field().type().store(Period.valueOf(field(), start));
    }
    if (text.isEmpty() || (width > 0 && !(text.length() == width && isDigits(text)))) {
      return null;
    }
    if (isRank()) {
      List<String> choices = field().choices();
      int place = Integer.parseInt(text);
      int rank = format == Format.RANK ? place : choices.size() - 1 - place;
      return place < choices.size() ? AttributeValue.fromS(choices.get(rank)) : null;
    }
    if (format == Format.REVERSE) {
      String digits = Format.reversed(text);
      return field().kind() == FieldKind.TIME && field().storedType() == AttributeValue.Type.S
          ? field().type().store(Instant.ofEpochMilli(Long.parseLong(digits)))
          : readable(digits);
    }
    if (format.isOfText()) {
      // A choice has its own letter case back.
      Object value = read(AttributeValue.fromS(format == Format.URL ? Format.decoded(text) : text));
      return value == null ? null : field().type().store(value);
    }
    return readable(lowered ? Format.UPPER.spell(text) : text);
  }

  private @Nullable AttributeValue readable(String text) {
    AttributeValue stored =
        switch (field().storedType()) {
          case BOOL ->
              text.equals("true") || text.equals("false")
                  ? AttributeValue.fromBool(Boolean.valueOf(text))
                  : null;
          case N -> Attributes.isNumber(text) ? AttributeValue.fromN(text) : null;
          default -> AttributeValue.fromS(text);
        };
    return stored == null || read(stored) == null ? null : stored;
  }

  /** The value of a part of a key, or null if it is of no use. */
  public @Nullable Object read(AttributeValue part) {
    return field().type().read(part);
  }

  /** The order of two values' keys, which for a rank or a reversed value is not their own. */
  public int compare(Object left, Object right) {
    if (format.isOfText() || format.cut() != null) {
      return Attributes.compare(
          AttributeValue.fromS(spell(left)), AttributeValue.fromS(spell(right)));
    }
    int order =
        isRank()
            ? field().choices().indexOf(left) - field().choices().indexOf(right)
            : field().type().compare(left, right);
    return format == Format.REVERSE_RANK || format == Format.REVERSE ? -order : order;
  }

  /** Whether a part of a key has this value. It may be coarser: whole seconds, or just the day. */
  public boolean agrees(AttributeValue part, Object value) {
    Object theirs = Objects.requireNonNull(read(part));
    return (format.isOfText() || format.cut() != null)
        ? compare(theirs, value) == 0
        : Attributes.same(field().type().store(value), field().type().store(theirs));
  }

  /** Completes the sentence "x must be ..." for a value that has no spelling here. */
  public String expectation() {
    if (isRank()) {
      return field().type().expectation();
    }
    return field().kind() == FieldKind.NUMBER
        ? "a whole number from 0, of at most " + width + " digits"
        : "a time from 1970 to 2286";
  }

  private static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    String digits = field().kind() == FieldKind.NUMBER && width > 0 ? ":" + width : "";
    String suffix =
        digits + (format.toString().isEmpty() ? "" : ":" + format) + (lowered ? ":lower" : "");
    return "{" + String.join("|", names()) + suffix + "}";
  }
}
