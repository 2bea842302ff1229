package dev.leanindex.init.internal;

import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A collection: a partition that holds items of several entities.
 *
 * @param index empty for the table
 * @param mixed how many such partitions the sample has
 */
record SharedPartition(String name, String index, String template, int entities, long mixed) {
  /** {@code routes} has the names that are taken, and gets these. */
  static List<SharedPartition> find(
      TableLayout table, List<EntityDraft> entities, Set<String> routes) {
    List<SharedPartition> found = new ArrayList<>();
    if (table.key().size() == 2) {
      found.addAll(find("", table.key().get(0), entities, routes));
    }
    for (GlobalIndex index : table.indexes()) {
      if (index.isLocal() || index.partitionKey().size() > 1 || index.sortKey().size() > 1) {
        continue;
      }
      List<EntityDraft> members =
          entities.stream().filter(entity -> !entity.membersOf(index).isEmpty()).toList();
      found.addAll(find(index.name(), index.key().get(0), members, routes));
    }
    return found;
  }

  private static List<SharedPartition> find(
      String index, String attribute, List<EntityDraft> entities, Set<String> routes) {
    List<SharedPartition> found = new ArrayList<>();
    for (List<EntityDraft> sharing :
        Counts.grouped(entities, entity -> entity.template(attribute).orElseThrow().literals())
            .values()) {
      Template key = sharing.get(0).template(attribute).orElseThrow();
      Stream<AttributeValue> partitions =
          sharing.stream()
              .flatMap(
                  entity ->
                      entity.rows().stream()
                          .map(row -> row.item().get(attribute))
                          .filter(Objects::nonNull)
                          .distinct());
      long mixed = Counts.of(partitions).values().stream().filter(count -> count > 1).count();
      if (key.shards() == null
          && sharing.size() > 1
          && !key.slots().isEmpty()
          && (mixed > 0 || !key.isLone())) {
        String field = key.columns().get(key.slots().size() - 1).name();
        String noun = Words.route(field.replaceFirst("(?<=.)Id$", ""), "item");
        String name = noun + "Details";
        if (routes.contains(Words.lower(name))) {
          name = index.isEmpty() ? noun + "Collection" : Words.route(noun + " in " + index, "item");
        }
        found.add(
            new SharedPartition(
                Words.unique(name, routes), index, key.toString(), sharing.size(), mixed));
      }
    }
    return found;
  }

  void writeTo(Yaml collections) {
    Map<String, Object> members = new LinkedHashMap<>();
    if (!index.isEmpty()) {
      members.put("index", index);
    }
    members.put("key", template);
    collections.put(
        name,
        members,
        "%d entities, which meet in %s".formatted(entities, Counts.text(mixed, "partition")));
  }
}
