package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Placement;
import dev.leanindex.indexes.schema.Table;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Which items a read wants, and in which order. It does not say which index will answer. */
@API(status = STABLE)
public final class Selection {
  private final Index shape;
  private final AttributeValue partition;
  private final boolean descending;
  private final @Nullable AttributeValue from;
  private final @Nullable AttributeValue to;

  private Selection(
      Index shape,
      AttributeValue partition,
      boolean descending,
      @Nullable AttributeValue from,
      @Nullable AttributeValue to) {
    if (from != null && to != null && Attributes.compare(from, to) > 0) {
      throw Refusal.invalid("from must not be after to, whatever the order.");
    }
    this.shape = shape;
    this.partition = partition;
    this.descending = descending;
    this.from = from;
    this.to = to;
  }

  /** Every item under a selector's input, in its default order. */
  public static Selection of(Table table, String selector, Object input) {
    List<Index> indexes = table.selectors().get(selector);
    if (indexes == null) {
      throw Refusal.invalid(
          "Unknown selector %s. The selectors are %s."
              .formatted(Refusal.quote(selector), table.selectors().keySet()));
    }
    Index shape = indexes.get(0);
    return new Selection(shape, shape.select(input), shape.isDescending(), null, null);
  }

  public Selection descending(boolean highestFirst) {
    return new Selection(shape, partition, highestFirst, from, to);
  }

  /** With an inclusive lower bound on the sort key. */
  public Selection from(Object input) {
    return new Selection(shape, partition, descending, bound("from", input), to);
  }

  /** With an inclusive upper bound on the sort key. */
  public Selection to(Object input) {
    return new Selection(shape, partition, descending, from, bound("to", input));
  }

  /** Only the items with exactly this sort key. */
  public Selection at(Object input) {
    AttributeValue at = bound("at", input);
    return new Selection(shape, partition, descending, at, at);
  }

  /** Whether a whole stored item is one of those selected. */
  public boolean contains(Map<String, AttributeValue> item) {
    return shape.place(item) instanceof Placement.In in
        && Attributes.same(in.partition(), partition)
        && bounds(in.sort());
  }

  /** Any of the indexes that can answer. They differ only in their projection. */
  Index shape() {
    return shape;
  }

  AttributeValue partition() {
    return partition;
  }

  boolean isDescending() {
    return descending;
  }

  /** The bound at which a walk begins. */
  @Nullable AttributeValue start() {
    return descending ? to : from;
  }

  /** The bound at which a walk ends. */
  @Nullable AttributeValue end() {
    return descending ? from : to;
  }

  boolean bounds(AttributeValue sort) {
    return (from == null || Attributes.compare(from, sort) <= 0)
        && (to == null || Attributes.compare(sort, to) <= 0);
  }

  /** Text that another writer stored can sort within the bounds and mean a time outside them. */
  boolean boundsMeaning(AttributeValue sort) {
    Field field = shape.sortField();
    if (field.kind() != Field.Kind.TIME || (from == null && to == null)) {
      return true;
    }
    Object time = field.read(Map.of(field.attribute(), sort));
    return time != null && bounds(bound(field.name(), time));
  }

  /** Everything that makes this selection what it is. Cursors are bound to it. */
  List<String> identity() {
    return List.of(
        shape.selector(),
        Attributes.text(partition),
        descending ? "desc" : "asc",
        from == null ? "" : Attributes.text(from),
        to == null ? "" : Attributes.text(to));
  }

  private AttributeValue bound(String parameter, Object input) {
    return shape.sortField().lookup(parameter, input, Attributes.SORT_KEY_BYTES);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Selection selection && identity().equals(selection.identity());
  }

  @Override
  public int hashCode() {
    return identity().hashCode();
  }
}
