package dev.leanindex.indexes.read;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.keys.Format;
import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.lists.Bound;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Period;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Validates what a caller wants of a sort key: first its leading fields, then the bounds on the
 * next.
 */
final class SortBounds {

  /** A limit on the value of a field. */
  record Limit(Object value, boolean open) {}

  final Index list;
  final List<Object> leading = new ArrayList<>();

  /** The given texts that hold their separator. Another writer's key may have them. */
  final Map<String, AttributeValue> separated = new HashMap<>();

  /** What each time or date may be, by its place in the key. */
  final Map<Integer, Window> windows = new HashMap<>();

  /** In the order of the keys, which a reversed value turns round. */
  @Nullable Limit lower;

  @Nullable Limit upper;
  String prefix = "";
  private final BiFunction<StoredField, Object, Object> inputs;
  private final Set<Bound> named = EnumSet.noneOf(Bound.class);

  SortBounds(Index list, BiFunction<StoredField, Object, Object> inputs) {
    this.list = list;
    this.inputs = inputs;
  }

  /** For values that need no conversion. */
  SortBounds(Index list) {
    this(list, (field, input) -> input);
  }

  SortBounds given(String parameter, Object input) {
    leading.add(value(parameter, input, Bound.AT));
    return this;
  }

  SortBounds bound(Bound bound, Object input) {
    String parameter = bound.toString();
    Placeholder placeholder = next(parameter);
    named.add(bound);
    if (bound == Bound.PREFIX) {
      prefix = prefix(placeholder, (String) input);
      return this;
    }
    if (bound != Bound.AT && !placeholder.sortsByValue(template().isLone())) {
      throw Refusal.invalid(
          (placeholder.format() == Format.URL
                  ? "%s cannot bound %s, whose key is percent-encoded and so in another order. Use at or prefix."
                  : "%s cannot bound %s, whose key is text in which 10 comes before 9. Use at or prefix, or declare a width, as in {%2$s:8}.")
              .formatted(parameter, placeholder.field()));
    }
    Object value = value(parameter, inputs.apply(placeholder.field(), input), bound);
    Limit limit = new Limit(value, bound == Bound.AFTER || bound == Bound.BEFORE);
    boolean low =
        (bound == Bound.FROM || bound == Bound.AFTER) != (placeholder.format() == Format.REVERSE);
    lower = bound == Bound.AT || low ? limit : lower;
    upper = bound == Bound.AT || !low ? limit : upper;
    return this;
  }

  SortRange build() {
    if (named.containsAll(Set.of(Bound.FROM, Bound.AFTER))
        || named.containsAll(Set.of(Bound.TO, Bound.BEFORE))) {
      throw Refusal.invalid("Give from or after, and to or before, but not both of a pair.");
    }
    if (lower != null && upper != null && next("from").compare(lower.value, upper.value) > 0) {
      throw Refusal.invalid(
          "%s must not be after %s, whatever the order."
              .formatted(
                  named.contains(Bound.AFTER) ? Bound.AFTER : Bound.FROM,
                  named.contains(Bound.BEFORE) ? Bound.BEFORE : Bound.TO));
    }
    Window window = windows.get(leading.size());
    if (window != null && next("from").format().cut() != null) {
      // The key can only tell the periods that the bounds touch.
      StoredField field = next("from").field();
      lower =
          window.hasFirst()
              ? new Limit(Period.valueOf(field, Times.clamp(window.first())), false)
              : null;
      upper =
          window.hasLast()
              ? new Limit(Period.valueOf(field, Times.clamp(window.last())), false)
              : null;
    }
    // As a bound, a time is also found in the spellings of other writers.
    if (named.isEmpty() && !leading.isEmpty()) {
      lower = new Limit(leading.remove(leading.size() - 1), false);
      upper = lower;
    }
    return new SortRange(this);
  }

  /** How many of the key's attributes the leading fields settle. The next has the bounds. */
  int settledKeys() {
    List<IndexKey> keys = list.sort().keys();
    int key = 0;
    for (int places = 0; key < keys.size() - 1; key++) {
      places += keys.get(key).template().placeholders().size();
      if (places > leading.size()) {
        break;
      }
    }
    return key;
  }

  /** How many leading fields those take. */
  int settledPlaces() {
    return list.sort().keys().stream()
        .limit(settledKeys())
        .mapToInt(key -> key.template().placeholders().size())
        .sum();
  }

  private KeyTemplate template() {
    return list.sort().keys().get(settledKeys()).template();
  }

  /** The text that follows the next field. */
  private String separator() {
    return template().literals().get(leading.size() - settledPlaces() + 1);
  }

  private Placeholder next(String parameter) {
    List<Placeholder> placeholders = list.sort().placeholders();
    if (leading.size() == placeholders.size()) {
      throw Refusal.invalid(
          parameter + " has nothing to apply to: " + list + " has no further sort field.");
    }
    return placeholders.get(leading.size());
  }

  private Object value(String parameter, Object input, Bound bound) {
    boolean exact = bound == Bound.AT;
    Placeholder placeholder = next(parameter);
    StoredField field = placeholder.field();
    Period cut = placeholder.format().cut();
    Object value = placeholder.sought(parameter, input);
    if (!(value instanceof Boolean)) {
      field.lookup(parameter, cut == null ? input : value, Attributes.SORT_KEY_BYTES);
    }
    boolean spelt = !template().isLone() && (exact || !(value instanceof Instant));
    if (spelt && placeholder.spell(value) == null) {
      throw Refusal.invalid(parameter + " must be " + placeholder.expectation() + ".");
    }
    if (exact
        && value instanceof String text
        && !separator().isEmpty()
        && placeholder.spellText(text).contains(separator())) {
      separated.put(field.slot(), AttributeValue.fromS(text));
    }
    if (value instanceof Instant || value instanceof LocalDate) {
      Window given =
          Window.of(
              placeholder, value, exact || (cut != null && cut.parse(input.toString()) != null));
      windows.put(
          leading.size(),
          windows.getOrDefault(leading.size(), Window.ALWAYS).bounded(bound, given));
    }
    return value;
  }

  private String prefix(Placeholder placeholder, String text) {
    if (template().storedType() != AttributeValue.Type.S) {
      throw Refusal.invalid("prefix needs a sort key that is text. Use from and to.");
    }
    if (!placeholder.mayBeginWith(text, separator())) {
      throw Refusal.invalid(
          "prefix applies to %s, which never begins so. Use from and to, or give %s by its name."
              .formatted(placeholder, placeholder.field()));
    }
    return placeholder.spellText(
        Field.text("prefix").lookup("prefix", text, Attributes.SORT_KEY_BYTES).s());
  }
}
