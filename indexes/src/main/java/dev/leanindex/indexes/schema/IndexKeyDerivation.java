package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.schema.KeyTemplate.Absent;
import dev.leanindex.indexes.schema.KeyTemplate.Rendered;
import dev.leanindex.indexes.schema.KeyTemplate.Rendering;
import dev.leanindex.indexes.schema.KeyTemplate.Unusable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Works out an unpacked item's index keys from its fields. */
final class IndexKeyDerivation {

  private IndexKeyDerivation() {}

  static Placement place(Index index, Map<String, AttributeValue> item) {
    // DynamoDB checks the type of each key attribute, whether or not the item enters the index.
    List<IndexKey> keys = index.keys();
    for (int i = 0; i < keys.size(); i++) {
      String violation = violation(keys.get(i), Attributes.keyBytes(i), item);
      if (violation != null) {
        return new Placement.Unfit(violation, true);
      }
    }
    Condition failing = index.rule().failing(item, field -> true);
    if (failing != null) {
      return new Placement.Out(failing.words(false));
    }
    List<AttributeValue> values = new ArrayList<>();
    String unfit = null;
    for (int i = 0; i < keys.size(); i++) {
      Rendering rendering = render(keys.get(i), i, item);
      if (rendering instanceof Rendered rendered) {
        values.add(rendered.key());
      } else if (rendering instanceof Absent absent) {
        String reason = absent.placeholder().field() + " is absent";
        IndexKey key = keys.get(i);
        if (absent.placeholder().fields().stream().noneMatch(field -> index.expects(key, field))) {
          return new Placement.Out(reason);
        }
        unfit = unfit == null ? reason : unfit;
      } else if (unfit == null) {
        unfit = unusable(keys.get(i), ((Unusable) rendering).field(), item);
      }
    }
    return unfit != null
        ? new Placement.Unfit(unfit, false)
        : new Placement.In(values.get(0), values.size() == 2 ? values.get(1) : Attributes.NULL);
  }

  /** The key at that position of an index, without a shard suffix. */
  static Rendering render(IndexKey key, int position, Map<String, AttributeValue> item) {
    KeyTemplate template = key.template();
    if (key instanceof Field) {
      AttributeValue stored = item.get(key.attribute());
      return stored == null || Attributes.isAbsent(stored)
          ? new Absent(template.placeholders().get(0))
          : new Rendered(stored);
    }
    Rendering rendering = template.render(item);
    if (!(rendering instanceof Rendered rendered) || template.placeholders().isEmpty()) {
      return rendering;
    }
    boolean sharded = ((DerivedKey) key).isSharded();
    int room = Attributes.keyBytes(position) - (sharded ? Shards.SUFFIX_BYTES : 0);
    Field longest = template.placeholders().get(0).field();
    long most = 0;
    for (Placeholder placeholder : template.placeholders()) {
      Field source = placeholder.source(item);
      AttributeValue value = source == null ? null : source.storedIn(item);
      if (source == null || value == null || placeholder.isRank()) {
        continue;
      }
      // A source such as a#1 would pass for a shard of a.
      if (sharded && Attributes.text(value).contains(Shards.SEPARATOR)) {
        return new Unusable(source, "text without #, which marks a shard");
      }
      if (Attributes.size(value) > most) {
        most = Attributes.size(value);
        longest = source;
      }
    }
    return Attributes.isKey(rendered.key(), key.storedType(), room)
        ? rendered
        : new Unusable(
            longest, "short enough for " + key + ", which takes 1 to " + room + " bytes");
  }

  static boolean agrees(
      IndexKey key,
      AttributeValue expected,
      Map<String, AttributeValue> item,
      Predicate<Field> known) {
    if (key instanceof Field field && !item.containsKey(field.slot())) {
      return !known.test(field) || Attributes.same(item.get(field.attribute()), expected);
    }
    return key.template().agrees(expected, item, known);
  }

  private static @Nullable String violation(
      IndexKey key, int maxBytes, Map<String, AttributeValue> item) {
    AttributeValue stored = key instanceof Field ? item.get(key.attribute()) : null;
    String why = stored == null ? null : Attributes.whyNoKey(stored, key.storedType(), maxBytes);
    return why == null ? null : key + " " + why;
  }

  private static String unusable(IndexKey key, Field source, Map<String, AttributeValue> item) {
    AttributeValue stored = Objects.requireNonNull(source.storedIn(item));
    if (!source.isStored() && source.read(item) == null) {
      return source + " cannot be read from the key that holds it";
    }
    return stored.type() != source.storedType()
        ? wrongType(source, stored)
        : source + " has a value that cannot be used as " + key.attribute();
  }

  private static String wrongType(Field field, AttributeValue stored) {
    return field + " is of type " + Attributes.typeName(stored) + ", not " + field.storedType();
  }
}
