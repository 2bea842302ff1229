package dev.leanindex.indexes.internal.values;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What a field may hold, and how it is stored. */
public sealed interface FieldType
    permits TextType,
        ChoiceType,
        FlagType,
        NumberType,
        TimeType,
        DateType,
        BinaryType,
        CollectionType,
        DocumentType {

  int UNLIMITED = Integer.MAX_VALUE;

  static String atMost(int max, String unit) {
    return String.format(Locale.ROOT, " at most %,d %s", max, unit);
  }

  FieldKind kind();

  /** Completes the sentence "x must be ...". */
  String expectation();

  /** The value that a caller's input stands for, or null if this type does not allow it. */
  @Nullable Object accept(Object input);

  /** The input that a piece of text stands for, where everything arrives as text. */
  default Object fromText(String text) {
    return text;
  }

  AttributeValue store(Object value);

  /** Like {@link #store}, but never rounded, so that it can bound a range. */
  default AttributeValue bound(Object value) {
    return store(value);
  }

  /** The value of an attribute that anyone may have written, or null if it has no meaning here. */
  @Nullable Object read(AttributeValue stored);

  AttributeValue.Type storedType();

  /** Every value that it stores, if they are few; otherwise none. */
  default List<AttributeValue> domain() {
    return List.of();
  }

  /** This type with a limit on its length, or on a number. */
  default FieldType atMost(int max) {
    throw new IllegalArgumentException(
        "Only text, numbers, binary, lists and sets have a max. Remove it.");
  }

  default int max() {
    return UNLIMITED;
  }

  /** The highest number, or the most characters of text, bytes of binary, or elements. */
  default OptionalInt limit() {
    return max() == UNLIMITED ? OptionalInt.empty() : OptionalInt.of(max());
  }

  /** The words that a choice allows; none for any other kind. */
  default List<String> choices() {
    return List.of();
  }

  /** The type of each element of a list or a set. */
  default Optional<FieldType> elements() {
    return this instanceof CollectionType many ? Optional.of(many.element()) : Optional.empty();
  }

  /** That of the values themselves, within any lists and sets. */
  default FieldType innermost() {
    return elements().map(FieldType::innermost).orElse(this);
  }

  /** The order of two values that can be keys. */
  default int compare(Object left, Object right) {
    return Attributes.compare(bound(left), bound(right));
  }

  /** The order in which a rule sees two values, if they have one. */
  default Optional<Integer> order(Object left, Object right) {
    return Optional.of(compare(left, right));
  }
}
