package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.internal.values.NumberType;
import dev.leanindex.indexes.internal.values.Period;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import dev.leanindex.indexes.internal.values.TimeType;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Reads what stands between the braces of a placeholder, and says what is wrong with it. */
record PlaceholderParser(String text, List<? extends StoredField> declared) {
  private static final int MAX_DIGITS = 38;
  private static final Pattern WIDTH = Pattern.compile("(0?[1-9][0-9]?)(\\s*:\\s*reverse)?");
  private static final TimeType MILLIS = new TimeType(TimeType.Form.EPOCH_MILLIS);

  Placeholder parse() {
    String[] parts = text.split(":", 2);
    String suffix = parts.length == 1 ? "" : parts[1].strip();
    Matcher padded = WIDTH.matcher(suffix);
    int digits = padded.matches() ? Integer.parseInt(padded.group(1)) : 0;
    Format format =
        digits > 0 && digits <= MAX_DIGITS
            ? (padded.group(2) == null ? Format.PADDED : Format.REVERSE)
            : named(suffix);
    List<StoredField> fields =
        Stream.of(parts[0].split("\\|", -1))
            .map(name -> field(name.strip(), format, digits))
            .toList();
    StoredField field = fields.get(0);
    for (StoredField other : fields) {
      require(
          fields.size() == 1 || !(other instanceof ShardNumber),
          "joins the shard with a field. Write {#shard} alone");
      require(
          other.kind() == field.kind()
              || (other.type() instanceof TextType && field.type() instanceof TextType),
          "joins fields of different types. Give them one type");
      require(
          other.choices().equals(field.choices()), "joins different choices. Give them one list");
    }
    require(
        !(field instanceof ShardNumber) || format == Format.PLAIN || format == Format.PADDED,
        "takes only a width. Write {#shard} or {#shard:2}");
    // A set stands for each of its members.
    FieldType type = field.kind() == FieldKind.SET ? field.type().innermost() : field.type();
    return new Placeholder(fields, format, width(format, type, digits), false);
  }

  private Format named(String word) {
    return Stream.of(Format.values())
        .filter(format -> format.toString().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                mistake(
                    "has an unknown format. After the colon, write lower, upper, url, year, month, day, hour, reverse, rank, -rank, a width of 1 to 38, or a width and :reverse"));
  }

  private StoredField field(String name, Format format, int digits) {
    if (name.equals(ShardNumber.NAME)
        && declared.stream().noneMatch(one -> one.name().equals(name))) {
      return ShardNumber.UNCOUNTED;
    }
    StoredField field =
        declared.stream()
            .filter(one -> name.equals(one.name()) || name.startsWith(one.name() + "."))
            .map(StoredField.class::cast)
            .max(Comparator.comparingInt(one -> one.name().length()))
            .orElseGet(
                () -> Names.find("field", name.split("\\.", -1)[0], declared, StoredField::name));
    if (field.name().equals(name)) {
      return field;
    }
    require(
        field.kind() == FieldKind.MAP || field.kind() == FieldKind.ANY,
        "needs a map, and " + field + " is none. Declare it as a map, or name it alone");
    FieldType type =
        digits > 0
            ? NumberType.NUMBER
            : format == Format.REVERSE
                ? MILLIS
                : format.cut() != null ? new TimeType(TimeType.Form.ISO_TEXT) : TextType.LONG;
    return new MapMember(field, name, type);
  }

  /** Refuses a format that the type does not take. */
  private int width(Format format, FieldType type, int digits) {
    Period cut = format.cut();
    if (digits > 0) {
      require(type.kind() == FieldKind.NUMBER, "needs a number. Leave the width out");
    } else if (format.isOfText()) {
      require(
          type instanceof TextType || type.kind() == FieldKind.CHOICE,
          "needs text or a choice. Leave :" + format + " out");
    } else if (format == Format.RANK || format == Format.REVERSE_RANK) {
      require(type.kind() == FieldKind.CHOICE, "needs a choice. Leave the rank out");
      return Integer.toString(type.choices().size() - 1).length();
    } else if (cut != null) {
      require(
          type.kind() != FieldKind.DATE || cut != Period.HOUR,
          "needs a time, and a date has no hour. Cut it to a day, or declare a time");
      require(
          type.kind() == FieldKind.TIME || type.kind() == FieldKind.DATE,
          "needs a time or a date. Declare the field as one, or leave :" + format + " out");
      return cut.width();
    } else if (format == Format.REVERSE) {
      require(
          type.kind() != FieldKind.NUMBER,
          "needs the number's width. Put it before :reverse, as in {score:6:reverse}");
      require(
          type.kind() == FieldKind.TIME,
          "needs a time, or a number with a width. Leave :reverse out, and use order: desc");
      return (type.storedType() == AttributeValue.Type.N ? (TimeType) type : MILLIS).width();
    }
    return digits;
  }

  private void require(boolean condition, String complaint) {
    if (!condition) {
      throw mistake(complaint);
    }
  }

  private IllegalArgumentException mistake(String complaint) {
    return new IllegalArgumentException("{" + text + "} " + complaint + ".");
  }
}
