package dev.leanindex.indexes.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.indexes.internal.keys.Format;
import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.read.SortBounds.Limit;
import dev.leanindex.indexes.read.SortRange.Edge;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Turns bounds on one field of a sort key into edges on the whole key. */
final class SortEdges {

  private static final int SECOND_LENGTH = "2026-06-23T09:14:00".length();
  private static final Pattern IDLE_ENDING =
      Pattern.compile("(:00)?(\\.000)?Z?$|(?<=\\.[0-9]{1,2})0*Z?$");

  private final KeyTemplate template;
  private final List<Object> leading;
  private final int place;
  private final @Nullable Limit lower;
  private final @Nullable Limit upper;
  private final String prefix;

  /** The key up to the bounded field. */
  private final String head;

  SortEdges(
      KeyTemplate template,
      List<Object> leading,
      @Nullable Limit lower,
      @Nullable Limit upper,
      String prefix) {
    this.template = template;
    this.leading = leading;
    this.place = leading.size();
    this.lower = lower;
    this.upper = upper;
    this.prefix = prefix;
    StringBuilder given = new StringBuilder(template.literals().get(0));
    for (int i = 0; i < place; i++) {
      given.append(template.placeholders().get(i).spell(leading.get(i)));
      given.append(template.literals().get(i + 1));
    }
    head = given.toString();
  }

  /** The key whose every field is given. */
  AttributeValue whole() {
    return template.isLone()
        ? template.placeholders().get(0).field().type().bound(leading.get(0))
        : closed(head).key();
  }

  String beginning() {
    return head + prefix;
  }

  @Nullable Edge low() {
    Edge outer = beginning().isEmpty() ? null : closed(beginning());
    return tighter(outer, lower == null ? null : low(lower), 1);
  }

  @Nullable Edge high() {
    if (template.placeholders().isEmpty()) {
      return closed(head);
    }
    Edge outer = beginning().isEmpty() ? null : past(beginning());
    return tighter(outer, upper == null ? null : high(upper), -1);
  }

  private Edge low(Limit bound) {
    if (template.storedType() != AttributeValue.Type.S) {
      return typed(bound);
    }
    if (bound.value() instanceof Instant time && isWholeTime()) {
      // Other writers leave out what is zero, or go on past the milliseconds.
      String text = spell(inward(time, bound, 1));
      return closed(
          head
              + placeholder()
                  .spellText(
                      placeholder().isTextTime()
                          ? IDLE_ENDING.matcher(text).replaceFirst("")
                          : text));
    }
    String key = head + spell(bound.value());
    if (isExact()) {
      return closed(key + tail());
    }
    if (!goesOn()) {
      return edge(key, bound.open());
    }
    return bound.open() && placeholder().fixedWidth() > 0 ? past(key) : closed(key);
  }

  private Edge high(Limit bound) {
    if (template.storedType() != AttributeValue.Type.S) {
      return typed(bound);
    }
    if (bound.value() instanceof Instant time && isWholeTime()) {
      // 10:00:05Z is the first time of its second, and sorts last.
      String text = spell(inward(time, bound, -1));
      return past(
          head
              + placeholder()
                  .spellText(placeholder().isTextTime() ? text.substring(0, SECOND_LENGTH) : text));
    }
    String text = spell(bound.value());
    if (!goesOn()) {
      return edge(head + text, bound.open());
    }
    if (placeholder().fixedWidth() > 0) {
      return bound.open() ? closed(head + text) : past(head + text);
    }
    // "a" is below "a b", and yet "a#" sorts after "a b#".
    Edge highest = past(head + text + tail());
    for (int end = 0; end < text.length() && !isExact(); end = text.offsetByCodePoints(end, 1)) {
      Edge shorter = past(head + text.substring(0, end) + tail());
      highest = end > 0 && Attributes.compare(shorter.key(), highest.key()) > 0 ? shorter : highest;
    }
    return highest;
  }

  private Edge typed(Limit bound) {
    String text = placeholder().exactText(bound.value());
    return new Edge(Attributes.ofText(text, template.storedType()), bound.open());
  }

  /** A time beyond what the key can spell stands at that end of it. */
  private String spell(Object value) {
    if (value instanceof Instant time && placeholder().isTextTime()) {
      return placeholder().exactText(Times.clamp(time));
    }
    String text = placeholder().spell(value);
    boolean early = value instanceof Instant time && time.isBefore(Instant.EPOCH);
    return text != null
        ? text
        : (early != isReversed() ? "0" : "9").repeat(placeholder().fixedWidth());
  }

  /** The nearest time that the bound lets through. */
  private Instant inward(Instant time, Limit bound, int direction) {
    return bound.open() ? time.plusMillis(isReversed() ? -direction : direction) : time;
  }

  private boolean isWholeTime() {
    return placeholder().format().cut() == null;
  }

  private boolean isReversed() {
    return placeholder().format() == Format.REVERSE;
  }

  private boolean isExact() {
    return lower != null
        && upper != null
        && !lower.open()
        && placeholder().compare(lower.value(), upper.value()) == 0
        && !upper.open();
  }

  private Placeholder placeholder() {
    return template.placeholders().get(place);
  }

  private String tail() {
    return template.literals().get(place + 1);
  }

  /** Whether anything follows the bounded field. */
  private boolean goesOn() {
    return !tail().isEmpty() || place + 1 < template.placeholders().size();
  }

  /** The one that lets less through. Of two alike, the inner. */
  static @Nullable Edge tighter(@Nullable Edge outer, @Nullable Edge inner, int inward) {
    if (outer == null || inner == null) {
      return outer == null ? inner : outer;
    }
    int order = inward * Attributes.compare(inner.key(), outer.key());
    return order > 0 || (order == 0 && (inner.open() || !outer.open())) ? inner : outer;
  }

  /** The first text after all that begin with this one. */
  private Edge past(String text) {
    int last = text.codePointBefore(text.length());
    String rest = text.substring(0, text.length() - Character.charCount(last));
    if (last == Character.MAX_CODE_POINT) {
      int room = Attributes.SORT_KEY_BYTES - text.getBytes(UTF_8).length;
      return closed(text + Character.toString(last).repeat(Math.max(0, room / 4)));
    }
    int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
    return closed(rest + Character.toString(next));
  }

  private Edge closed(String key) {
    return edge(key, false);
  }

  private Edge edge(String key, boolean open) {
    return new Edge(
        template.requireSize(AttributeValue.fromS(key), Attributes.SORT_KEY_BYTES), open);
  }
}
