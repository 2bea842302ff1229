package dev.leanindex.indexes.internal.values;

import dev.leanindex.indexes.Refusal;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A field as items store it: where it is, and how its value is validated, stored and read. Keys and
 * rules are made of these, and the public Field adds the words that declare one.
 */
public abstract class StoredField {

  /** The default that stands for the time of the write. */
  protected static final Object NOW = new Object();

  /** Half a surrogate pair, which the name of no attribute can hold. */
  protected static final String SLOT = "\uD800";

  private final String name;
  private final FieldType type;
  private final String slot;

  protected StoredField(String name, FieldType type, String slot) {
    this.name = name;
    this.type = type;
    this.slot = slot;
  }

  /** The name under which DynamoDB stores it. */
  public abstract String attribute();

  /** Whether it has an attribute of its own. */
  public abstract boolean isStored();

  public boolean isRequired() {
    return false;
  }

  public boolean isPartial() {
    return false;
  }

  public boolean isHidden() {
    return false;
  }

  public Optional<Object> defaultValue() {
    return Optional.empty();
  }

  /** The declared field that has its value: itself, unless it is a member of a map. */
  public StoredField whole() {
    return this;
  }

  public FieldType type() {
    return type;
  }

  /** Where an unpacked item has the value that came from a key. */
  public String slot() {
    return slot;
  }

  public String name() {
    return name;
  }

  public FieldKind kind() {
    return type.kind();
  }

  public AttributeValue.Type storedType() {
    return type.storedType();
  }

  /** The words that a choice allows; none for any other kind. */
  public List<String> choices() {
    return type.choices();
  }

  /** The stored form of the default, for an item written at that time. */
  public Optional<AttributeValue> defaultAt(Instant now) {
    return defaultValue().map(value -> type.store(value.equals(NOW) ? now : value));
  }

  /** The default as a read would show it, unless there is none or it is the time of the write. */
  public Optional<Object> constantDefault() {
    return defaultValue()
        .filter(value -> !value.equals(NOW))
        .map(value -> type.read(type.store(value)));
  }

  /** The input that text from a URL or a spreadsheet stands for. It is not yet validated. */
  public Object fromText(String text) {
    return type.fromText(text);
  }

  /** An input that its type is likely to take: the first or the second of two that differ. */
  public Object example(int which) {
    return example(type, which);
  }

  private static Object example(FieldType type, int which) {
    return switch (type.kind()) {
      case CHOICE -> type.choices().get((which - 1) % type.choices().size());
      case FLAG -> which == 1;
      case NUMBER -> BigDecimal.valueOf(which);
      case TIME -> "2026-06-2" + which + "T09:14:00Z";
      case DATE -> "2026-06-2" + which;
      case BINARY -> which + "A==";
      case LIST, SET -> List.of(example(((CollectionType) type).element(), which));
      case MAP -> Map.of("example", which);
      default -> Integer.toString(which);
    };
  }

  /** Validates a caller's input and gives its stored form. */
  public AttributeValue store(Object input) {
    AttributeValue stored = type.store(accept(input));
    if (isRequired() && Attributes.isAbsent(stored)) {
      throw Refusal.invalid(name + " is required and must not be blank.");
    }
    return stored;
  }

  /**
   * The stored form of a value to look for, given in the named parameter. An id may be any text
   * that DynamoDB takes as a key, since other writers are not held to the pattern.
   */
  public AttributeValue lookup(String parameter, Object input, int maxBytes) {
    AttributeValue stored = type.bound(sought(parameter, input));
    if (!Attributes.isKey(stored, storedType(), maxBytes)) {
      throw Refusal.invalid(parameter + " must be 1 to " + maxBytes + " bytes long.");
    }
    return stored;
  }

  /** The value to look for, as {@link #lookup} takes it. */
  public Object sought(String parameter, Object input) {
    boolean id = kind() == FieldKind.ID || kind() == FieldKind.SORTABLE_ID;
    // A time in a key may be shown as another writer spelt it.
    Object time =
        kind() == FieldKind.TIME && input instanceof String text ? Times.parseStored(text) : null;
    FieldType allowed = id ? TextType.LONG : kind() == FieldKind.NUMBER ? NumberType.NUMBER : type;
    return time != null ? time : accept(allowed, parameter, input);
  }

  /**
   * This field's value in an item, or null if it is missing or of no use. Where fields live in
   * keys, unpack the item first.
   */
  public @Nullable Object read(Map<String, AttributeValue> item) {
    AttributeValue stored = storedIn(item);
    return stored == null ? null : type.read(stored);
  }

  /** What an unpacked item has for this field. What came from a key wins over the attribute. */
  public @Nullable AttributeValue storedIn(Map<String, AttributeValue> item) {
    AttributeValue fromKey = item.get(slot);
    return fromKey != null || !isStored() ? fromKey : item.get(attribute());
  }

  /** Where an unpacked item takes a new value of this field. */
  public String place() {
    return isStored() ? attribute() : slot;
  }

  /** Whether a name in an unpacked item is no attribute, but holds a part of a key. */
  public static boolean isSlot(String place) {
    return place.codePointAt(0) == SLOT.charAt(0);
  }

  /** Of a version: what a change of that item sets. None, or no number, counts as 0. */
  public AttributeValue versionAfter(Map<String, AttributeValue> item) {
    return store(read(item) instanceof BigDecimal last ? last.add(BigDecimal.ONE) : BigDecimal.ONE);
  }

  protected Object accept(Object input) {
    return accept(type, name, input);
  }

  private static Object accept(FieldType type, String parameter, Object input) {
    if (!Inputs.isUnicode(input)) {
      throw Refusal.invalid(parameter + " must be valid Unicode, without lone surrogates.");
    }
    Object value = type.accept(input);
    if (value == null) {
      throw Refusal.invalid(parameter + " must be " + type.expectation() + ".");
    }
    return value;
  }

  @Override
  public String toString() {
    return name;
  }
}
