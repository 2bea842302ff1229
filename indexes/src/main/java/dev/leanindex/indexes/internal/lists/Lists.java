package dev.leanindex.indexes.internal.lists;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.placement.Placements;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** How requests name a list and its keys, and which lists can stand in for each other. */
public final class Lists {

  private Lists() {}

  /** What a request calls the list in its parameter {@code index}. */
  public static String name(Index list) {
    return list.isTableItself() ? "table" : list.name();
  }

  /** The parameter that gives a placeholder of either key its value. */
  public static String parameterOf(Index list, Placeholder placeholder) {
    KeyTemplate partition = list.partition().template();
    // Only a partition of one field can have a parameter of another name.
    return partition.isLone() && partition.placeholders().contains(placeholder)
        ? list.parameters().get(list.parameters().size() - 1)
        : placeholder.field().name();
  }

  /** The field that a parameter of the list stands for, in either key. */
  public static Optional<StoredField> fieldOf(Index list, String parameter) {
    for (IndexKey key :
        parameter.equals(list.flag().orElse(null)) ? List.<IndexKey>of() : list.keys()) {
      for (Placeholder placeholder : key.template().placeholders()) {
        if (parameterOf(list, placeholder).equals(parameter)) {
          return Optional.of(placeholder.field());
        }
      }
    }
    return Optional.empty();
  }

  /** The partition that inputs by parameter ask for, without a shard suffix. */
  public static AttributeValue partitionOf(Index list, Map<String, ?> inputs) {
    String flag = list.flag().orElse(null);
    if (flag != null && !(inputs.get(flag) instanceof Boolean wanted && wanted)) {
      throw Refusal.invalid(
          flag + " must be the boolean true: its index holds no other items to list.");
    }
    KeyTemplate template = list.partition().template();
    Map<String, AttributeValue> item = new HashMap<>();
    for (Placeholder placeholder : template.placeholders()) {
      String parameter = parameterOf(list, placeholder);
      Object input = inputs.get(parameter);
      if (input == null) {
        throw Refusal.invalid(parameter + " is required.");
      }
      AttributeValue value =
          placeholder.field().storedType() == AttributeValue.Type.BOOL
              ? placeholder.field().store(input)
              : placeholder.field().lookup(parameter, input, Attributes.PARTITION_KEY_BYTES);
      if (template.isLone() && !list.isSharded()) {
        return value;
      }
      item.put(placeholder.field().slot(), value);
    }
    return Placements.render(list, list.partition(), item).orRefuse();
  }

  /** The parts of its sort key that a healthy item may lack, which keeps that out of the list. */
  public static List<Placeholder> optionalSortParts(Table entity, Index list) {
    Predicate<StoredField> certain =
        field ->
            entity.keyFields().contains(field)
                || Placements.expects(list, list.sort(), field)
                || (field instanceof Field kept && (kept.isTouched() || kept.isVersion()));
    return list.sortKey().stream()
        .flatMap(sort -> sort.template().placeholders().stream())
        .filter(part -> part.fields().stream().noneMatch(certain))
        .toList();
  }

  /** Whether all its items have a value for that part of another list's key. */
  static boolean needs(Index list, Placeholder part) {
    return list.keys().stream()
        .flatMap(key -> key.template().placeholders().stream())
        .anyMatch(own -> part.fields().containsAll(own.fields()));
  }

  /** Whether the same request finds the same items in both, if perhaps in another order. */
  static boolean holdSameItems(Index one, Index other) {
    return one.parameters().equals(other.parameters())
        && one.partition().template().fields().equals(other.partition().template().fields())
        && one.rule().conditions().sameAs(other.rule().conditions())
        && one.isUntilNow() == other.isUntilNow()
        && (!one.isUntilNow() || one.sort().template().equals(other.sort().template()));
  }

  /** Whether the two differ only in their projection. */
  public static boolean areAlike(Index one, Index other) {
    return one.equals(other)
        || (holdSameItems(one, other)
            && !one.isTableItself()
            && !other.isTableItself()
            && one.keys().size() == other.keys().size()
            && one.partition().sameAs(other.partition())
            && (one.sortKey().isEmpty() || one.sort().sameAs(other.sort()))
            && one.isDescending() == other.isDescending());
  }

  /**
   * What stands in each placeholder of a row that a Scan gave, from any shard; null if it is not of
   * the template.
   */
  public static @Nullable List<AttributeValue> parts(
      Index list, IndexKey key, Map<String, AttributeValue> row) {
    AttributeValue stored = row.get(key.attribute());
    List<AttributeValue> unsharded =
        stored != null && stored.s() != null && list.isSharded() && key.equals(list.partition())
            ? key.template().parts(AttributeValue.fromS(stored.s().replaceFirst("#[0-9]+$", "")))
            : null;
    return unsharded != null ? unsharded : key.template().parts(stored);
  }
}
