package dev.leanindex.indexes.internal.placement;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.indexes.internal.keys.Format;
import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.NumberType;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.TextType;
import dev.leanindex.indexes.internal.values.Times;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The ways in which applications spell an item's value in one part of a key. */
final class Spellings {

  /** A shorter text that begins another is more likely an earlier value than a cut. */
  private static final int SHORTEST_CUT = 20;

  private static final int SHORTEST_REVERSED = 4;

  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+|%\\p{XDigit}?$");
  private static final Pattern PADDING = Pattern.compile("^0+(?=.)|(?<![0-9])0+(?=[0-9])");
  private static final Pattern WORDS = Pattern.compile("[\\p{L}_-]+");
  private static final Pattern SYMBOLS = Pattern.compile("\\p{S}");
  private static final Pattern NOISE = Pattern.compile("[\\p{Punct}\\p{P}\\p{Z}\\p{M}\\p{C}]+");
  private static final Pattern NO_DIGITS = Pattern.compile("[^0-9]+");

  private final Placeholder placeholder;

  /** The template's constants, joined. */
  private final String constants;

  private final boolean isKnown;
  private final @Nullable Object value;

  /** The field's attribute; null if it is absent. */
  private final @Nullable AttributeValue stored;

  /** What the template puts here, also where that is too wide to be read back. */
  private final String ours;

  Spellings(
      KeyTemplate template,
      Placeholder placeholder,
      Map<String, AttributeValue> item,
      Predicate<StoredField> known) {
    constants = String.join("", template.literals());
    this.placeholder = placeholder;
    isKnown = KeyTemplate.isKnown(placeholder, item, known);
    value = placeholder.value(item);
    StoredField source = placeholder.source(item);
    stored = source == null ? null : source.storedIn(item);
    String spelt = value == null ? null : placeholder.spell(value);
    ours = spelt != null ? spelt : stored == null ? "" : Attributes.text(stored);
  }

  KeyFit fit(String part) {
    if (!isKnown) {
      boolean wide =
          placeholder.format() == Format.PADDED && isDigits(part) && Attributes.isNumber(part);
      return wide || placeholder.unspellLoosely(part) != null ? KeyFit.EXACT : KeyFit.FOREIGN;
    }
    if (value != null && part.equals(ours)) {
      return KeyFit.EXACT;
    }
    if (isSeveral(part) || (placeholder.isShard() && !isDigits(part))) {
      return KeyFit.FOREIGN;
    }
    if (value == null && stored == null) {
      return KeyFit.OUTDATED;
    }
    String plain = decoded(part).strip();
    KeyFit fit = byType(part, plain);
    boolean isWhole =
        !(placeholder.field().type() instanceof TextType)
            && (placeholder.field().choices().isEmpty()
                ? placeholder.unspellLoosely(plain) != null
                : placeholder.field().type().accept(plain) != null);
    if (fit == KeyFit.RESPELT || isWhole || !hasMoreThanOurs(plain)) {
      return fit;
    }
    // Joined words may also be one earlier value, as not_done is of done.
    return WORDS.matcher(plain).matches() ? KeyFit.OBSCURE : KeyFit.FOREIGN;
  }

  /**
   * Whether it has a separator that the value has not. Ids such as {@code auth0|17} and {@code
   * USER#17} have one too, so a field that is gone may have had any that the template lacks.
   */
  private boolean isSeveral(String part) {
    boolean hashes = constants.contains("#") || stored != null || !isText();
    return (hashes && count(part, '#') > count(ours, '#'))
        || (constants.contains("|") && count(part, '|') > count(ours, '|'));
  }

  /** Of a part that fits exactly, and so is a wide number if it has no reading. */
  AttributeValue unspell(String part) {
    return Objects.requireNonNullElse(placeholder.unspellLoosely(part), AttributeValue.fromN(part));
  }

  boolean isText() {
    return placeholder.isText();
  }

  private KeyFit byType(String part, String plain) {
    StoredField field = placeholder.field();
    if (placeholder.isRank()) {
      return !isDigits(plain) || !isDigits(ours) ? KeyFit.OBSCURE : ofNumber(plain);
    }
    if (isText()) {
      boolean same =
          isAlike(part, ours)
              || isAlike(plain, decoded(ours))
              || isAlike(plain, ours)
              || isAlike(plain, SYMBOLS.matcher(ours).replaceAll(""))
              || isCut(part, plain);
      return same ? KeyFit.RESPELT : ours.isEmpty() ? KeyFit.OBSCURE : KeyFit.OUTDATED;
    }
    if (value == null) {
      return KeyFit.OBSCURE;
    }
    // Few digits may mirror each other by chance.
    if (plain.length() >= SHORTEST_REVERSED
        && isDigits(plain)
        && Format.reversed(plain).equals(ours)) {
      return KeyFit.RESPELT;
    }
    return switch (field.kind()) {
      case NUMBER -> ofNumber(plain);
      case TIME, DATE -> ofTime(plain.toUpperCase(Locale.ROOT));
      case FLAG ->
          plain.equalsIgnoreCase(ours)
              ? KeyFit.RESPELT
              : plain.matches("(?i)true|false") ? KeyFit.OUTDATED : KeyFit.OBSCURE;
      default -> KeyFit.OUTDATED;
    };
  }

  private KeyFit ofNumber(String part) {
    BigDecimal theirs = NumberType.parse(part);
    BigDecimal number = NumberType.parse(ours);
    if (theirs == null || number == null) {
      return isAlike(part, ours) ? KeyFit.RESPELT : unread(part);
    }
    return theirs.compareTo(number) == 0 ? KeyFit.RESPELT : KeyFit.OUTDATED;
  }

  /**
   * Forms of one time begin with the same digits. Only one that the field can read, and in the
   * field's unit, shows that it is another time: any other may be in a zone of its own.
   */
  private KeyFit ofTime(String part) {
    String iso = value instanceof Instant time ? Times.format(time) : ours;
    if (beginAlike(part, iso) || beginAlike(part, ours)) {
      return KeyFit.RESPELT;
    }
    AttributeValue readable = placeholder.unspellLoosely(part);
    Object theirs = readable == null ? null : placeholder.read(readable);
    if (theirs == null || (isDigits(part) && part.length() != ours.length())) {
      return unread(part);
    }
    boolean same =
        theirs instanceof Instant time
            && value instanceof Instant own
            && ((part.contains(".") || isDigits(part))
                ? time.equals(own)
                : time.getEpochSecond() == own.getEpochSecond());
    return same ? KeyFit.RESPELT : KeyFit.OUTDATED;
  }

  /** With no digit it is no form of a number or a time, but a slip such as {@code undefined}. */
  private static KeyFit unread(String part) {
    return digits(part).isEmpty() ? KeyFit.OUTDATED : KeyFit.OBSCURE;
  }

  /** A part such as {@code o17-SUMMER} for {@code o17} may be the only home of the rest. */
  private boolean hasMoreThanOurs(String part) {
    String within = "(?iu)(?<!\\P{Punct})" + Pattern.quote(ours) + "(?!\\P{Punct})";
    return !ours.isEmpty() && Pattern.compile(within).matcher(part).find();
  }

  private boolean isCut(String part, String plain) {
    return part.length() >= SHORTEST_CUT && letters(ours).startsWith(letters(plain));
  }

  private static boolean isAlike(String one, String other) {
    return !other.isEmpty()
        && (letters(one).equals(letters(other))
            || letters(unpadded(one)).equals(letters(unpadded(other))));
  }

  /** An offset follows the time, and so is no part of how it begins. */
  private static boolean beginAlike(String part, String time) {
    String one = digits(part.replaceFirst("(?<=:\\d\\d|\\.\\d{1,9})[+-]00:?00$", ""));
    String other = digits(time);
    return one.length() >= "2026".length() && (one.startsWith(other) || other.startsWith(one));
  }

  /** Without letter case, accents, punctuation and spacing. */
  private static String letters(String text) {
    String folded = text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    return NOISE.matcher(Normalizer.normalize(folded, Normalizer.Form.NFKD)).replaceAll("");
  }

  private static String unpadded(String text) {
    return PADDING.matcher(text).replaceAll("");
  }

  /** A stray percent sign stands for itself, but for one at the end, which a cut has left. */
  private static String decoded(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run ->
                run.group().length() < "%20".length()
                    ? ""
                    : Matcher.quoteReplacement(
                        URLDecoder.decode(run.group(), UTF_8).replace("\uFFFD", "")));
  }

  private static String digits(String text) {
    return NO_DIGITS.matcher(text).replaceAll("");
  }

  private static boolean isDigits(String text) {
    return !text.isEmpty() && digits(text).equals(text);
  }

  /** After a space, as in {@code Store #12}, a mark is no separator. */
  private static long count(String text, char mark) {
    return text.replace(" " + mark, "").chars().filter(one -> one == mark).count();
  }
}
