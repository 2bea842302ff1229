package dev.leanindex.indexes.read;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.placement.KeyFit;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What a selection wants of a sort key. DynamoDB is asked for the keys between two edges, which
 * hold all that is wanted and as little else as can be; each key is then read and tested.
 */
final class SortRange {

  /** A limit on the value of a field. */
  record Bound(Object value, boolean open) {}

  /** A limit on the stored key. */
  record Edge(AttributeValue key, boolean open) {}

  private final @Nullable KeyTemplate template;
  private final List<Object> leading;
  private final @Nullable Bound lower;
  private final @Nullable Bound upper;
  private final String prefix;
  private final Map<String, AttributeValue> separated;
  private final String beginning;
  private final @Nullable Edge low;
  private final @Nullable Edge high;

  private SortRange(Builder wanted) {
    template = wanted.template;
    leading = wanted.leading;
    lower = wanted.lower;
    upper = wanted.upper;
    prefix = wanted.prefix;
    separated = wanted.separated;
    SortEdges edges =
        template == null ? null : new SortEdges(template, leading, lower, upper, prefix);
    beginning = edges == null ? "" : edges.beginning();
    low = edges == null ? null : edges.low();
    high = edges == null ? null : edges.high();
  }

  /** The edge at which a walk begins. */
  @Nullable Edge start(boolean descending) {
    return descending ? high : low;
  }

  @Nullable Edge end(boolean descending) {
    return descending ? low : high;
  }

  /** Whether a key lies between the edges. */
  boolean covers(AttributeValue sort) {
    return (low == null || inside(Attributes.compare(sort, low.key), low.open))
        && (high == null || inside(Attributes.compare(high.key, sort), high.open));
  }

  /** Whether the key is of the template and means a value that is wanted. */
  boolean matches(AttributeValue sort) {
    boolean unbounded = lower == null && upper == null && prefix.isEmpty();
    if (template == null || (unbounded && template.isLone())) {
      return true;
    }
    List<AttributeValue> parts = KeyFit.parts(template, sort, separated);
    return parts != null && (unbounded || matches(sort, parts));
  }

  /**
   * A key such as {@code C##17} reads as that of {@code C} until its item shows where it is cut.
   */
  boolean matchesItem(AttributeValue sort, Map<String, AttributeValue> item) {
    if (template == null || (lower == null && upper == null && prefix.isEmpty())) {
      return true;
    }
    Map<String, AttributeValue> known = new HashMap<>();
    for (StoredField field : template.fields()) {
      known.compute(field.place(), (place, none) -> field.storedIn(item));
    }
    List<AttributeValue> parts = KeyFit.parts(template, sort, known);
    return parts == null || matches(sort, parts);
  }

  private boolean matches(AttributeValue sort, List<AttributeValue> parts) {
    int place = leading.size();
    for (int i = 0; i < place; i++) {
      if (compare(i, parts.get(i), leading.get(i)) != 0) {
        return false;
      }
    }
    AttributeValue part = parts.get(place);
    return (lower == null || inside(compare(place, part, lower.value), lower.open))
        && (upper == null || inside(-compare(place, part, upper.value), upper.open))
        && Attributes.text(sort).startsWith(beginning)
        && (placeholder(place).fixedWidth() > 0 || Attributes.text(part).startsWith(prefix));
  }

  private int compare(int place, AttributeValue part, Object value) {
    Placeholder placeholder = placeholder(place);
    return placeholder.compare(Objects.requireNonNull(placeholder.read(part)), value);
  }

  private Placeholder placeholder(int place) {
    return Objects.requireNonNull(template).placeholders().get(place);
  }

  private static boolean inside(int order, boolean open) {
    return open ? order > 0 : order >= 0;
  }

  /** With inclusive bounds alone it is what stored cursors of format 1 are bound to. */
  List<String> identity() {
    List<String> identity = new ArrayList<>();
    String open = "";
    for (Bound bound : Arrays.asList(lower, upper)) {
      identity.add(bound == null ? "" : placeholder(leading.size()).exactText(bound.value));
      open += bound != null && bound.open ? "(" : "[";
    }
    if (open.contains("(") || !prefix.isEmpty() || !leading.isEmpty()) {
      Collections.addAll(identity, open, prefix);
      leading.forEach(value -> identity.add(value.toString()));
    }
    return identity;
  }

  /** Validates a caller's inputs: first the leading fields, then the bounds. */
  static final class Builder {

    private final Index list;
    private final BiFunction<StoredField, Object, Object> inputs;
    private final @Nullable KeyTemplate template;
    private final List<Object> leading = new ArrayList<>();
    private final Set<String> named = new HashSet<>();

    /** The given texts that hold their separator. Another writer's key may have them. */
    private final Map<String, AttributeValue> separated = new HashMap<>();

    private @Nullable Bound lower;
    private @Nullable Bound upper;
    private String prefix = "";

    Builder(Index list, BiFunction<StoredField, Object, Object> inputs) {
      this.list = list;
      this.inputs = inputs;
      template = list.sortKey().isPresent() ? list.sort().template() : null;
    }

    void given(String parameter, Object input) {
      leading.add(value(parameter, input, true));
    }

    void bound(String parameter, Object input) {
      Placeholder placeholder = next(parameter);
      named.add(parameter);
      if (parameter.equals("prefix")) {
        prefix = prefix(placeholder, (String) input);
        return;
      }
      boolean exact = parameter.equals("at");
      if (!exact && !placeholder.sortsByValue(Objects.requireNonNull(template).isLone())) {
        throw Refusal.invalid(
            "%s cannot bound %s, whose key is text in which 10 comes before 9. Use at or prefix, or declare a width, as in {%2$s:8}."
                .formatted(parameter, placeholder.field()));
      }
      Object value = value(parameter, inputs.apply(placeholder.field(), input), exact);
      Bound bound = new Bound(value, parameter.equals("after") || parameter.equals("before"));
      lower = exact || parameter.equals("from") || parameter.equals("after") ? bound : lower;
      upper = exact || parameter.equals("to") || parameter.equals("before") ? bound : upper;
    }

    SortRange build() {
      if (named.containsAll(Set.of("from", "after")) || named.containsAll(Set.of("to", "before"))) {
        throw Refusal.invalid("Give from or after, and to or before, but not both of a pair.");
      }
      if (lower != null && upper != null && next("from").compare(lower.value, upper.value) > 0) {
        throw Refusal.invalid(
            (lower.open ? "after" : "from")
                + " must not be after "
                + (upper.open ? "before" : "to")
                + ", whatever the order.");
      }
      // As a bound, a time is also found in the spellings of other writers.
      if (named.isEmpty() && !leading.isEmpty()) {
        lower = new Bound(leading.remove(leading.size() - 1), false);
        upper = lower;
      }
      return new SortRange(this);
    }

    private Placeholder next(String parameter) {
      if (template == null || leading.size() == template.placeholders().size()) {
        throw Refusal.invalid(
            parameter + " has nothing to apply to: " + list + " has no further sort field.");
      }
      return template.placeholders().get(leading.size());
    }

    private Object value(String parameter, Object input, boolean exact) {
      Placeholder placeholder = next(parameter);
      StoredField field = placeholder.field();
      Object value = field.sought(parameter, input);
      if (!(value instanceof Boolean)) {
        field.lookup(parameter, input, Attributes.SORT_KEY_BYTES);
      }
      boolean spelt =
          !Objects.requireNonNull(template).isLone() && (exact || !(value instanceof Instant));
      if (spelt && placeholder.spell(value) == null) {
        throw Refusal.invalid(parameter + " must be " + placeholder.expectation() + ".");
      }
      String next = Objects.requireNonNull(template).literals().get(leading.size() + 1);
      if (exact && value instanceof String text && !next.isEmpty() && text.contains(next)) {
        separated.put(field.place(), AttributeValue.fromS(text));
      }
      return value;
    }

    private String prefix(Placeholder placeholder, String text) {
      if (list.sort().storedType() != AttributeValue.Type.S) {
        throw Refusal.invalid("prefix needs a sort key that is text. Use from and to.");
      }
      String next = list.sort().template().literals().get(leading.size() + 1);
      if (!placeholder.mayBeginWith(text, next)) {
        throw Refusal.invalid(
            "prefix applies to %s, which never begins so. Use from and to, or give %s by its name."
                .formatted(placeholder, placeholder.field()));
      }
      return Field.text("prefix").lookup("prefix", text, Attributes.SORT_KEY_BYTES).s();
    }
  }
}
