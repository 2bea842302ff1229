package dev.leanindex.init.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * The items that are taken for one entity.
 *
 * @param type their value of the type attribute, or empty
 * @param labels the constant words in each attribute of the table's key
 * @param merged whether keys of several forms are among them, which no templates tell apart
 * @param narrow whether digits and times in the key are typed as such, to keep other keys out
 */
record Group(
    String type, List<Row> rows, List<List<String>> labels, boolean merged, boolean narrow) {

  Group narrowed() {
    return new Group(type, rows, labels, merged, true);
  }

  /** The groups as one, with the labels that they all have. */
  static Group of(List<Group> groups) {
    List<List<String>> shared = new ArrayList<>();
    for (int k = 0; k < groups.get(0).labels.size(); k++) {
      List<String> words = new ArrayList<>(groups.get(0).labels.get(k));
      for (Group group : groups) {
        words.retainAll(group.labels.get(k));
      }
      shared.add(words);
    }
    List<Row> rows = groups.stream().flatMap(group -> group.rows.stream()).toList();
    boolean differ =
        groups.stream().anyMatch(group -> group.merged || !group.labels.equals(shared));
    return new Group(groups.get(0).type, rows, shared, differ, false);
  }

  /** The last label of an attribute of the key, or empty. */
  String lastLabel(int position) {
    List<String> words = position < labels.size() ? labels.get(position) : List.of();
    return words.isEmpty() ? "" : words.get(words.size() - 1);
  }

  List<String> allLabels() {
    return labels.stream().flatMap(List::stream).toList();
  }
}
