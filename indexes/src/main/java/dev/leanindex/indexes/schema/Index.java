package dev.leanindex.indexes.schema;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.StoredField;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/**
 * How an entity appears in a global secondary index, or with {@link #each} in a side table. The
 * index is keys-only and ascending unless it says otherwise.
 */
public final class Index {

  /** The most members under which {@link #each} lists an item. */
  public static final int MAX_MEMBERS = 100;

  private final String name;
  private final List<IndexKey> keys;
  private final Traits traits;
  private final List<Field> sources;
  private final List<String> parameters;

  private Index(String name, List<IndexKey> keys, Traits traits) {
    this.name = name;
    this.keys = List.copyOf(keys);
    this.traits = traits;
    Set<StoredField> deciding = new LinkedHashSet<>(traits.rule.conditions().fields());
    for (IndexKey key : keys) {
      deciding.addAll(key.template().fields());
    }
    if (traits.members != null) {
      deciding.remove(traits.members.member());
      deciding.add(traits.members.set());
    }
    sources = deciding.stream().map(Field.class::cast).toList();

    Set<String> named = new LinkedHashSet<>();
    for (Placeholder placeholder : partition().template().placeholders()) {
      named.add(traits.alias != null ? traits.alias : placeholder.field().name());
    }
    List<String> all = new ArrayList<>(named);
    if (traits.flag != null) {
      all.add(0, traits.flag);
    }
    parameters = List.copyOf(all);
  }

  public static Index on(String name, IndexKey partition, IndexKey sort) {
    return on(name, List.of(partition, sort));
  }

  /** An index with no sort key. Its lists have no order. */
  public static Index on(String name, IndexKey partition) {
    return on(name, List.of(partition));
  }

  static Index on(String name, List<IndexKey> keys) {
    return new Index(name, keys, new Traits());
  }

  /** A table can be listed like an index that holds everything. */
  static Index tableItself(String name, List<IndexKey> keys) {
    Traits traits = new Traits();
    traits.projection = ProjectionType.ALL;
    traits.tableItself = true;
    return new Index(name, keys, traits);
  }

  /** Holds only the items that meet the rule. One of its keys must then be a derived one. */
  public Index when(Rule rule) {
    return with(changed -> changed.rule = rule);
  }

  /**
   * Where the partition key is one field, names the parameter that gives it. For any other key, it
   * is {@link #selectedByFlag}.
   */
  public Index selectedBy(String selector) {
    return partition().template().isLone()
        ? with(changed -> changed.alias = selector)
        : selectedByFlag(selector);
  }

  /** A list asks for it with {@code name=true}, beside the fields of its partition key. */
  public Index selectedByFlag(String name) {
    return with(changed -> changed.flag = name);
  }

  /**
   * Lists an item under every member of a set, which the partition key must name. This is no index
   * of DynamoDB's: the stream handler keeps its rows in a side table, and its keys have no
   * attributes in the item.
   */
  public Index each(Field set) {
    if (isSharded()) {
      throw new IllegalArgumentException(
          name + " cannot be sharded: each member has a partition of its own already.");
    }
    Traits changed = new Traits(traits);
    changed.members = Members.of(set);
    return new Index(name, changed.members.keys(keys), changed);
  }

  /**
   * An item is not listed, counted or claimed before its time has come. The sort key must begin
   * with that time, or with a rank and then the time.
   */
  public Index untilNow() {
    List<Placeholder> sorted =
        sortKey().map(sort -> sort.template().placeholders()).orElse(List.of());
    int place = sortKey().map(sort -> sort.template().awaitedPlace()).orElse(0);
    if (place == sorted.size() || sorted.get(place).field().kind() != FieldKind.TIME) {
      throw new IllegalArgumentException(
          "until needs a sort key that begins with a time, or with a rank and then a time, such as \"{priority:rank}#{dueAt}\".");
    }
    return with(changed -> changed.untilNow = true);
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

  /** The partition key and, if there is one, the sort key. */
  public List<IndexKey> keys() {
    return keys;
  }

  /** The attributes of its keys. */
  public List<String> attributes() {
    return keys.size() == 1
        ? List.of(partition().attribute())
        : List.of(partition().attribute(), sort().attribute());
  }

  public IndexKey partition() {
    return keys.get(0);
  }

  public Optional<IndexKey> sortKey() {
    return keys.size() == 2 ? Optional.of(keys.get(1)) : Optional.empty();
  }

  /** The sort key, of an index that has one. */
  public IndexKey sort() {
    return sortKey().orElseThrow(() -> new IllegalStateException(name + " has no sort key."));
  }

  /** What a list must give: the flag, if there is one, and the fields of the partition key. */
  public List<String> parameters() {
    return parameters;
  }

  /** The parameter that must be true. */
  public Optional<String> flag() {
    return Optional.ofNullable(traits.flag);
  }

  /** Its parameters, joined by plus signs. */
  public String selector() {
    return String.join("+", parameters);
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
    return partition().isSharded();
  }

  public boolean isTableItself() {
    return traits.tableItself;
  }

  /** The set under whose members it lists an item, if its rows are in the side table. */
  public Optional<Field> eachOf() {
    return Optional.ofNullable(traits.members).map(Members::set);
  }

  public boolean isInSideTable() {
    return traits.members != null;
  }

  public boolean isUntilNow() {
    return traits.untilNow;
  }

  /** Which items it holds. */
  public Rule rule() {
    return traits.rule;
  }

  /** The fields that decide whether and where an item belongs. */
  public List<Field> sources() {
    return sources;
  }

  /** Whether its rule and its wait let through all that the other's do. */
  @API(status = INTERNAL)
  public boolean admitsAllOf(Index other) {
    return other.rule().and(rule()).conditions().sameAs(other.rule().conditions())
        && (!isUntilNow() || (other.isUntilNow() && awaited().equals(other.awaited())));
  }

  private Placeholder awaited() {
    return sort().template().placeholders().get(sort().template().awaitedPlace());
  }

  /** Whether it is declared to give the other's callers only some items, by a rule or a wait. */
  boolean restricts(Index other) {
    return parameters.equals(other.parameters) && !admitsAllOf(other);
  }

  /** What this entity needs of the index. */
  GlobalIndex asGlobalIndex(Table entity) {
    List<String> included = new ArrayList<>();
    for (Field field : traits.included) {
      included.add(entity.layout().attributeOf(field));
    }
    return GlobalIndex.on(name, attributes().toArray(String[]::new))
        .projecting(traits.projection, included);
  }

  private Index with(Consumer<Traits> change) {
    Traits changed = new Traits(traits);
    change.accept(changed);
    return new Index(name, keys, changed);
  }

  @Override
  public String toString() {
    return name;
  }

  private static final class Traits {
    private Rule rule = Rule.ALWAYS;
    private @Nullable String flag;
    private @Nullable String alias;
    private ProjectionType projection = ProjectionType.KEYS_ONLY;
    private List<Field> included = List.of();
    private boolean descending;
    private boolean tableItself;
    private @Nullable Members members;

    private boolean untilNow;

    Traits() {}

    Traits(Traits other) {
      rule = other.rule;
      flag = other.flag;
      alias = other.alias;
      projection = other.projection;
      included = other.included;
      descending = other.descending;
      tableItself = other.tableItself;
      members = other.members;
      untilNow = other.untilNow;
    }
  }
}
