package dev.leanindex.indexes.schema;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Compares the key templates of two entities, by trying keys of one on the other. */
final class KeyOverlap {

  /** For private use, so that no literal holds it. */
  private static final char UNLIKE_ANY = '\uE000';

  private KeyOverlap() {}

  /** Whether every key of the narrow entity is also of the wide one's form. */
  static boolean covers(Table wide, Table narrow) {
    int variants = 2;
    for (Field field : narrow.keyFields()) {
      variants = Math.max(variants, field.choices().size());
    }
    return IntStream.range(0, variants).allMatch(variant -> wide.fitsKey(sample(narrow, variant)));
  }

  static boolean overlap(Table one, Table other) {
    return covers(one, other) || covers(other, one);
  }

  /** Whether an entity may have rows among those of another's list, declared or not. */
  static boolean mayHaveRowsIn(Table entity, Index list) {
    List<IndexKey> own = new ArrayList<>(entity.keys());
    entity.indexes().forEach(index -> own.addAll(index.keys()));
    entity.fields().stream().filter(Field::isStored).forEach(own::add);
    return list.keys().stream()
        .allMatch(
            key ->
                own.stream()
                    .anyMatch(
                        one ->
                            one.attribute().equals(key.attribute())
                                && beginAlike(one.template(), key.template())));
  }

  /** Whether the constant starts of two templates leave room for a key of both. */
  static boolean beginAlike(KeyTemplate one, KeyTemplate other) {
    String left = one.literals().get(0);
    String right = other.literals().get(0);
    return (left.startsWith(right) && !other.placeholders().isEmpty())
        || (right.startsWith(left) && !one.placeholders().isEmpty())
        || left.equals(right);
  }

  private static Map<String, AttributeValue> sample(Table entity, int variant) {
    Map<String, AttributeValue> item = new HashMap<>();
    for (Field field : entity.keyFields()) {
      item.put(field.slot(), field.type().store(sample(field, variant, item.size())));
    }
    for (IndexKey key : entity.keys()) {
      if (key.template().render(item) instanceof KeyTemplate.Rendered rendered) {
        item.put(key.attribute(), rendered.key());
      }
    }
    return item;
  }

  /** Another for each field, since a template may need two of its parts to be equal. */
  private static Object sample(Field field, int variant, int place) {
    int number = (variant + place) % 10;
    return switch (field.kind()) {
      case CHOICE -> field.choices().get(variant % field.choices().size());
      case FLAG -> variant == 0;
      case NUMBER -> BigDecimal.valueOf(number);
      case TIME -> Instant.ofEpochSecond(Integer.MAX_VALUE + (long) number);
      case DATE -> LocalDate.ofEpochDay(number);
      case BINARY -> SdkBytes.fromByteArray(new byte[] {(byte) number});
      default -> String.valueOf(UNLIKE_ANY) + number;
    };
  }
}
