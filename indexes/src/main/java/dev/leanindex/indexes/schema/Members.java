package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import java.util.ArrayList;
import java.util.List;

/**
 * The set of an {@link Index#each} list. The list's keys name a field that stands for one member.
 */
record Members(Field set, Field member) {

  static Members of(Field set) {
    if (set.kind() != FieldKind.SET) {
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
    Placeholder format = placeholders.remove(place);
    literals.remove(place + 1);
    if (!placeholders.isEmpty() && literals.get(placeholders.size()).isEmpty()) {
      literals.set(placeholders.size(), Attributes.SEPARATOR);
    }
    placeholders.add(format.of(member));
    literals.add("");
    KeyTemplate moved = new KeyTemplate(List.copyOf(literals), List.copyOf(placeholders));
    List<IndexKey> keys = new ArrayList<>(List.of(DerivedKey.copy(SideKeys.LIST, moved)));
    declared.stream()
        .skip(1)
        .forEach(sort -> keys.add(DerivedKey.copy(SideKeys.SORT, sort.template())));
    return keys;
  }
}
