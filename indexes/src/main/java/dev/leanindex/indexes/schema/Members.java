package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.schema.KeyTemplate.Rendered;
import dev.leanindex.indexes.schema.KeyTemplate.Rendering;
import dev.leanindex.indexes.schema.KeyTemplate.Unusable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The set of an {@link Index#each} list. The list's keys name a field that stands for one member,
 * so an item is placed as in any index, once with each member in that field.
 */
record Members(Field set, Field member) {

  /** Half of a partition key, whose other half is for the names of the entity and the list. */
  private static final int PARTITION_BYTES = Attributes.PARTITION_KEY_BYTES / 2;

  static Members of(Field set) {
    if (set.kind() != Field.Kind.SET) {
      throw new IllegalArgumentException(
          "each needs a set, and %s is none. Declare it as {type: set, of: keyText}."
              .formatted(set));
    }
    return new Members(set, set.member());
  }

  /** The keys of a list, as its rows have them. The member comes last, so it may be any text. */
  List<IndexKey> keys(List<IndexKey> declared) {
    KeyTemplate partition = declared.get(0).template();
    int place = partition.placeholders().stream().map(Placeholder::field).toList().indexOf(set);
    long named =
        declared.stream()
            .flatMap(key -> key.template().placeholders().stream())
            .filter(placeholder -> placeholder.fields().contains(set))
            .count();
    if (place < 0 || named > 1 || partition.placeholders().get(place).fields().size() > 1) {
      throw new IllegalArgumentException(
          "The partition key must name {%s} once, and nothing else may. Write a key such as [\"{%1$s}\", \"{createdAt}\"]."
              .formatted(set));
    }
    List<String> literals = new ArrayList<>(partition.literals());
    List<Placeholder> placeholders = new ArrayList<>(partition.placeholders());
    placeholders.remove(place);
    literals.remove(place + 1);
    if (!placeholders.isEmpty() && literals.get(placeholders.size()).isEmpty()) {
      literals.set(placeholders.size(), Shards.SEPARATOR);
    }
    placeholders.addAll(member.template().placeholders());
    literals.add("");
    KeyTemplate moved = new KeyTemplate(List.copyOf(literals), List.copyOf(placeholders));
    List<IndexKey> keys = new ArrayList<>(List.of(DerivedKey.copy(SideTable.LIST, moved)));
    declared.stream()
        .skip(1)
        .forEach(sort -> keys.add(DerivedKey.copy(SideTable.SORT, sort.template())));
    return keys;
  }

  /** A place under each member, or else the one reason why the item is under none. */
  List<Placement> place(Index list, Map<String, AttributeValue> item) {
    Condition failing = list.rule().failing(item, field -> true);
    if (failing != null) {
      return List.of(new Placement.Out(failing.words(false)));
    }
    Unusable unusable = unusable(list, item);
    if (unusable != null) {
      return List.of(
          new Placement.Unfit(unusable.field() + " is not " + unusable.expectation(), false));
    }
    List<Placement> placements = new ArrayList<>();
    for (Map<String, AttributeValue> one : underEach(item)) {
      Placement placement = IndexKeyDerivation.place(list, one);
      if (!(placement instanceof Placement.In)) {
        return List.of(placement);
      }
      placements.add(placement);
    }
    return placements.isEmpty() ? List.of(new Placement.Out(set + " is absent")) : placements;
  }

  /** Which value keeps the item from having rows, whatever the rule says. */
  @Nullable Unusable unusable(Index list, Map<String, AttributeValue> item) {
    Object members = set.read(item);
    if (members == null && !Attributes.isAbsent(set.storedIn(item))) {
      return new Unusable(set, set.type().expectation());
    }
    if (members instanceof List<?> all && all.size() > Index.MAX_MEMBERS) {
      return new Unusable(set, "a set of at most " + Index.MAX_MEMBERS + " members");
    }
    for (Map<String, AttributeValue> one : underEach(item)) {
      Rendering partition = list.render(list.partition(), one);
      if (Attributes.isAbsent(member.storedIn(one))
          || (partition instanceof Unusable unusable && unusable.field().equals(member))
          || (partition instanceof Rendered rendered
              && Attributes.size(rendered.key()) > PARTITION_BYTES)) {
        return new Unusable(set, "a set whose members are not blank, and fit in a key");
      }
      if (partition instanceof Unusable unusable) {
        return unusable;
      }
    }
    Rendering sort = list.sortKey().map(key -> list.render(key, item)).orElse(null);
    if (sort instanceof Rendered rendered && !SideTable.hasRoomFor(rendered.key())) {
      return new Unusable(list.sortField(), "short enough for the sort key of " + list);
    }
    return sort instanceof Unusable unusable ? unusable : null;
  }

  /** Whether the item may be under these keys. A read knows all its sources, or only its key. */
  boolean admits(
      Index list, Map<String, AttributeValue> item, Placement.In at, Predicate<Field> known) {
    return !list.sources().stream().allMatch(known)
        || place(list, item).stream()
            .anyMatch(
                placement ->
                    placement instanceof Placement.In in
                        && Attributes.same(in.partition(), at.partition())
                        && Attributes.same(in.sort(), at.sort()));
  }

  /** The item once for each member, which the list's keys then read. */
  private List<Map<String, AttributeValue>> underEach(Map<String, AttributeValue> item) {
    List<Map<String, AttributeValue>> items = new ArrayList<>();
    for (Object value : set.read(item) instanceof List<?> members ? members : List.of()) {
      Map<String, AttributeValue> one = new HashMap<>(item);
      one.put(member.slot(), member.type().store(value));
      items.add(one);
    }
    return items;
  }
}
