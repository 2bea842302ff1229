package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A declared field: its type, limits and stored form. Its values are Strings, Booleans, BigDecimals
 * or Instants. Fields are immutable and compared by identity, so declare each as a constant.
 */
@API(status = STABLE)
public final class Field implements IndexKey {

  /** The sort of value that a field holds. */
  public enum Kind {
    ID,
    KEY_TEXT,
    TEXT,
    LONG_TEXT,
    CHOICE,
    FLAG,
    NUMBER,
    TIME
  }

  private final String name;
  private final FieldType type;
  private final Traits traits;

  private Field(String name, FieldType type, Traits traits) {
    this.name = name;
    this.type = type;
    this.traits = traits;
  }

  private static Field of(String name, FieldType type) {
    return new Field(name, type, new Traits(name));
  }

  /** An id that is safe in a URL. As part of the table's key, one is made when none is given. */
  public static Field id(String name) {
    return of(name, TextType.ID);
  }

  /** Non-blank text of up to 256 bytes, compared exactly. */
  public static Field keyText(String name) {
    return of(name, TextType.KEY);
  }

  /** Key text without {@code #}, so that it can be the source of a sharded bucket. */
  public static Field bucketText(String name) {
    return of(name, TextType.BUCKET);
  }

  public static Field text(String name, int maxCharacters) {
    return of(name, TextType.upTo(maxCharacters));
  }

  /** Text that only the size of an item limits. */
  public static Field text(String name) {
    return of(name, TextType.LONG);
  }

  public static Field choice(String name, String... choices) {
    return of(name, new ChoiceType(List.of(choices)));
  }

  public static Field flag(String name) {
    return of(name, new FlagType());
  }

  public static Field number(String name) {
    return of(name, new NumberType());
  }

  public static Field time(String name, TimeForm form) {
    return of(name, new TimeType(form));
  }

  public Field storedAs(String attribute) {
    return with(changed -> changed.attribute = attribute);
  }

  public Field required() {
    return with(changed -> changed.required = true);
  }

  public Field byDefault(Object input) {
    Object value = accept(input);
    return with(changed -> changed.defaultAt = now -> value);
  }

  public Field nowByDefault() {
    return timeWith(changed -> changed.defaultAt = now -> now);
  }

  /** Once it has a value, it cannot be changed. */
  public Field fixed() {
    return with(changed -> changed.fixed = true);
  }

  /** A time that every write sets, and no caller. */
  public Field touchedByEveryWrite() {
    return timeWith(changed -> changed.touched = true);
  }

  /** A time that a write sets when it takes the item out of the rule, and removes on its return. */
  public Field stampedOnLeaving(Rule rule) {
    return timeWith(changed -> changed.stampedOnLeaving = rule);
  }

  public String name() {
    return name;
  }

  public Kind kind() {
    return type.kind();
  }

  @Override
  public String attribute() {
    return traits.attribute;
  }

  @Override
  public AttributeValue.Type storedType() {
    return type.storedType();
  }

  @Override
  public Optional<Field> source() {
    return Optional.of(this);
  }

  /** The words that a choice allows; none for any other kind. */
  public List<String> choices() {
    return type instanceof ChoiceType choice ? choice.choices() : List.of();
  }

  public boolean isRequired() {
    return traits.required;
  }

  public boolean isFixed() {
    return traits.fixed;
  }

  public boolean isTouched() {
    return traits.touched;
  }

  public Optional<Rule> stampRule() {
    return Optional.ofNullable(traits.stampedOnLeaving);
  }

  /** Whether writes keep this field themselves, so that callers may not set it. */
  public boolean isKept() {
    return traits.touched || traits.stampedOnLeaving != null;
  }

  /** The stored form of the default, for an item written at that time. */
  public Optional<AttributeValue> defaultAt(Instant now) {
    return Optional.ofNullable(traits.defaultAt).map(value -> type.store(value.apply(now)));
  }

  /** The input that text from a URL or a spreadsheet stands for. It is not yet validated. */
  public Object fromText(String text) {
    return type.fromText(text);
  }

  /** Validates a caller's input and gives its stored form. */
  public AttributeValue store(Object input) {
    AttributeValue stored = type.store(accept(input));
    if (traits.required && Attributes.isAbsent(stored)) {
      throw Refusal.invalid(name + " is required and must not be blank.");
    }
    return stored;
  }

  /**
   * The stored form of a value to look for, given in the named parameter. An id may be any text
   * that DynamoDB takes as a key, since other writers are not held to the pattern.
   */
  public AttributeValue lookup(String parameter, Object input, int maxBytes) {
    FieldType allowed = kind() == Kind.ID ? TextType.LONG : type;
    AttributeValue stored = type.bound(accept(allowed, parameter, input));
    if (!Attributes.isKey(stored, storedType(), maxBytes)) {
      throw Refusal.invalid(parameter + " must be 1 to " + maxBytes + " bytes long.");
    }
    return stored;
  }

  /** This field's value in a stored item, or null if it is missing or of no use. */
  public @Nullable Object read(Map<String, AttributeValue> item) {
    AttributeValue stored = item.get(traits.attribute);
    return stored == null ? null : type.read(stored);
  }

  /** The field's value as this library would have stored it, or null if it is of no use. */
  @Nullable AttributeValue canonical(Map<String, AttributeValue> item) {
    Object value = read(item);
    return value == null ? null : type.store(value);
  }

  boolean allowsSeparator() {
    return type.accept(Shards.SEPARATOR) != null
        || choices().stream().anyMatch(choice -> choice.contains(Shards.SEPARATOR));
  }

  private Object accept(Object input) {
    return accept(type, name, input);
  }

  private static Object accept(FieldType type, String parameter, Object input) {
    // Half a surrogate pair would silently be stored as a question mark.
    if (input instanceof String text && !StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw Refusal.invalid(parameter + " must be valid Unicode, without lone surrogates.");
    }
    Object value = type.accept(input);
    if (value == null) {
      throw Refusal.invalid(parameter + " must be " + type.expectation() + ".");
    }
    return value;
  }

  private Field timeWith(Consumer<Traits> change) {
    if (kind() != Kind.TIME) {
      throw new IllegalArgumentException(name + " is not a time.");
    }
    return with(change);
  }

  private Field with(Consumer<Traits> change) {
    Traits changed = new Traits(traits);
    change.accept(changed);
    return new Field(name, type, changed);
  }

  @Override
  public String toString() {
    return name;
  }

  private static final class Traits {
    private String attribute;
    private boolean required;
    private boolean fixed;
    private boolean touched;
    private @Nullable Function<Instant, Object> defaultAt;
    private @Nullable Rule stampedOnLeaving;

    Traits(String attribute) {
      this.attribute = attribute;
    }

    Traits(Traits other) {
      attribute = other.attribute;
      required = other.required;
      fixed = other.fixed;
      touched = other.touched;
      defaultAt = other.defaultAt;
      stampedOnLeaving = other.stampedOnLeaving;
    }
  }
}
