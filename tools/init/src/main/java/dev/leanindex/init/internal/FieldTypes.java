package dev.leanindex.init.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.TextType;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.TimeForm;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Guesses a field's type from its values. */
final class FieldTypes {
  private static final int MOST_CHOICES = 12;
  private static final int KEY_TEXT_BYTES = TextType.KEY.maxBytes();
  private static final Pattern CHOICE = Pattern.compile("\\p{L}[\\p{L}_ -]{0,29}\\d{0,2}");
  private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d{1,15})?");
  private static final Pattern ID = TextType.ID.pattern().orElseThrow();
  private static final Pattern UUID_7 =
      Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-7[\\p{XDigit}-]{21}");
  private static final Field ISO = Field.time("time", TimeForm.ISO_TEXT);
  private static final Field LOCAL = Field.time("time", TimeForm.LOCAL_TEXT);
  private static final Field DATE = Field.date("time");

  /**
   * What the entity does with a field.
   *
   * @param slots its places in keys
   * @param spelt whether some key is made of its text, which must then come out as it is stored
   * @param ownId whether it is the id of the entity itself
   * @param tested whether a rule tests its words
   * @param narrow whether a time in a key is one in any spelling
   * @param plain whether only the loosest types will do
   */
  record Use(
      List<Template.Slot> slots,
      boolean spelt,
      boolean ownId,
      boolean tested,
      boolean narrow,
      boolean plain) {

    /** A spelling for which the field must be of this kind. */
    Optional<Spelling> needing(FieldKind kind) {
      return slots.stream().map(Template.Slot::spelling).filter(one -> one.needs(kind)).findFirst();
    }
  }

  private FieldTypes() {}

  /** The members {@code type}, {@code form}, {@code of} and {@code partial}. */
  static Map<String, Object> of(Column column, Use use) {
    boolean mixed = column.values().anyMatch(value -> value.type() != column.type());
    if (mixed && use.slots.isEmpty() && !use.tested) {
      return type("any");
    }
    return switch (column.type()) {
      case S -> ofText(column, use);
      case N ->
          epochForm(column.texts())
              .filter(
                  form ->
                      use.needing(FieldKind.TIME).isPresent()
                          || (Vocabulary.namesTime(column.title()) && !use.plain && !use.tested))
              .filter(form -> use.needing(FieldKind.NUMBER).isEmpty())
              .map(form -> type("time", "form", form))
              .orElse(type("number"));
      case B -> type("binary");
      case BOOL -> type("flag");
      case M -> type("map");
      case L -> ofList(column);
      case SS -> type("set");
      case NS -> type("set", "of", "number");
      case BS -> type("set", "of", "binary");
      default -> type("any");
    };
  }

  static Map<String, Object> type(String type) {
    return new LinkedHashMap<>(Map.of("type", type));
  }

  static Map<String, Object> type(String type, String member, Object value) {
    Map<String, Object> members = type(type);
    members.put(member, value);
    return members;
  }

  private static Map<String, Object> ofList(Column column) {
    List<AttributeValue.Type> types =
        column
            .values()
            .flatMap(list -> list.l().stream())
            .map(AttributeValue::type)
            .distinct()
            .toList();
    return switch (types.size() == 1 ? types.get(0) : AttributeValue.Type.NUL) {
      case S -> type("list", "of", "text");
      case N -> type("list", "of", "number");
      case M -> type("list", "of", "map");
      default -> type("list");
    };
  }

  private static Map<String, Object> ofText(Column column, Use use) {
    List<String> texts = column.texts();
    boolean inKey = !use.slots.isEmpty();
    Optional<Spelling> ranked = use.needing(FieldKind.CHOICE);
    List<String> choices =
        ranked.map(Spelling::choices).orElseGet(() -> choices(column, use.tested));
    boolean respells = use.spelt && ranked.isEmpty() && !choices.containsAll(texts);
    if (texts.isEmpty() || use.plain) {
      return type(inKey && !use.plain ? "keyText" : "text");
    }
    // Tickers and tenants are in capitals too, and a key must take those that the sample lacks.
    boolean open =
        inKey && ranked.isEmpty() && !use.tested && !Vocabulary.namesChoice(column.title());
    if (!choices.isEmpty() && !respells && !open) {
      Map<String, Object> members = type("choice", "of", choices);
      members.put("partial", true);
      return members;
    }
    // A time in lower case is one only as text.
    List<String> times = use.slots.stream().anyMatch(FieldTypes::changesText) ? List.of("") : texts;
    if (use.slots.stream().anyMatch(FieldTypes::respellsTime) || holdsTimes(times, ISO, use)) {
      return type("time");
    }
    if (holdsTimes(times, LOCAL, use)) {
      return type("time", "form", "local");
    }
    if (holdsTimes(times, DATE, use)) {
      return type("date");
    }
    if (use.needing(FieldKind.TIME).isPresent()) {
      return type("time");
    }
    if (use.needing(FieldKind.NUMBER).isPresent()
        || (!inKey
            && !Vocabulary.namesIdentity(column.title())
            && texts.stream().allMatch(DECIMAL.asMatchPredicate()))) {
      return type("number", "form", "text");
    }
    if (use.ownId && texts.stream().allMatch(ID.asMatchPredicate())) {
      return type(texts.stream().allMatch(UUID_7.asMatchPredicate()) ? "sortableId" : "id");
    }
    boolean fits = texts.stream().allMatch(text -> text.getBytes(UTF_8).length <= KEY_TEXT_BYTES);
    return type(inKey && fits && !column.hasBlanks() ? "keyText" : "text");
  }

  private static boolean changesText(Template.Slot slot) {
    return slot.spelling().needs(FieldKind.TEXT);
  }

  private static boolean respellsTime(Template.Slot slot) {
    return slot.spelling().needs(FieldKind.TIME) && slot.spelling().format().isEmpty();
  }

  /**
   * In a key, a time must also be spelt as the product spells it. A stored key may have a few that
   * are not, which an audit then reports.
   */
  private static boolean holdsTimes(List<String> texts, Field form, Use use) {
    int misspelt = 0;
    for (String text : texts) {
      Object time = read(form, text);
      if (time == null) {
        return false;
      }
      misspelt += text.equals(form.store(time).s()) ? 0 : 1;
    }
    return misspelt == 0
        || use.slots.isEmpty()
        || use.narrow
        || (!use.spelt && Counts.veryFew(misspelt, texts.size()));
  }

  /** Whether it is text that no form of a time stores so, as with microseconds. */
  static boolean isMisspeltTime(Column column) {
    Use spelt = new Use(Template.of(column).slots(), true, false, false, false, false);
    return column.type() == AttributeValue.Type.S
        && Stream.of(ISO, LOCAL, DATE).noneMatch(form -> holdsTimes(column.texts(), form, spelt));
  }

  static boolean holdsTimes(Column column) {
    List<String> texts = column.texts();
    return texts.stream().allMatch(KeyText::startsWithTime) || epochForm(texts).isPresent();
  }

  private static @Nullable Object read(Field form, String text) {
    return KeyText.startsWithTime(text)
        ? form.read(Map.of(form.attribute(), AttributeValue.fromS(text)))
        : null;
  }

  /** The form in which all the numbers are times from 2001 to 2096. */
  static Optional<String> epochForm(List<String> numbers) {
    return Stream.of("epochSeconds", "epochMillis")
        .filter(
            form -> {
              Pattern time =
                  Pattern.compile(form.endsWith("Seconds") ? "[1-3]\\d{9}" : "[1-3]\\d{12}");
              return !numbers.isEmpty() && numbers.stream().allMatch(time.asMatchPredicate());
            })
        .findFirst();
  }

  /**
   * Its words, if it is a choice. A few values that repeat are not enough, since people's names do
   * that too: the attribute's name must say so, or the words be constants in capitals.
   *
   * @param tested whether it is enough that they tell which items are in an index
   */
  static List<String> choices(Column column, boolean tested) {
    if (column.type() != AttributeValue.Type.S
        || Vocabulary.namesIdentity(column.title())
        || column.isSecret()) {
      return List.of();
    }
    List<String> texts = column.texts();
    Set<String> words = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    words.addAll(Counts.of(texts.stream()).keySet());
    if (words.size() > MOST_CHOICES || !words.stream().allMatch(CHOICE.asMatchPredicate())) {
      return List.of();
    }
    boolean capitals = words.stream().allMatch(word -> word.matches("[A-Z_]{3,}"));
    boolean plain = words.stream().allMatch(word -> word.matches("[a-z_-]+|[A-Z_]+"));
    boolean isChoice;
    if (Vocabulary.namesChoice(column.title())) {
      isChoice = tested || (words.size() > 1 && texts.size() >= 2 * words.size());
    } else {
      isChoice =
          words.size() > 1
              && (tested
                  ? plain && texts.size() >= 3 * words.size()
                  : capitals && column.isStored() && texts.size() >= 10 * words.size());
    }
    return isChoice ? List.copyOf(words) : List.of();
  }
}
