package dev.leanindex.indexes.internal.lists;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Index;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which of the lists that fit a request answers it: the first that no other holds more than, if the
 * bounds apply to it. Where they could be meant for another, the caller must say.
 *
 * @param fitting in order of preference
 * @param given the names of the request's parameters
 */
public record ListChoice(
    Scope scope, List<Index> fitting, Set<String> given, Map<Bound, Object> bounds) {

  /**
   * The list that answers.
   *
   * @param doubt why it may not, unless a cursor or the caller settles the matter
   */
  public record Outcome(Index list, @Nullable String doubt) {}

  private static final Pattern DAY = Pattern.compile("(19|20)[0-9]{2}-.*");
  private static final Pattern YEAR_OR_DAY = Pattern.compile("(19|20)[0-9]{2}(-.*)?");

  /** The validator refuses a list that cannot take the request's values. */
  public Outcome among(Predicate<Index> deployed, Consumer<Index> validator) {
    List<Index> pool = new ArrayList<>(fitting);
    pool.removeIf(
        list ->
            !deployed.test(list)
                && fitting.stream().anyMatch(one -> deployed.test(one) && standsIn(one, list)));
    Index usual =
        pool.stream().filter(list -> !isPartial(list, null)).findFirst().orElse(pool.get(0));
    List<Index> takers = new ArrayList<>(pool);
    takers.removeIf(list -> refusal(list, validator) != null);
    if (takers.isEmpty()) {
      return new Outcome(usual, null);
    }
    Index first = takers.get(0);
    if (takers.contains(usual)) {
      boolean agreed = boundedField(first).equals(boundedField(usual));
      return agreed ? unlessMeantAsTime(usual, takers) : ambiguous(first, usual);
    }
    for (Index list : takers) {
      // Text takes any bound, also one that is only a slip for the list before it.
      if (!isPartial(list, bounded(list)) && (list.equals(pool.get(0)) || !takesAnyText(list))) {
        return unlessMeantAsTime(list, takers);
      }
    }
    return new Outcome(
        first, refusal(usual, validator) + " If you mean " + describe(first) + ", add that.");
  }

  /** A number, an id or a text can begin like a date, and then rarely finds anything. */
  private Outcome unlessMeantAsTime(Index list, List<Index> takers) {
    for (Index rival : isByTime(list) ? List.<Index>of() : fitting) {
      Pattern date = takers.contains(rival) ? YEAR_OR_DAY : DAY;
      if (isByTime(rival)
          && bounds.values().stream().anyMatch(one -> date.matcher(one.toString()).matches())) {
        return ambiguous(list, rival);
      }
    }
    return new Outcome(list, null);
  }

  private Outcome ambiguous(Index one, Index other) {
    return new Outcome(
        one,
        "%s could apply to %s or to %s. Add one of them."
            .formatted(
                bounds.keySet().stream().map(Bound::toString).collect(Collectors.joining(" and ")),
                describe(one),
                describe(other)));
  }

  private String describe(Index list) {
    String named = "index=" + Lists.name(list);
    return boundedField(list).map(field -> field + " with " + named).orElse(named);
  }

  /** Whether the list can answer while the other is left out, and lose nothing by comparison. */
  private boolean standsIn(Index list, Index other) {
    return holdsAllOf(list, other, null)
        || (Lists.holdSameItems(list, other) && !holdsAllOf(other, list, null));
  }

  /** Whether another list holds all its items and more. */
  private boolean isPartial(Index list, @Nullable Placeholder bounded) {
    return fitting.stream()
        .anyMatch(other -> holdsAllOf(other, list, null) && !holdsAllOf(list, other, bounded));
  }

  /** An item without the bounded field meets no bound, so no list is the worse for lacking it. */
  private boolean holdsAllOf(Index list, Index other, @Nullable Placeholder bounded) {
    for (String parameter : given) {
      if (!Lists.fieldOf(list, parameter)
          .map(StoredField::name)
          .equals(Lists.fieldOf(other, parameter).map(StoredField::name))) {
        return false;
      }
    }
    for (Placeholder optional : Lists.optionalSortParts(scope.entities().get(0), list)) {
      if (!optional.equals(bounded) && !Lists.needs(other, optional)) {
        return false;
      }
    }
    return list.admitsAllOf(other);
  }

  private @Nullable Placeholder bounded(Index list) {
    if (bounds.isEmpty()) {
      return null;
    }
    List<Placeholder> sorted = list.sort().placeholders();
    int place = scope.leading(list, given).size();
    return place < sorted.size() ? sorted.get(place) : null;
  }

  private Optional<StoredField> boundedField(Index list) {
    return Optional.ofNullable(bounded(list)).map(Placeholder::field);
  }

  private boolean isByTime(Index list) {
    return isBoundedOn(list, Set.of(FieldKind.TIME, FieldKind.DATE));
  }

  private boolean takesAnyText(Index list) {
    return !bounds.isEmpty()
        && !isByTime(list)
        && !isBoundedOn(list, Set.of(FieldKind.NUMBER, FieldKind.CHOICE, FieldKind.FLAG));
  }

  private boolean isBoundedOn(Index list, Set<FieldKind> kinds) {
    return boundedField(list).filter(field -> kinds.contains(field.kind())).isPresent();
  }

  private static @Nullable String refusal(Index list, Consumer<Index> validator) {
    try {
      validator.accept(list);
      return null;
    } catch (Refusal refusal) {
      return refusal.getMessage();
    }
  }
}
