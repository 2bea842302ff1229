package dev.leanindex.functions.internal.declaration;

import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.mistakes.Names;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Rule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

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
          "until",
          "shards");

  private final FieldDeclarations fields;
  private final Map<String, @Nullable GlobalIndex> globalIndexes;
  private final Map<String, AttributeValue.Type> keyTypes;

  /** The keys that an index has by default, by attribute. */
  private final Map<String, IndexKey> given = new HashMap<>();

  /** Null stands for an index whose own declaration is wrong. */
  IndexDeclarations(
      FieldDeclarations fields,
      Map<String, @Nullable GlobalIndex> globalIndexes,
      Map<String, AttributeValue.Type> keyTypes) {
    this.keyTypes = keyTypes;
    this.fields = fields;
    this.globalIndexes = globalIndexes;
    fields.all().stream().filter(Field::isStored).forEach(this::offer);
  }

  /** Makes a key the default of its attribute. */
  void offer(IndexKey key) {
    given.put(key.attribute(), key);
  }

  /**
   * The keys that the owner, an entity or an index, has under these partition and sort attributes.
   */
  Optional<List<IndexKey>> keys(Node owner, List<List<String>> sides, boolean sharded) {
    Node key = owner.get("key");
    List<String> attributes = sides.stream().flatMap(List::stream).toList();
    List<List<Node>> written =
        key.elements().stream().map(Node::elements).filter(side -> !side.isEmpty()).toList();
    List<Node> templates = written.stream().flatMap(List::stream).toList();
    if (key.isPresent()
        && !written.stream()
            .map(List::size)
            .toList()
            .equals(sides.stream().map(List::size).toList())) {
      key.mistake(
          attributes.size() == sides.size()
              ? "key needs a template for each of %s. Write %d, in [ ]."
                  .formatted(attributes, attributes.size())
              : "key needs a template for each of %s. Write them in just such lists."
                  .formatted(sides));
      return Optional.empty();
    }
    List<IndexKey> keys = new ArrayList<>();

    for (int i = 0; i < attributes.size(); i++) {
      String attribute = attributes.get(i);
      boolean bucket = sharded && i == 0;
      if (key.isPresent()) {
        Node template = templates.get(i);
        template
            .text()
            .filter(fields::areSound)
            .flatMap(text -> template.attempt(() -> derived(attribute, text, bucket)))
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

  private IndexKey derived(String attribute, String template, boolean bucket) {
    Field[] all = fields.all().toArray(Field[]::new);
    if (bucket) {
      return DerivedKey.sharded(attribute, template, all);
    }
    return template.equals("{#shard}") && keyTypes.get(attribute) == AttributeValue.Type.N
        ? DerivedKey.shardNumber(attribute)
        : DerivedKey.of(attribute, template, all);
  }

  /** A count, or the first and the last number. Empty if it is wrong. */
  private static Optional<Index> withShards(Index index, Node shards) {
    List<Integer> numbers =
        shards.elements().stream()
            .flatMap(
                one ->
                    Stream.ofNullable(
                        one.value() instanceof BigDecimal number ? number.toPlainString() : null))
            .filter(digits -> digits.matches("[0-9]{1,9}"))
            .map(Integer::valueOf)
            .toList();
    boolean range = shards.value() instanceof List;
    if (numbers.size() != (range ? 2 : 1) || numbers.size() != shards.elements().size()) {
      shards.mistake(
          "shards must be a count, such as 8, or the first and the last number, such as [1, 8].");
      return Optional.empty();
    }
    return shards.attempt(
        () -> range ? index.shards(numbers.get(0), numbers.get(1)) : index.shards(numbers.get(0)));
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
    Node shards = index.get("shards");
    Index read =
        (index.get("each").isPresent() ? inSideTable(index) : inIndex(index))
            .flatMap(keyed -> shards.isPresent() ? withShards(keyed, shards) : Optional.of(keyed))
            .orElse(null);
    if (read == null) {
      return Optional.empty();
    }
    if (parameter.isPresent() && !read.partition().isOneField()) {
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
        : keys(
                index,
                Stream.of(global.partitionKey(), global.sortKey())
                    .filter(side -> !side.isEmpty())
                    .toList(),
                sharded)
            .map(keys -> projected(on(index, keys, global.partitionKey().size()), global));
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
        keys(
            index,
            List.of(List.of(SideKeys.LIST), List.of(SideKeys.POSITION)).subList(0, templates),
            false);
    Field set = fields.named(each).orElse(null);
    if (set == null || declared.isEmpty()) {
      return Optional.empty();
    }
    List<IndexKey> keys = new ArrayList<>(declared.get());
    if (keys.isEmpty() || (templates == 1 && !keys.get(0).template().fields().contains(set))) {
      keys.add(0, set);
    }
    return each.attempt(() -> on(index, keys, 1).each(set));
  }

  private static Index on(Node index, List<IndexKey> keys, int partition) {
    return Index.on(index.name(), keys.subList(0, partition), keys.subList(partition, keys.size()));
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
