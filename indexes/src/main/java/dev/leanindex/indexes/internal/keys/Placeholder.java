package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import dev.leanindex.indexes.internal.values.TimeType;
import dev.leanindex.indexes.internal.values.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One {@code {field}} of a key template: how a value is spelt there, and read back.
 *
 * @param fields the first of them that is present gives the value
 * @param width the digits of a padded number
 */
public record Placeholder(List<StoredField> fields, Format format, int width) {

  /** What follows the colon. */
  public enum Format {
    PLAIN,
    PADDED,
    RANK,
    REVERSE_RANK
  }

  private static final int MAX_DIGITS = 38;

  /** From the text between the braces. */
  static Placeholder parse(String text, List<? extends StoredField> declared) {
    String[] parts = text.split(":", 2);
    List<StoredField> fields = new ArrayList<>();
    for (String name : parts[0].split("\\|", -1)) {
      fields.add(Names.find("field", name.strip(), declared, StoredField::name));
    }
    StoredField field = fields.get(0);
    for (StoredField other : fields) {
      require(
          other.type().kind() == field.kind()
              || (other.type() instanceof TextType && field.type() instanceof TextType),
          "{%s} joins fields of different types. Give them one type.",
          text);
      require(
          other.choices().equals(field.choices()),
          "{%s} joins different choices. Give them one list.",
          text);
    }
    String format = parts.length == 1 ? "" : parts[1].strip();
    if (format.isEmpty()) {
      return new Placeholder(List.copyOf(fields), Format.PLAIN, 0);
    }
    if (format.equals("rank") || format.equals("-rank")) {
      require(field.kind() == FieldKind.CHOICE, "{%s} needs a choice. Leave the rank out.", text);
      Format rank = format.equals("rank") ? Format.RANK : Format.REVERSE_RANK;
      int digits = Integer.toString(field.choices().size() - 1).length();
      return new Placeholder(List.copyOf(fields), rank, digits);
    }
    require(
        format.matches("0?[1-9][0-9]?") && Integer.parseInt(format) <= MAX_DIGITS,
        "{%s} has an unknown format. After the colon, write rank, -rank or a width of 1 to 38.",
        text);
    require(field.kind() == FieldKind.NUMBER, "{%s} needs a number. Leave the width out.", text);
    return new Placeholder(List.copyOf(fields), Format.PADDED, Integer.parseInt(format));
  }

  private static void require(boolean condition, String complaint, String text) {
    if (!condition) {
      throw new IllegalArgumentException(complaint.formatted(text));
    }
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

  /** Whether the order of its keys is that of its values. It is not for digits of any length. */
  public boolean sortsByValue(boolean lone) {
    return field().kind() != FieldKind.NUMBER
        || format == Format.PADDED
        || (lone && field().storedType() == AttributeValue.Type.N);
  }

  /**
   * Whether the spelling of some value begins so, given the text that follows it in the key. One of
   * a fixed width may be run past. The digits of an epoch time are none that a caller could mean.
   */
  public boolean mayBeginWith(String prefix, String next) {
    if (format != Format.PLAIN) {
      return isDigits(prefix.substring(0, Math.min(width, prefix.length())));
    }
    return switch (field().kind()) {
      case NUMBER -> prefix.matches("[-+]?[0-9]*\\.?[0-9]*");
      case TIME, DATE ->
          field().storedType() == AttributeValue.Type.S
              && "0000-00-00"
                  .regionMatches(
                      0,
                      prefix.replaceAll("[0-9]", "0"),
                      0,
                      Math.min(Times.DATE_LENGTH, prefix.length()));
      case FLAG -> "true".startsWith(prefix) || "false".startsWith(prefix);
      default ->
          (next.isEmpty() || !prefix.contains(next))
              && (field().kind() != FieldKind.CHOICE
                  || field().isPartial()
                  || field().choices().stream()
                      .anyMatch(word -> word.regionMatches(true, 0, prefix, 0, prefix.length())));
    };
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
    if (value instanceof Boolean) {
      return value.toString();
    }
    AttributeValue stored = field().type().store(value);
    boolean digits = format == Format.PADDED || (value instanceof Instant && stored.n() != null);
    return digits ? pad(Attributes.text(stored)) : Attributes.text(stored);
  }

  private @Nullable String pad(String number) {
    int zeros = fixedWidth() - number.length();
    return zeros >= 0 && isDigits(number) ? "0".repeat(zeros) + number : null;
  }

  /** The text as an attribute that the field can read, still in its own spelling; or null. */
  public @Nullable AttributeValue unspell(String text) {
    if (text.isEmpty() || (format != Format.PLAIN && !(text.length() == width && isDigits(text)))) {
      return null;
    }
    if (isRank()) {
      List<String> choices = field().choices();
      int place = Integer.parseInt(text);
      int rank = format == Format.RANK ? place : choices.size() - 1 - place;
      return place < choices.size() ? AttributeValue.fromS(choices.get(rank)) : null;
    }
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

  /** The order of two values. For a rank it is that of the keys. */
  public int compare(Object left, Object right) {
    if (!isRank()) {
      return field().type().compare(left, right);
    }
    int order = field().choices().indexOf(left) - field().choices().indexOf(right);
    return format == Format.RANK ? order : -order;
  }

  /** Completes the sentence "x must be ..." for a value that has no spelling here. */
  public String expectation() {
    if (isRank()) {
      return field().type().expectation();
    }
    return format == Format.PADDED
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
    String suffix =
        switch (format) {
          case PLAIN -> "";
          case PADDED -> ":" + width;
          case RANK -> ":rank";
          case REVERSE_RANK -> ":-rank";
        };
    return "{" + String.join("|", fields.stream().map(StoredField::name).toList()) + suffix + "}";
  }
}
