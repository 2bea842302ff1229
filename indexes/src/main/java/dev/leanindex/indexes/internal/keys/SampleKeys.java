package dev.leanindex.indexes.internal.keys;

import dev.leanindex.indexes.internal.values.StoredField;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Keys of one entity to try on another, which shows whether their templates overlap. */
final class SampleKeys {

  /** For private use, so that no literal holds it. */
  private static final char UNLIKE_ANY = '\uE000';

  private SampleKeys() {}

  /** Enough keys of these templates to have every choice. */
  static Stream<Map<String, AttributeValue>> of(List<KeyAttribute> keys, List<StoredField> fields) {
    int choices = fields.stream().mapToInt(field -> field.choices().size()).max().orElse(0);
    return IntStream.range(0, Math.max(2, choices)).mapToObj(variant -> key(keys, fields, variant));
  }

  private static Map<String, AttributeValue> key(
      List<KeyAttribute> keys, List<StoredField> fields, int variant) {
    Map<String, AttributeValue> item = new HashMap<>();
    for (StoredField field : fields) {
      item.put(field.slot(), field.type().store(sample(field, variant, item.size())));
    }
    for (KeyAttribute key : keys) {
      if (key.template().render(item) instanceof KeyTemplate.Rendered rendered) {
        item.put(key.attribute(), rendered.key());
      }
    }
    return item;
  }

  /** Another for each field, since a template may need two of its parts to be equal. */
  private static Object sample(StoredField field, int variant, int place) {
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
