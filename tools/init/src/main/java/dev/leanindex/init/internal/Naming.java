package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names a table's entities, and what the labels in its keys stand for. */
final class Naming {
  private static final int LONGEST_ABBREVIATION = 4;

  private final TableLayout table;
  private final List<Group> groups;
  private final List<String> kinds = new ArrayList<>();
  private final Set<String> labels = new LinkedHashSet<>();
  private final Set<String> partitionLabels = new HashSet<>();
  private final Map<String, String> nouns = new HashMap<>();

  Naming(TableLayout table, List<Group> groups, Optional<TypeAttribute> type) {
    this.table = table;
    this.groups = groups;
    for (Group group : groups) {
      Stream<String> said =
          group.rows().stream()
              .map(row -> type.map(known -> row.text(known.name())).orElse(row.facet()));
      Map<String, Integer> counts = Counts.of(said.filter(kind -> !kind.isEmpty()));
      kinds.add(counts.size() == 1 ? counts.keySet().iterator().next() : "");
      labels.addAll(group.allLabels());
      partitionLabels.addAll(group.labels().get(0));
    }
  }

  /** Whether the label is in some entity's key, where it announces that entity's id. */
  boolean isLabel(String word) {
    return labels.contains(word);
  }

  boolean labelsPartition(String word) {
    return partitionLabels.contains(word);
  }

  /** The singular that a label stands for: c is customer, where customers have it in their key. */
  String noun(String label) {
    return nouns.computeIfAbsent(label, this::expand);
  }

  private String expand(String label) {
    String word = Words.singular(Words.camel(label, "part"));
    if (word.length() > LONGEST_ABBREVIATION || Vocabulary.isLabel(word)) {
      return word;
    }
    List<String> owners = new ArrayList<>();
    List<String> users = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      List<String> own = groups.get(i).allLabels().stream().filter(this::isThing).toList();
      if (own.contains(label) && own.get(own.size() - 1).equals(label)) {
        owners.add(kinds.get(i));
      } else if (own.contains(label)) {
        users.add(Words.first(kinds.get(i)));
      }
    }
    return Stream.of(owners, users, List.copyOf(labels), List.of("user"))
        .flatMap(
            names ->
                names.stream()
                    .map(name -> Words.singular(Words.camel(name, "")))
                    .filter(name -> abbreviates(word, name))
                    .sorted(Comparator.comparingInt(String::length)))
        .findFirst()
        .orElse(word);
  }

  private boolean isThing(String label) {
    return !Vocabulary.isMarker(label);
  }

  private static boolean abbreviates(String brief, String name) {
    int at = 0;
    String full = Words.lower(name);
    for (char letter : Words.lower(brief).toCharArray()) {
      at = at < 0 ? at : full.indexOf(letter, at);
      at = at < 0 ? at : at + 1;
    }
    return at > 0 && name.length() > brief.length() + 1 && name.charAt(0) == brief.charAt(0);
  }

  /** A route for each group, none of which is among those taken. The set gets them. */
  List<String> entities(Set<String> taken) {
    List<String> wanted = IntStream.range(0, groups.size()).mapToObj(this::singular).toList();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      String name = wanted.get(i);
      String parent = parent(groups.get(i));
      if (Collections.frequency(wanted, name) > 1 && !name.startsWith(parent)) {
        name = parent + Words.capital(name);
      }
      String route = Words.plural(Words.route(name, "item"));
      if (taken.contains(Words.lower(route)) && Collections.frequency(wanted, name) == 1) {
        route = Words.route(table.name() + " " + route, "item");
      }
      names.add(Words.unique(route, taken));
    }
    return names;
  }

  private String parent(Group group) {
    return group.labels().get(0).isEmpty() ? "" : noun(group.labels().get(0).get(0));
  }

  private String singular(int position) {
    Group group = groups.get(position);
    if (!kinds.get(position).isEmpty()) {
      String kind = kinds.get(position);
      return Words.singular(Words.route(kind.substring(kind.lastIndexOf('.') + 1), "item"));
    }
    String partition = group.lastLabel(0);
    String sort = group.lastLabel(1);
    String owner = partition.isEmpty() ? "" : noun(partition);
    if (!sort.isEmpty() && !Vocabulary.isMarker(sort) && sort.length() + owner.length() > 1) {
      boolean trailing = !group.rows().get(0).text(table.key().get(0)).contains(partition + "#");
      return trailing && group.labels().get(0).size() > 1 ? owner : noun(sort);
    }
    if (!sort.isEmpty() && (owner.isEmpty() || !Vocabulary.isRoot(sort))) {
      return owner.endsWith(noun(sort)) ? owner : owner + Words.capital(noun(sort));
    }
    if (!owner.isEmpty() && (!sort.isEmpty() || table.key().size() == 1)) {
      return owner;
    }
    String last = table.key().get(table.key().size() - 1);
    if (Words.of(last).size() > 1 && Words.last(last).equals("id")) {
      return Words.route(last, "item").replaceFirst("Id$", "");
    }
    String plain =
        table.name().replaceAll("(?i)\\b(prod|dev|test|staging)\\b|(?<=.)table.*|[-_.]\\d+$", "");
    return groups.size() == 1 ? Words.singular(Words.route(plain, "item")) : owner + "Item";
  }
}
