package dev.leanindex.init.internal;

import dev.leanindex.functions.internal.declaration.Declaration;
import dev.leanindex.indexes.internal.mistakes.Mistake;
import dev.leanindex.indexes.schema.GlobalIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** The guesses about one table: which entities it holds, and which partitions they share. */
final class TableDraft {
  private static final int MOST_ENTITIES = 200;

  private final Sample sample;
  private final TableLayout table;
  private final String name;
  private final Optional<TypeAttribute> type;
  private final @Nullable String typeAttribute;
  private final List<Trial> entities = new ArrayList<>();
  private final List<SharedPartition> collections = new ArrayList<>();

  /** {@code routes} has those of the file's other tables, and gets this one's. */
  TableDraft(Sample sample, String name, Set<String> routes) {
    this.sample = sample;
    this.name = name;
    table = sample.table();
    List<Group> groups = KeyShapes.of(table, sample.rows(), "");
    type = TypeAttribute.find(sample, groups);
    typeAttribute = type.filter(TypeAttribute::declared).map(TypeAttribute::name).orElse(null);
    if (typeAttribute != null) {
      groups = byType(typeAttribute);
    } else if (groups.isEmpty()) {
      List<List<String>> labels = Collections.nCopies(table.key().size(), List.of());
      groups = List.of(new Group("", List.of(), labels, false, false));
    }
    for (List<Group> tried = List.of(); !groups.equals(tried); ) {
      tried = groups;
      groups = draft(groups, new HashSet<>(routes));
    }
    entities.sort(
        Comparator.comparing(TableDraft::partition)
            .thenComparing(
                one -> !partition(one).contains("{" + one.draft().columns().noun() + "Id}"))
            .thenComparing(one -> one.entity().keyFields().size())
            .thenComparing(one -> one.draft().name()));
    entities.forEach(one -> routes.add(Words.lower(one.draft().name())));
    collections.addAll(SharedPartition.find(table, drafts(), routes));
    if (!collections.isEmpty()) {
      dropRefusedCollections();
    }
  }

  /** As where entities spell one partition in different ways. */
  private void dropRefusedCollections() {
    Yaml file = new Yaml();
    writeTo(file.block("tables", ""), 0);
    List<Mistake> mistakes = new ArrayList<>();
    Declaration.read(file.tree(), mistakes);
    for (Mistake mistake : mistakes) {
      collections.removeIf(
          one ->
              Collections.indexOfSubList(mistake.path(), List.of("collections", one.name())) > 0);
    }
  }

  private static String partition(Trial entity) {
    return entity.draft().key().get(0).toString();
  }

  private List<Group> byType(String attribute) {
    Map<String, List<Row>> types = Counts.grouped(sample.rows(), row -> row.text(attribute));
    types.remove("");
    List<Group> groups = new ArrayList<>();
    types.forEach(
        (value, rows) ->
            Counts.grouped(KeyShapes.of(table, rows, value), Group::labels)
                .values()
                .forEach(alike -> groups.add(Group.of(alike))));
    return groups;
  }

  /** Drafts an entity for each group. Where one fits another's items, returns better groups. */
  private List<Group> draft(List<Group> unsorted, Set<String> routes) {
    List<Group> groups = new ArrayList<>(unsorted);
    groups.sort(Comparator.comparingInt(group -> -group.rows().size()));
    List<Group> declared = groups.subList(0, Math.min(groups.size(), MOST_ENTITIES));
    Naming naming = new Naming(table, declared, type);
    List<String> names = naming.entities(routes);
    entities.clear();
    for (int i = 0; i < declared.size(); i++) {
      Group group = declared.get(i);
      String route = names.get(i);
      entities.add(
          Trial.of(
              caution -> new EntityDraft(sample, naming, group, route, typeAttribute, caution),
              this::alone));
    }
    List<Group> better = new ArrayList<>();
    BitSet settled = new BitSet();
    boolean overlap = false;
    for (int i = 0; i < groups.size(); i++) {
      if (settled.get(i)) {
        continue;
      }
      Group group = groups.get(i);
      BitSet fitting = i < declared.size() ? entities.get(i).fitting(groups) : new BitSet();
      fitting.clear(i);
      overlap |= !fitting.isEmpty();
      if (fitting.isEmpty()) {
        continue;
      }
      settled.set(i);
      if (group.narrow()) {
        fitting.andNot(settled);
        settled.or(fitting);
        fitting.set(i);
        better.add(Group.of(fitting.stream().mapToObj(groups::get).toList()));
      } else {
        better.add(group.narrowed());
      }
    }
    IntStream.range(0, groups.size())
        .filter(i -> !settled.get(i))
        .forEach(i -> better.add(groups.get(i)));
    return overlap ? better : unsorted;
  }

  private List<EntityDraft> drafts() {
    return entities.stream().map(Trial::draft).toList();
  }

  private Yaml alone(EntityDraft entity) {
    Yaml file = new Yaml();
    Yaml own = file.block("tables", "").block(name, "");
    writeLayout(own, List.of(entity));
    new EntityText(entity).writeTo(own.block("entities", ""), Integer.MAX_VALUE);
    return file;
  }

  void writeTo(Yaml tables, int mostFields) {
    int count = sample.rows().size();
    Yaml own = tables.block(name, (sample.whole() ? "" : "a sample of ") + Counts.items(count));
    writeLayout(own, drafts());
    if (table.existing() != null) {
      own.put("existing", table.existing(), "so no stack owns it, and migrate drops no index");
    }
    table.remarks().forEach(own::decide);
    if (table.ttl() == null) {
      drafts().stream()
          .flatMap(entity -> entity.fields().stream())
          .filter(column -> column.type() == AttributeValue.Type.N)
          .map(Column::title)
          .filter(title -> title.matches("(?i)_?ttl|timeToLive"))
          .findFirst()
          .map(
              "If DynamoDB expires items by %s, add ttl: %1$s. Reads then leave out the expired ones."
                  ::formatted)
          .ifPresent(own::decide);
    }
    if (!collections.isEmpty()) {
      Yaml block = own.block("collections", "");
      collections.forEach(collection -> collection.writeTo(block));
    }
    if (count == 0) {
      own.decide(
          "The table has no items, so this entity is only its keys. Run init again once it has some.");
    }
    Yaml block = own.block("entities", "");
    drafts().forEach(entity -> new EntityText(entity).writeTo(block, mostFields));
  }

  private void writeLayout(Yaml own, List<EntityDraft> declared) {
    own.put("name", table.name(), "");
    own.put("key", table.key(), "");
    type.ifPresent(found -> writeType(own, found));
    if (table.ttl() != null) {
      own.put("ttl", table.ttl(), "");
    }
    Map<String, Object> keyTypes = new LinkedHashMap<>();
    Yaml indexes = table.indexes().isEmpty() ? new Yaml() : own.block("indexes", "");
    for (GlobalIndex index : table.indexes()) {
      Map<String, Object> members =
          new LinkedHashMap<>(Map.of("key", TableLayout.spelling(index, attribute -> attribute)));
      if (index.isLocal()) {
        members.put("local", true);
      }
      if (index.projection() == ProjectionType.ALL) {
        members.put("projection", "all");
      } else if (!index.included().isEmpty()) {
        members.put("projection", index.included());
      }
      long count = table.countIn(index, sample.rows());
      indexes.put(
          index.name(), members, count == 0 ? "no item was seen in it" : Counts.items(count));
      for (String attribute : index.key()) {
        AttributeValue.Type keyType = table.typeOf(attribute);
        if (keyType != AttributeValue.Type.S
            && declared.stream()
                .allMatch(
                    entity ->
                        entity.template(attribute).filter(key -> key.shards() == null).isEmpty())) {
          keyTypes.put(attribute, keyType == AttributeValue.Type.N ? "number" : "binary");
        }
      }
    }
    if (!keyTypes.isEmpty()) {
      own.put("keyTypes", keyTypes, "");
    }
  }

  private void writeType(Yaml own, TypeAttribute found) {
    int count = sample.rows().size();
    if (found.declared()) {
      own.put(
          "typeAttribute",
          found.name(),
          "in %d of %d, with %s"
              .formatted(count - found.lacking(), count, Counts.text(found.kinds(), "value")));
    } else {
      own.decide(
          "%s looks like a typeAttribute, but is missing in %d of %d, which would be undeclared. The keys tell the entities apart instead."
              .formatted(found.name(), found.lacking(), count));
    }
  }

  /** What was drafted, and what an audit of the sample finds. */
  List<String> summary() {
    int count = sample.rows().size();
    if (count == 0) {
      return List.of(name + " is empty, so its draft has only the keys.");
    }
    int undeclared = count - drafts().stream().mapToInt(entity -> entity.rows().size()).sum();
    int defects = entities.stream().mapToInt(Trial::defects).sum();
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s: %s. By this draft, %s of the %s %s a finding."
            .formatted(
                name,
                Counts.text(entities.size(), "entity"),
                defects == 0 ? "none" : defects,
                Counts.items(count),
                defects > 1 ? "have" : "has"));
    if (undeclared > 0) {
      lines.add(
          "%s: left undeclared are %s with no type, or past the limit of %d entities."
              .formatted(name, Counts.items(undeclared), MOST_ENTITIES));
    }
    return lines;
  }
}
