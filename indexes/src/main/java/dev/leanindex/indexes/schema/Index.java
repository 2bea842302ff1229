package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.STABLE;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** A declared global secondary index. It is keys-only and ascending unless it says otherwise. */
@API(status = STABLE)
public final class Index {
  private final String name;
  private final IndexKey partition;
  private final IndexKey sort;
  private final Traits traits;
  private final List<Field> sources;

  private Index(String name, IndexKey partition, IndexKey sort, Traits traits) {
    this.name = name;
    this.partition = partition;
    this.sort = sort;
    this.traits = traits;
    Set<Field> deciding = new LinkedHashSet<>(traits.rule.fields());
    partition.source().ifPresent(deciding::add);
    sort.source().ifPresent(deciding::add);
    sources = List.copyOf(deciding);
  }

  public static Index on(String name, IndexKey partition, IndexKey sort) {
    return new Index(name, partition, sort, new Traits());
  }

  /** A table with a sort key can be listed like an index that holds everything. */
  static Index tableItself(String name, Field partition, Field sort) {
    return on(name, partition, sort).includingAll().with(changed -> changed.tableItself = true);
  }

  /** Holds only the items that meet the rule. The partition key must then be a derived one. */
  public Index when(Rule rule) {
    return with(changed -> changed.rule = rule);
  }

  /** Names the selector, which by default is the field behind the partition key. */
  public Index selectedBy(String selector) {
    return with(changed -> changed.selector = selector);
  }

  public Index including(Field... fields) {
    return including(List.of(fields));
  }

  public Index including(List<Field> fields) {
    return with(
        changed -> {
          changed.projection = ProjectionType.INCLUDE;
          changed.included = List.copyOf(fields);
        });
  }

  public Index includingAll() {
    return with(changed -> changed.projection = ProjectionType.ALL);
  }

  /** Lists run from the highest sort key down unless they ask otherwise. */
  public Index descending() {
    return with(changed -> changed.descending = true);
  }

  public String name() {
    return name;
  }

  public IndexKey partition() {
    return partition;
  }

  public IndexKey sort() {
    return sort;
  }

  /** The field that the index is sorted by. */
  public Field sortField() {
    return sort.source()
        .orElseThrow(() -> new IllegalArgumentException(name + " cannot sort by a constant."));
  }

  public String selector() {
    if (traits.selector != null) {
      return traits.selector;
    }
    Optional<Field> source = partition.source();
    if (source.isEmpty()) {
      throw new IllegalArgumentException(name + " needs selectedBy(...).");
    }
    return source.get().name();
  }

  public ProjectionType projection() {
    return traits.projection;
  }

  /** The fields that an INCLUDE projection names. */
  public List<Field> included() {
    return traits.included;
  }

  public boolean isDescending() {
    return traits.descending;
  }

  public boolean isSharded() {
    return partition instanceof DerivedKey derived && derived.isSharded();
  }

  public boolean isTableItself() {
    return traits.tableItself;
  }

  /** The fields that decide whether and where an item belongs. */
  public List<Field> sources() {
    return sources;
  }

  /** The partition that a selector's input asks for, without a shard suffix. */
  public AttributeValue select(Object input) {
    Optional<Field> source = partition.source();
    if (source.isPresent()) {
      return source.get().lookup(selector(), input, Attributes.PARTITION_KEY_BYTES);
    }
    return IndexKeyDerivation.selectConstant(this, input);
  }

  /** Where a whole stored item belongs. */
  public Placement place(Map<String, AttributeValue> item) {
    return IndexKeyDerivation.place(this, item);
  }

  /** Whether the item may belong under these keys, as far as its known fields tell. */
  public boolean admits(
      Map<String, AttributeValue> item, Placement.In keys, Predicate<Field> known) {
    return traits.rule.objection(item, known).isEmpty()
        && IndexKeyDerivation.agrees(partition, keys.partition(), item, known)
        && IndexKeyDerivation.agrees(sort, keys.sort(), item, known);
  }

  Rule rule() {
    return traits.rule;
  }

  private Index with(Consumer<Traits> change) {
    Traits changed = new Traits(traits);
    change.accept(changed);
    return new Index(name, partition, sort, changed);
  }

  @Override
  public String toString() {
    return name;
  }

  private static final class Traits {
    private Rule rule = Rule.ALWAYS;
    private @Nullable String selector;
    private ProjectionType projection = ProjectionType.KEYS_ONLY;
    private List<Field> included = List.of();
    private boolean descending;
    private boolean tableItself;

    Traits() {}

    Traits(Traits other) {
      rule = other.rule;
      selector = other.selector;
      projection = other.projection;
      included = other.included;
      descending = other.descending;
      tableItself = other.tableItself;
    }
  }
}
