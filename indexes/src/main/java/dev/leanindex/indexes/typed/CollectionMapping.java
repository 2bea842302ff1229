package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.ItemCollection;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which record of a sealed interface stands for which entity of a collection. */
final class CollectionMapping {

  private final ItemCollection collection;
  private final Class<?> type;
  private final Map<Table, RecordMapping> byEntity = new LinkedHashMap<>();
  private final List<String> mistakes = new ArrayList<>();

  CollectionMapping(ItemCollection collection, Class<?> type) {
    this.collection = collection;
    this.type = type;
    List<Table> members = collection.physical().entities().stream().filter(this::isIn).toList();
    leaves(type).distinct().forEach(leaf -> match(leaf, members));
    if (mistakes.isEmpty()) {
      members.stream()
          .filter(entity -> !byEntity.containsKey(entity))
          .forEach(entity -> mistakes.add(lacks(entity)));
    }
    if (!mistakes.isEmpty()) {
      throw new IllegalArgumentException(
          "%s does not fit %s:\n%s"
              .formatted(
                  type.getSimpleName(),
                  collection,
                  String.join("\n", mistakes).indent(2).stripTrailing()));
    }
  }

  private static Stream<Class<?>> leaves(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(CollectionMapping::leaves)
        : Stream.of(type);
  }

  /** Whether it declares the collection's partition, whatever it calls the fields in that. */
  private boolean isIn(Table entity) {
    Index list = collection.list();

    return (list.isTableItself() ? Stream.of(entity.itself()) : entity.indexes().stream())
        .filter(own -> list.isTableItself() || own.name().equals(list.name()))
        .anyMatch(own -> literals(own).equals(literals(list)));
  }

  private static List<List<String>> literals(Index list) {
    return list.partition().keys().stream().map(key -> key.template().literals()).toList();
  }

  private void match(Class<?> leaf, List<Table> members) {
    String name = leaf.getSimpleName();
    if (!leaf.isRecord()) {
      mistakes.add(name + " is neither a record nor sealed.");
      return;
    }
    List<Table> all = collection.physical().entities();
    Optional<String> declared = RecordType.declaredName(leaf);
    Map<Table, RecordMapping> tried = new LinkedHashMap<>();
    for (Table entity : all) {
      if (declared.map(entity.name()::equals).orElse(true)) {
        tried.put(entity, new RecordMapping(entity, leaf));
      }
    }
    if (tried.isEmpty()) {
      mistakes.add(
          "%s is declared as %s, and the entities are %s."
              .formatted(name, Refusal.quote(declared.orElse("")), all));
      return;
    }
    RecordMapping nearest =
        Collections.min(tried.values(), Comparator.comparingInt(one -> one.mistakes().size()));
    tried.values().removeIf(one -> !one.mistakes().isEmpty());
    if (members.stream().anyMatch(tried::containsKey)) {
      tried.keySet().retainAll(members);
    }
    if (tried.isEmpty()) {
      mistakes.add(nearest.complaint());
    } else if (tried.size() > 1) {
      mistakes.add(
          "%s fits each of %s. Name its entity with @DeclaredAs.".formatted(name, tried.keySet()));
    } else {
      tried.forEach(
          (entity, mapping) -> {
            if (byEntity.putIfAbsent(entity, mapping) != null) {
              mistakes.add(name + " is a second record for " + entity + ".");
            }
          });
    }
  }

  private String lacks(Table entity) {
    return "%s has no record for %s. Add one, if only an empty one with @DeclaredAs(\"%2$s\")."
        .formatted(type.getSimpleName(), entity);
  }

  List<Field> fields() {
    return byEntity.values().stream().flatMap(one -> one.fields().stream()).distinct().toList();
  }

  Object read(Item item) {
    Table entity = collection.physical().entity(String.valueOf(item.values().get(Item.ENTITY)));
    RecordMapping mapping = byEntity.get(entity);
    if (mapping == null) {
      throw new UnreadableItem(
          RecordMapping.describe(entity, item) + " is in the collection. " + lacks(entity),
          item,
          null);
    }
    return mapping.read(item);
  }
}
