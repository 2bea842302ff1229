package dev.leanindex.init.internal;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The attribute that says which entity an item is.
 *
 * @param lacking the items without it
 * @param declared false where it only lends its names, since the keys also tell those items apart
 */
record TypeAttribute(String name, int kinds, int lacking, boolean declared) {
  private static final Pattern TYPE =
      Pattern.compile("[\\p{L}_$][\\p{L}\\p{M}\\p{N}_.:#$ -]{0,63}");

  /** {@code shapes} are the items by the form of their keys. */
  static Optional<TypeAttribute> find(Sample sample, List<Group> shapes) {
    return Counts.of(Row.attributes(sample.rows())).entrySet().stream()
        .filter(attribute -> attribute.getValue() * 2 > sample.rows().size())
        .map(Map.Entry::getKey)
        .filter(name -> !sample.table().key().contains(name))
        .sorted(
            Comparator.comparing((String name) -> !Vocabulary.namesEntity(name))
                .thenComparing(name -> !Vocabulary.namesType(name))
                .thenComparing(name -> name))
        .flatMap(name -> judge(name, sample, shapes).stream())
        .findFirst();
  }

  private static Optional<TypeAttribute> judge(String name, Sample sample, List<Group> shapes) {
    Map<String, List<Row>> types = Counts.grouped(sample.rows(), row -> row.text(name));
    int lacking = Objects.requireNonNullElse(types.remove(""), List.of()).size();
    int typed = sample.rows().size() - lacking;
    if (types.isEmpty() || !types.keySet().stream().allMatch(TYPE.asMatchPredicate())) {
      return Optional.empty();
    }
    int foretold = 0;
    int labelled = 0;
    Set<String> leading = new HashSet<>();
    for (Group shape : shapes) {
      List<String> own =
          shape.rows().stream().map(row -> row.text(name)).filter(one -> !one.isEmpty()).toList();
      String type = Counts.commonest(own.stream()).orElse("");
      int count = Collections.frequency(own, type);
      leading.add(type);
      foretold += count;
      labelled += shape.allLabels().stream().anyMatch(type::equalsIgnoreCase) ? count : 0;
    }
    boolean followsKeys = leading.containsAll(types.keySet()) && foretold * 10L >= typed * 9L;
    boolean several = types.size() > 1;
    boolean fits;
    if (Vocabulary.namesEntity(name)) {
      // In a table of shop items, itemType is a property.
      fits = followsKeys || !name.matches("(?i)(item|doc).*") || differ(types, name);
    } else if (Vocabulary.namesType(name)) {
      fits =
          (followsKeys && (several || labelled == typed))
              || (several && (labelled * 2 > typed || differ(types, name)));
    } else {
      fits = followsKeys && several && labelled == typed && !sample.table().isKey(name);
    }
    boolean declared = lacking == 0 || (!followsKeys && lacking * 20 <= typed);
    return fits
        ? Optional.of(new TypeAttribute(name, types.size(), lacking, declared))
        : Optional.empty();
  }

  /** Whether most types have an attribute of their own, which all their items have. */
  private static boolean differ(Map<String, List<Row>> types, String name) {
    Map<String, Integer> everywhere = Counts.of(types.values().stream().flatMap(Row::attributes));
    Predicate<List<Row>> hasOwn =
        rows ->
            rows.size() > 1
                && rows.get(0).item().keySet().stream()
                    .filter(one -> !one.equals(name))
                    .filter(one -> everywhere.getOrDefault(one, 0) == rows.size())
                    .anyMatch(one -> rows.stream().allMatch(row -> row.item().containsKey(one)));
    return types.size() > 1 && types.values().stream().filter(hasOwn).count() * 2 > types.size();
  }
}
