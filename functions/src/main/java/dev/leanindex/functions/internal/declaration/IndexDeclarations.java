package dev.leanindex.functions.internal.declaration;

import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys of one entity of the file, and how it appears in each index. */
final class IndexDeclarations {
  static final List<String> MEMBERS =
      List.of(
          "key",
          "when",
          "selectedBy",
          "order",
          "sharded",
          "parameter",
          "onlyWhen",
          "each",
          "until");

  private final FieldDeclarations fields;
  private final Map<String, @Nullable GlobalIndex> globalIndexes;

  /** The keys that an index has by default, by attribute. */
  private final Map<String, IndexKey> given = new HashMap<>();

  /** Null stands for an index whose own declaration is wrong. */
  IndexDeclarations(FieldDeclarations fields, Map<String, @Nullable GlobalIndex> globalIndexes) {
    this.fields = fields;
    this.globalIndexes = globalIndexes;
    fields.all().stream().filter(Field::isStored).forEach(this::offer);
  }

  /** Makes a key the default of its attribute. */
  void offer(IndexKey key) {
    given.put(key.attribute(), key);
  }

  /** The keys that the owner, an entity or an index, has under these attributes. */
  Optional<List<IndexKey>> keys(Node owner, List<String> attributes, boolean sharded) {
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

  /** Empty if it is wrong. */
  Optional<Index> read(Node index) {
    index.allowing(MEMBERS);
    Optional<Rule> rule = fields.rule(index.get("when"));
    Optional<String> flag = index.get("selectedBy").text();
    Optional<String> parameter = index.get("parameter").text();
    Optional<String> order = index.get("order").oneOf("order", List.of("asc", "desc"));
    Node until = index.get("until");
    boolean waits = until.oneOf("until", List.of("now")).isPresent();
    Index read = (index.get("each").isPresent() ? inSideTable(index) : inIndex(index)).orElse(null);
    if (read == null) {
      return Optional.empty();
    }
    if (parameter.isPresent() && !read.partition().template().isLone()) {
      index
          .get("parameter")
          .mistake("parameter renames a partition key that is just one field. Remove it.");
    }
    read = rule.map(read::when).orElse(read);
    read = parameter.map(read::selectedBy).orElse(read);
    read = flag.map(read::selectedByFlag).orElse(read);
    read = waits ? until.attempt(read::untilNow).orElse(read) : read;
    return Optional.of(order.equals(Optional.of("desc")) ? read.descending() : read);
  }

  private Optional<Index> inIndex(Node index) {
    if (!globalIndexes.containsKey(index.name())) {
      index.mistake(Names.unknown("index of the table", index.name(), globalIndexes.keySet()));
    }
    boolean sharded = index.get("sharded").flag(false);
    GlobalIndex global = globalIndexes.get(index.name());
    return global == null
        ? Optional.empty()
        : keys(index, global.key(), sharded).map(keys -> projected(on(index, keys), global));
  }

  /** The partition key is the member unless it says otherwise, so a lone other key is the sort. */
  private Optional<Index> inSideTable(Node index) {
    index.requireForm(
        index.name(), "[A-Za-z0-9_.-]{1,255}", "up to 255 letters, digits, _ . and -");
    if (index.get("sharded").flag(false)) {
      index.forbidding(
          List.of("sharded"), "cannot go with each, which gives each member a partition");
    }
    Node each = index.get("each");
    Node key = index.get("key");
    int templates = key.elements().size();
    if (templates > 2) {
      key.mistake("key is one template or two, such as [\"{tags}\", \"{createdAt}\"].");
      return Optional.empty();
    }
    Optional<List<IndexKey>> declared =
        keys(index, List.of(SideKeys.LIST, SideKeys.POSITION).subList(0, templates), false);
    Field set = fields.named(each).orElse(null);
    if (set == null || declared.isEmpty()) {
      return Optional.empty();
    }
    List<IndexKey> keys = new ArrayList<>(declared.get());
    if (keys.isEmpty() || (templates == 1 && !keys.get(0).template().fields().contains(set))) {
      keys.add(0, set);
    }
    return each.attempt(() -> on(index, keys).each(set));
  }

  private static Index on(Node index, List<IndexKey> keys) {
    return keys.size() == 1
        ? Index.on(index.name(), keys.get(0))
        : Index.on(index.name(), keys.get(0), keys.get(1));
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
}
