package dev.leanindex.indexes.read;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.KeyTuple;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.placement.KeyFit;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Period;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.read.SortBounds.Limit;
import dev.leanindex.indexes.schema.IndexKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * What a selection wants of a sort key: the values of its first attributes, if it has several, and
 * a range of the next. DynamoDB is asked for the keys between two edges, which hold all that is
 * wanted and as little else as can be; each key is then read and tested.
 */
final class SortRange {

  /** A limit on a stored attribute. */
  record Edge(AttributeValue key, boolean open) {}

  private final List<IndexKey> keys;
  private final List<Object> given;
  private final List<AttributeValue> settled = new ArrayList<>();

  /** That of the attribute with the range. */
  private final @Nullable KeyTemplate template;

  /** The given values that are in that attribute. */
  private final List<Object> leading;

  private final @Nullable Limit lower;
  private final @Nullable Limit upper;
  private final String prefix;
  private final Map<String, AttributeValue> separated;
  private final Map<Integer, Window> windows;
  private final String beginning;
  private final @Nullable Edge low;
  private final @Nullable Edge high;

  /** The bounds, if they want only part of a period that the key is cut to. */
  private final @Nullable Window finer;

  SortRange(SortBounds wanted) {
    keys = wanted.list.sort().keys();
    given = wanted.leading;
    List<Object> rest = given;
    for (IndexKey key : keys.subList(0, wanted.settledKeys())) {
      int places = key.template().placeholders().size();
      settled.add(new SortEdges(key.template(), rest.subList(0, places), null, null, "").whole());
      rest = rest.subList(places, rest.size());
    }
    template = keys.isEmpty() ? null : keys.get(settled.size()).template();
    leading = rest;
    lower = wanted.lower;
    upper = wanted.upper;
    prefix = wanted.prefix;
    separated = wanted.separated;
    windows = wanted.windows;
    SortEdges edges =
        template == null ? null : new SortEdges(template, leading, lower, upper, prefix);
    beginning = edges == null ? "" : edges.beginning();
    low = edges == null ? null : edges.low();
    high = edges == null ? null : edges.high();
    Window window = windows.get(given.size());
    Period cut = window == null ? null : bounded().format().cut();
    finer = window != null && cut != null && window.splits(cut) ? window : null;
  }

  /** What one Query reads of it, in the order of a walk. */
  Span span(boolean down) {
    return new Span(settled, down ? high : low, down ? low : high, down, Span.ANY_TIME);
  }

  /** What it allows the time that the key begins with. */
  Window firstWindow() {
    return windows.getOrDefault(0, Window.ALWAYS);
  }

  /** The fields that must be read from each item, because the key has too little of them. */
  List<StoredField> finerThanKey() {
    return finer == null ? List.of() : bounded().fields();
  }

  /** Whether a key lies between the edges. */
  boolean covers(AttributeValue sort) {
    List<AttributeValue> values = KeyTuple.split(sort);
    for (int i = 0; i < settled.size(); i++) {
      if (!Attributes.same(settled.get(i), values.get(i))) {
        return false;
      }
    }
    return (low == null || inside(Attributes.compare(ranged(sort), low.key), low.open))
        && (high == null || inside(Attributes.compare(high.key, ranged(sort)), high.open));
  }

  /** Whether the key is of the templates and means a value that is wanted. */
  boolean matches(AttributeValue sort) {
    for (int i = settled.size() + 1; i < keys.size(); i++) {
      KeyTemplate later = keys.get(i).template();
      if (!later.isLone() && KeyFit.parts(later, sort.l().get(i), Map.of()) == null) {
        return false;
      }
    }
    if (template == null || (isUnbounded() && template.isLone())) {
      return true;
    }
    List<AttributeValue> parts = KeyFit.parts(template, ranged(sort), separated);
    return parts != null && (isUnbounded() || matches(ranged(sort), parts));
  }

  /** Whether an unpacked item is within bounds that are {@link #finerThanKey}. */
  boolean admits(Map<String, AttributeValue> item) {
    Object time = finer == null ? null : bounded().value(item);
    return finer == null || (time != null && finer.contains(time));
  }

  /**
   * A key such as {@code C##17} reads as that of {@code C} until its item shows where it is cut.
   */
  boolean matchesItem(AttributeValue sort, Map<String, AttributeValue> item) {
    if (template == null || isUnbounded()) {
      return true;
    }
    Map<String, AttributeValue> known = new HashMap<>();
    for (Placeholder placeholder : template.placeholders()) {
      placeholder
          .fields()
          .forEach(field -> known.compute(field.slot(), (slot, none) -> field.storedIn(item)));
    }
    List<AttributeValue> parts = KeyFit.parts(template, ranged(sort), known);
    return parts == null || matches(ranged(sort), parts);
  }

  private boolean isUnbounded() {
    return lower == null && upper == null && prefix.isEmpty();
  }

  private AttributeValue ranged(AttributeValue sort) {
    return sort.hasL() ? sort.l().get(settled.size()) : sort;
  }

  private boolean matches(AttributeValue key, List<AttributeValue> parts) {
    int place = leading.size();
    for (int i = 0; i < place; i++) {
      if (compare(i, parts.get(i), leading.get(i)) != 0) {
        return false;
      }
    }
    AttributeValue part = parts.get(place);
    return (lower == null || inside(compare(place, part, lower.value()), lower.open()))
        && (upper == null || inside(-compare(place, part, upper.value()), upper.open()))
        && Attributes.text(key).startsWith(beginning)
        && (bounded().fixedWidth() > 0
            || bounded().spellText(Attributes.text(part)).startsWith(prefix));
  }

  private int compare(int place, AttributeValue part, Object value) {
    Placeholder placeholder = Objects.requireNonNull(template).placeholders().get(place);
    return placeholder.compare(Objects.requireNonNull(placeholder.read(part)), value);
  }

  private Placeholder bounded() {
    return Objects.requireNonNull(template).placeholders().get(leading.size());
  }

  private static boolean inside(int order, boolean open) {
    return open ? order > 0 : order >= 0;
  }

  /** With inclusive bounds alone it is what stored cursors of format 1 are bound to. */
  List<String> identity() {
    List<String> identity = new ArrayList<>();
    String open = "";
    for (Limit limit : Arrays.asList(lower, upper)) {
      identity.add(limit == null ? "" : bounded().exactText(limit.value()));
      open += limit != null && limit.open() ? "(" : "[";
    }
    if (open.contains("(") || !prefix.isEmpty() || !given.isEmpty()) {
      Collections.addAll(identity, open, prefix);
      given.forEach(value -> identity.add(value.toString()));
    }
    return identity;
  }
}
