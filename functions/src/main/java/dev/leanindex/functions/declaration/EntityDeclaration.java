package dev.leanindex.functions.declaration;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Names;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Action;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One entity of the file: first its table, and once that is built its routes. */
final class EntityDeclaration {

  static final List<String> MEMBERS =
      List.of(
          "type",
          "key",
          "fields",
          "indexes",
          "listing",
          "singular",
          "actions",
          "claim",
          "indexesFirst");
  static final List<String> INDEX_MEMBERS =
      List.of("key", "when", "selectedBy", "order", "sharded", "parameter", "onlyWhen");
  static final List<String> ACTION_MEMBERS = List.of("enters", "leaves", "set");
  static final List<String> CLAIM_MEMBERS = List.of("selectedBy", "field");

  private final Node node;
  private final Optional<String> typeAttribute;
  private final Map<String, @Nullable GlobalIndex> globalIndexes;
  private final FieldDeclarations fields;
  private final String type;
  private final String singular;

  /** The keys that an index has by default, by attribute. */
  private final Map<String, IndexKey> given = new HashMap<>();

  private boolean hasEveryIndex = true;

  EntityDeclaration(
      Node node, Optional<String> typeAttribute, Map<String, @Nullable GlobalIndex> globalIndexes) {
    this.node = node.allowing(MEMBERS);
    this.typeAttribute = typeAttribute;
    this.globalIndexes = globalIndexes;
    fields = new FieldDeclarations(node.required("fields", "{orderId: id}"));
    type = node.get("type").text().orElse(node.name());
    singular = node.get("singular").text().orElse(Resource.capitalized(node.name()));
    if (node.get("singular").isPresent()) {
      node.get("singular")
          .requireForm(singular, "[A-Z][A-Za-z0-9]*", "a capital, then letters and digits");
    }
  }

  String singular() {
    return singular;
  }

  /** Empty if its key is wrong. The rest is checked all the same. */
  Optional<Table.Builder> read(List<String> keyAttributes) {

    fields.all().stream()
        .filter(Field::isStored)
        .forEach(field -> given.put(field.attribute(), field));
    String constant = type.replace("{", "{{").replace("}", "}}");
    typeAttribute.ifPresent(attribute -> given.put(attribute, DerivedKey.of(attribute, constant)));
    Optional<List<IndexKey>> keys = keys(node, keyAttributes, false);
    keys.orElse(List.of()).forEach(key -> given.put(key.attribute(), key));
    List<Index> indexes = new ArrayList<>();
    for (Node index : node.get("indexes").members()) {
      readIndex(index).ifPresentOrElse(indexes::add, () -> hasEveryIndex = false);
    }
    boolean indexesFirst = node.get("indexesFirst").flag(false);
    return keys.map(
        key -> {
          Table.Builder table =
              key.size() == 1
                  ? Table.keyedBy(node.name(), key.get(0))
                  : Table.keyedBy(node.name(), key.get(0), key.get(1));
          List<Field> others = new ArrayList<>(fields.all());
          key.forEach(one -> others.removeAll(one.template().fields()));
          table
              .type(type)
              .fields(others.toArray(Field[]::new))
              .indexes(indexes.toArray(Index[]::new));
          return indexesFirst ? table.indexesFirst() : table;
        });
  }

  /** Whether a mistake of the model may only follow from one that was noted already. */
  boolean explains(List<String> path) {
    List<String> ownFields = node.get("fields").path();
    boolean ofField =
        path.size() > ownFields.size() && path.subList(0, ownFields.size()).equals(ownFields);
    return ofField && !hasEveryIndex;
  }

  private Optional<List<IndexKey>> keys(Node owner, List<String> attributes, boolean sharded) {
    Node key = owner.get("key");
    List<Node> templates = key.elements();
    if (key.isPresent() && templates.size() != attributes.size()) {
      key.mistake(
          "key needs a template for each of %s. Write %d, in [ ]."
              .formatted(attributes, attributes.size()));
      return Optional.empty();
    }
    List<IndexKey> keys = new ArrayList<>();
    Field[] all = fields.all().toArray(Field[]::new);
    for (int i = 0; i < attributes.size(); i++) {
      String attribute = attributes.get(i);
      boolean bucket = sharded && i == 0;
      if (key.isPresent()) {
        Node template = templates.get(i);
        template
            .text()
            .filter(fields::areSound)
            .flatMap(
                text ->
                    template.attempt(
                        () ->
                            bucket
                                ? DerivedKey.sharded(attribute, text, all)
                                : DerivedKey.of(attribute, text, all)))
            .ifPresent(keys::add);
      } else if (given.containsKey(attribute) && !bucket) {
        keys.add(given.get(attribute));
      } else if (fields.areDeclared()) {
        owner.mistake(
            "%s needs a key: no field is stored under %s. Add key: with a template for each of %s."
                .formatted(owner.name(), attribute, attributes));
        break;
      }
    }
    return Optional.of(keys).filter(found -> found.size() == attributes.size());
  }

  private Optional<Index> readIndex(Node index) {
    index.allowing(INDEX_MEMBERS);
    if (!globalIndexes.containsKey(index.name())) {
      index.mistake(Names.unknown("index of the table", index.name(), globalIndexes.keySet()));
    }
    Optional<Rule> rule = fields.rule(index.get("when"));
    Optional<String> flag = index.get("selectedBy").text();
    Optional<String> parameter = index.get("parameter").text();
    boolean descending =
        index
            .get("order")
            .oneOf("order", List.of("asc", "desc"))
            .filter("desc"::equals)
            .isPresent();
    boolean sharded = index.get("sharded").flag(false);
    GlobalIndex global = globalIndexes.get(index.name());
    List<IndexKey> keys = global == null ? null : keys(index, global.key(), sharded).orElse(null);
    if (global == null || keys == null) {
      return Optional.empty();
    }
    if (parameter.isPresent() && !keys.get(0).template().isLone()) {
      index
          .get("parameter")
          .mistake("parameter renames a partition key that is just one field. Remove it.");
    }
    Index read =
        keys.size() == 1
            ? Index.on(index.name(), keys.get(0))
            : Index.on(index.name(), keys.get(0), keys.get(1));
    read = rule.map(read::when).orElse(read);
    read = parameter.map(read::selectedBy).orElse(read);
    read = flag.map(read::selectedByFlag).orElse(read);
    return Optional.of(projected(descending ? read.descending() : read, global));
  }

  private Index projected(Index index, GlobalIndex global) {
    return switch (global.projection()) {
      case ALL -> index.includingAll();
      case INCLUDE ->
          index.including(
              global.included().stream()
                  .map(given::get)
                  .filter(Field.class::isInstance)
                  .map(Field.class::cast)
                  .toList());
      default -> index;
    };
  }

  Resource resource(PhysicalTable physical) {
    Table table = physical.entity(node.name());
    Resource.Builder resource = Resource.of(singular, table);
    if (node.get("listing").isPresent()) {
      resource.listing(
          node.get("listing").elements().stream()
              .flatMap(name -> fields.named(name).stream())
              .toArray(Field[]::new));
    }
    node.get("actions")
        .members()
        .forEach(action -> readAction(action, table).ifPresent(resource::action));
    if (node.get("claim").isPresent()) {
      readClaim(node.get("claim").allowing(CLAIM_MEMBERS), table, resource);
    }
    for (Index index : table.indexes()) {
      for (Node setting : node.get("indexes").get(index.name()).get("onlyWhen").members()) {
        setting.requireForm(
            setting.name(),
            "[a-z][A-Za-z0-9]*Index",
            "a name that ends in Index, such as listingIndex");
        setting.given().text().ifPresent(value -> resource.onlyWhen(setting.name(), value, index));
      }
    }
    return resource.build();
  }

  private Optional<Action> readAction(Node action, Table table) {
    action
        .allowing(ACTION_MEMBERS)
        .requireForm(action.name(), "[A-Za-z][A-Za-z0-9_-]*", "letters, digits, _ and -");
    boolean entering = action.get("enters").isPresent();
    Optional<Rule> rule = fields.rule(action.get(entering ? "enters" : "leaves"));
    List<Node> set = action.get("set").members();
    if (entering == action.get("leaves").isPresent() || set.size() != 1) {
      action.mistake(
          "An action has enters or leaves, and sets one field, as in {leaves: {status: open}, set: {status: done}}.");
      return Optional.empty();
    }
    Node value = set.get(0);
    Optional<Field> field =
        fields.named(value, value.name()).filter(named -> isSettable(value, named, table));
    Optional<Object> input = field.flatMap(known -> fields.input(known, value));
    if (rule.isEmpty() || field.isEmpty() || input.isEmpty()) {
      return Optional.empty();
    }
    return value.attempt(
        () ->
            entering
                ? Action.entering(action.name(), rule.get(), field.get(), input.get())
                : Action.leaving(action.name(), rule.get(), field.get(), input.get()));
  }

  private void readClaim(Node claim, Table table, Resource.Builder resource) {
    Map<String, Index> queues = new LinkedHashMap<>();
    for (Index index : table.indexes()) {
      index
          .flag()
          .filter(flag -> index.parameters().size() == 1)
          .ifPresent(flag -> queues.putIfAbsent(flag, index));
    }
    Node name = claim.required("field", "assigneeId");
    Field field = fields.named(name).filter(named -> isSettable(name, named, table)).orElse(null);
    Node selector = claim.required("selectedBy", "unassigned");
    Index queue =
        hasEveryIndex
            ? selector
                .oneOf("list that takes only a flag", List.copyOf(queues.keySet()))
                .map(queues::get)
                .orElse(null)
            : null;
    if (field != null && queue != null) {
      resource.claim(queue.selector(), field);
      if (!queue.rule().fields().contains(field) && node.mistakes().isEmpty()) {
        name.mistake(
            "Setting %s must take an item out of %s. Add %1$s: {present: false} to its when."
                .formatted(field, queue));
      }
    }
  }

  private static boolean isSettable(Node where, Field field, Table table) {
    boolean settable =
        !table.keyFields().contains(field)
            && !field.isKept()
            && !(field.isFixed()
                && (field.isRequired() || field.defaultAt(Instant.EPOCH).isPresent()));
    if (!settable) {
      where.mistake(field + " cannot be changed by a caller. Set another field.");
    }
    return settable;
  }
}
