package dev.leanindex.indexes.schema;

import dev.leanindex.indexes.Refusal;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Works out an item's index keys from its source attributes. */
final class IndexKeyDerivation {
  private IndexKeyDerivation() {}

  static Placement place(Index index, Map<String, AttributeValue> item) {
    // DynamoDB checks the type of each key attribute, whether or not the item enters the index.
    Optional<String> violation =
        violation(index.partition(), Attributes.PARTITION_KEY_BYTES, item)
            .or(() -> violation(index.sort(), Attributes.SORT_KEY_BYTES, item));
    if (violation.isPresent()) {
      return new Placement.Unfit(violation.get(), true);
    }
    Optional<String> objection =
        index.rule().objection(item, field -> true).or(() -> absence(index.partition(), item));
    if (objection.isPresent()) {
      return new Placement.Out(objection.get());
    }
    AttributeValue partition = value(index.partition(), item);
    if (partition == null || !fitsPartition(index, partition)) {
      return unusable(index.partition(), item);
    }
    AttributeValue sort = value(index.sort(), item);
    if (sort == null || !Attributes.isKey(sort, sort.type(), Attributes.SORT_KEY_BYTES)) {
      return unusable(index.sort(), item);
    }
    return new Placement.In(partition, sort);
  }

  static boolean agrees(
      IndexKey key,
      AttributeValue expected,
      Map<String, AttributeValue> item,
      Predicate<Field> known) {
    return key.source().filter(known).isEmpty() || Attributes.same(value(key, item), expected);
  }

  static AttributeValue selectConstant(Index index, Object input) {
    if (!(input instanceof Boolean wanted && wanted)) {
      throw Refusal.invalid(
          index.selector() + " must be the boolean true: its index holds no other items to list.");
    }
    return ((DerivedKey) index.partition()).constant();
  }

  private static @Nullable AttributeValue value(IndexKey key, Map<String, AttributeValue> item) {
    if (key instanceof DerivedKey derived) {
      Optional<Field> source = derived.source();
      return source.isPresent() ? source.get().canonical(item) : derived.constant();
    }
    return item.get(key.attribute());
  }

  /** A source such as {@code a#1} would pass for a shard of {@code a}. */
  private static boolean fitsPartition(Index index, AttributeValue value) {
    int room = Attributes.PARTITION_KEY_BYTES - (index.isSharded() ? Shards.SUFFIX_BYTES : 0);
    return Attributes.isKey(value, value.type(), room)
        && !(index.isSharded() && value.s().contains(Shards.SEPARATOR));
  }

  private static Optional<String> violation(
      IndexKey key, int maxBytes, Map<String, AttributeValue> item) {
    AttributeValue stored = key instanceof Field ? item.get(key.attribute()) : null;
    if (stored == null || Attributes.isKey(stored, key.storedType(), maxBytes)) {
      return Optional.empty();
    }
    return Optional.of(
        stored.type() == key.storedType()
            ? key + " is empty or longer than " + maxBytes + " bytes"
            : wrongType(key.source().orElseThrow(), stored));
  }

  private static Optional<String> absence(IndexKey key, Map<String, AttributeValue> item) {
    return key.source()
        .filter(field -> Attributes.isAbsent(item.get(field.attribute())))
        .map(field -> field + " is absent");
  }

  private static Placement unusable(IndexKey key, Map<String, AttributeValue> item) {
    Field source = key.source().orElseThrow();
    AttributeValue stored = item.get(source.attribute());
    String reason;
    if (stored == null || Attributes.isAbsent(stored)) {
      reason = source + " is absent";
    } else if (stored.type() != source.storedType()) {
      reason = wrongType(source, stored);
    } else {
      reason = source + " has a value that cannot be used as " + key.attribute();
    }
    return new Placement.Unfit(reason, false);
  }

  private static String wrongType(Field field, AttributeValue stored) {
    return field + " is of type " + Attributes.typeName(stored) + ", not " + field.storedType();
  }
}
