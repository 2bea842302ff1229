package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.internal.keys.KeyTemplate;
import dev.leanindex.indexes.internal.mistakes.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
      PhysicalTable physical, String name, @Nullable String indexName, String template) {
    List<String> attributes =
        indexName == null
            ? physical.key()
            : Names.find("index", indexName, physical.indexes(), GlobalIndex::name).key();
    List<IndexKey> keys = new ArrayList<>();
    keys.add(partition(physical, attributes.get(0), template));
    if (attributes.size() == 2) {
      String sort = attributes.get(1);
      keys.add(
          switch (physical.typeOf(sort)) {
            case N -> Field.number(sort);
            case B -> Field.binary(sort);
            default -> Field.text(sort);
          });
    }
    Index list = indexName == null ? Index.tableItself(name, keys) : Index.on(indexName, keys);
    return new ItemCollection(name, physical, list);
  }

  /** Its fields are those of the entities, first of all of one that has this very key. */
  private static IndexKey partition(PhysicalTable physical, String attribute, String template) {
    Map<String, Field> fields = new LinkedHashMap<>();
    List<Index> sharing = new ArrayList<>();
    for (Table entity : physical.entities()) {
      entity.fields().forEach(field -> fields.putIfAbsent(field.name(), field));
      entity.declaredLists().stream()
          .filter(list -> list.partition().attribute().equals(attribute))
          .forEach(sharing::add);
    }
    // The shards of one entity must be read, whatever the others do.
    sharing.sort(Comparator.comparing(list -> !list.isSharded()));
    for (Index list : sharing) {
      if (list.partition().template().toString().equals(template)) {
        return list.partition();
      }
    }
    KeyTemplate own = KeyTemplate.parse(template, List.copyOf(fields.values()));
    List<Index> near =
        sharing.stream().filter(list -> own.beginsLike(list.partition().template())).toList();
    if (near.isEmpty() && !sharing.isEmpty()) {
      List<String> known =
          sharing.stream().map(list -> list.partition().template().toString()).distinct().toList();
      throw new IllegalArgumentException(Names.unknown("partition", template, known));
    }
    Field[] named = own.fields().toArray(Field[]::new);
    return near.stream().anyMatch(Index::isSharded)
        ? DerivedKey.sharded(attribute, template, named)
        : DerivedKey.of(attribute, own);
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
