package dev.leanindex.indexes.internal.placement;

import dev.leanindex.indexes.internal.keys.KeyTemplate.Rendered;
import dev.leanindex.indexes.internal.keys.KeyTemplate.Rendering;
import dev.leanindex.indexes.internal.keys.KeyTemplate.Unusable;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.rules.Condition;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Places an item in an {@link Index#each} list: as in any index, once with each member of its set.
 */
final class MemberPlacements {

  /** Half of a partition key, whose other half is for the names of the entity and the list. */
  private static final int PARTITION_BYTES = Attributes.PARTITION_KEY_BYTES / 2;

  private final Index list;
  private final Field set;

  /** The field that stands for one member, which the partition key names last. */
  private final StoredField member;

  MemberPlacements(Index list) {
    this.list = list;
    set = list.eachOf().orElseThrow();
    List<Placeholder> partition = list.partition().placeholders();
    member = partition.get(partition.size() - 1).field();
  }

  /** A place under each member, or else the one reason why the item is under none. */
  List<Placement> place(Map<String, AttributeValue> item) {
    Condition failing = list.rule().conditions().failing(item, field -> true);
    if (failing != null) {
      return List.of(new Placement.Out(failing.words(false)));
    }
    if (Attributes.isAbsent(set.storedIn(item)) || List.of().equals(set.read(item))) {
      return List.of(new Placement.Out(set + " is absent"));
    }
    Unusable unusable = unusable(item);
    if (unusable != null) {
      return List.of(
          new Placement.Unfit(unusable.field() + " must be " + unusable.expectation(), false));
    }
    List<Placement> placements = new ArrayList<>();
    for (Map<String, AttributeValue> one : underEach(item)) {
      Placement placement = Placements.inIndex(list, one);
      if (!(placement instanceof Placement.In)) {
        return List.of(placement);
      }
      placements.add(placement);
    }
    return placements;
  }

  /** Which value keeps the item from having rows, whatever the rule says. */
  @Nullable Unusable unusable(Map<String, AttributeValue> item) {
    Object members = set.read(item);
    if (members == null && !Attributes.isAbsent(set.storedIn(item))) {
      return new Unusable(set, set.type().expectation());
    }
    if (members instanceof List<?> all && all.size() > Index.MAX_MEMBERS) {
      return new Unusable(set, "a set of at most " + Index.MAX_MEMBERS + " members");
    }
    for (Map<String, AttributeValue> one : underEach(item)) {
      Rendering partition = Placements.render(list, list.keys().get(0), one);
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
    Rendering sort =
        list.sort().isEmpty() ? null : Placements.render(list, list.keys().get(1), item);
    if (sort instanceof Rendered rendered && !SideTable.hasRoomFor(rendered.key())) {
      return new Unusable(list.sort().fields().get(0), "short enough for the sort key of " + list);
    }
    return sort instanceof Unusable unusable ? unusable : null;
  }

  /** Whether the item may be under these keys. A read knows all its sources, or only its key. */
  boolean admits(Map<String, AttributeValue> item, Placement.In at, Predicate<StoredField> known) {
    return !list.sources().stream().allMatch(known)
        || place(item).stream()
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
