package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.keys.ShardNumber;
import dev.leanindex.indexes.internal.mistakes.Names;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list of the items of every entity under one partition of a table or of an index. */
public final class ItemCollection {

  private final String name;
  private final PhysicalTable physical;
  private final Index list;

  private ItemCollection(String name, PhysicalTable physical, Index list) {
    this.name = name;
    this.physical = physical;
    this.list = list;
  }

  /** Throws an IllegalArgumentException that says what is wrong. */
  static ItemCollection of(
      PhysicalTable physical, String name, @Nullable String indexName, List<String> templates) {
    GlobalIndex index =
        indexName == null
            ? GlobalIndex.on(name, physical.key().toArray(String[]::new))
            : Names.find("index", indexName, physical.indexes(), GlobalIndex::name);
    if (templates.size() != index.partitionKey().size()) {
      throw new IllegalArgumentException(
          "key needs a template for each of " + index.partitionKey() + ".");
    }
    List<IndexKey> partition = new ArrayList<>();
    for (String attribute : index.partitionKey()) {
      partition.add(partition(physical, attribute, templates.get(partition.size())));
    }
    List<Field> sort =
        index.sortKey().stream()
            .map(
                attribute ->
                    switch (physical.typeOf(attribute)) {
                      case N -> Field.number(attribute);
                      case B -> Field.binary(attribute);
                      default -> Field.text(attribute);
                    })
            .toList();
    Index list = Index.on(index.name(), partition, sort);
    return new ItemCollection(
        name, physical, indexName == null ? Index.tableItself(name, list.keys()) : list);
  }

  /** Its fields are those of the entities, first of all of one that has this very key. */
  private static IndexKey partition(PhysicalTable physical, String attribute, String template) {
    Map<String, Field> fields = new LinkedHashMap<>();
    List<IndexKey> sharing = new ArrayList<>();
    List<IndexKey> same = new ArrayList<>();
    List<IndexKey> lowered = new ArrayList<>();
    for (Table entity : physical.entities()) {
      entity.fields().forEach(field -> fields.putIfAbsent(field.name(), field));
      for (Index list : entity.declaredLists()) {
        for (IndexKey key : list.partition().keys()) {
          String text = key.template().toString();
          if (key.attribute().equals(attribute)) {
            sharing.add(key);
            if (entity.hasLowerCaseKeys()) {
              lowered.add(key);
            }
            if (text.equals(template)
                || (entity.hasLowerCaseKeys()
                    && text.replace(":lower}", "}").equalsIgnoreCase(template))) {
              same.add(key);
            }
          }
        }
      }
    }
    List<String> spellings =
        same.stream().map(key -> key.template().toString()).distinct().toList();
    if (spellings.size() > 1) {
      throw new IllegalArgumentException(
          "Its entities spell this partition as %s, so no list has them all. Give them one keyCase."
              .formatted(spellings));
    }
    if (!same.isEmpty()) {
      return withShardsOfAll(
          same.stream().filter(IndexKey::isSharded).findFirst().orElse(same.get(0)), same);
    }
    KeyTemplate parsed = KeyTemplate.parse(template, List.copyOf(fields.values()));
    KeyTemplate own =
        lowered.stream().anyMatch(key -> parsed.inLowerCase().beginsLike(key.template()))
            ? parsed.inLowerCase()
            : parsed;
    List<IndexKey> near = sharing.stream().filter(key -> own.beginsLike(key.template())).toList();
    if (near.isEmpty() && !sharing.isEmpty()) {
      List<String> known =
          sharing.stream().map(key -> key.template().toString()).distinct().toList();
      throw new IllegalArgumentException(Names.unknown("partition", template, known));
    }
    return near.stream().anyMatch(IndexKey::isSharded)
        ? DerivedKey.sharded(attribute, own)
        : withShardsOfAll(DerivedKey.of(attribute, own), near);
  }

  /** The shards of each entity must be read, whatever the others have. */
  private static IndexKey withShardsOfAll(IndexKey key, List<IndexKey> keys) {
    if (key.template().shard().isEmpty()) {
      return key;
    }
    IntSummaryStatistics all =
        keys.stream()
            .flatMap(one -> one.template().shard().stream())
            .flatMapToInt(shard -> IntStream.of(shard.first(), shard.first() + shard.count() - 1))
            .summaryStatistics();
    if (all.getCount() == 0) {
      throw new IllegalArgumentException(
          "No entity has {#shard} in " + key + ". Write the template as they have it.");
    }
    if (all.getMax() - all.getMin() >= ShardNumber.MAX) {
      throw new IllegalArgumentException(
          "Its entities' shards span more than "
              + ShardNumber.MAX
              + " numbers. Give them the same shards.");
    }
    return DerivedKey.changed(
        key,
        template ->
            template.withShards(all.getMin(), all.getMax() - all.getMin() + 1, key.storedType()));
  }

  public String name() {
    return name;
  }

  public PhysicalTable physical() {
    return physical;
  }

  /** Its partition, and the sort key as it is stored. */
  public Index list() {
    return list;
  }

  @Override
  public String toString() {
    return name;
  }
}
