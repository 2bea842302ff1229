package dev.leanindex.indexes.typed;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.typed.Decoders.Decoder;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** How a record stands for an entity: the fields that it reads, and what is wrong with it. */
final class RecordMapping {

  private final Table entity;
  private final Class<?> type;
  private final List<Field> fields = new ArrayList<>();
  private final Decoders decoders = new Decoders();
  private final Decoder decoder;

  RecordMapping(Table entity, Class<?> type) {
    this.entity = entity;
    this.type = type;
    decoder = decoders.record(type, "", this::decoderOf);
  }

  private Decoder decoderOf(RecordType.Component component) {
    String name = component.name();
    Field field = entity.findField(name).orElse(null);
    if (field == null) {
      return decoders.wrong(name, "there is no such field. The fields are " + entity.fields());
    }
    fields.add(field);
    boolean inKey = entity.keyFields().contains(field);
    boolean spelt = inKey && (field.kind() == FieldKind.TIME || field.kind() == FieldKind.NUMBER);
    if (spelt && component.type() == String.class) {
      return value -> value instanceof Instant time ? Times.format(time) : plain(value);
    }
    int before = mistakes().size();
    Decoder typed = decoders.of(component.type(), field.type(), name);
    boolean certain = inKey || field.isRequired() || field.defaultAt(Instant.EPOCH).isPresent();
    if (mistakes().size() == before
        && !certain
        && component.type() instanceof Class<?> primitive
        && primitive.isPrimitive()) {
      return decoders.wrong(
          name, "the field may be absent, which " + primitive + " cannot hold. Box it");
    }
    if (field.isHidden()) {
      return value -> unquoted(typed, value);
    }
    return inKey ? value -> typed.decode(meaning(field, value)) : typed;
  }

  /** A misfit quotes its value, and ends up in a log. */
  private static @Nullable Object unquoted(Decoder typed, @Nullable Object value) {
    try {
      return typed.decode(value);
    } catch (Misfit quoting) {
      throw new Misfit(List.of(": its type cannot hold the hidden value"), null);
    }
  }

  private static @Nullable Object plain(@Nullable Object value) {
    return value instanceof BigDecimal number ? number.toPlainString() : value;
  }

  /** A part of the key is read as text where another writer spelt it in its own way. */
  private static @Nullable Object meaning(Field field, @Nullable Object value) {
    if (!(value instanceof String text) || Scalars.TEXT.contains(field.kind())) {
      return value;
    }
    Object read = field.read(Map.of(field.place(), AttributeValue.fromS(text)));
    return read != null ? read : field.fromText(text);
  }

  List<Field> fields() {
    return fields;
  }

  List<String> mistakes() {
    return decoders.mistakes();
  }

  /** One message that names every wrong component. */
  String complaint() {
    return "%s does not fit %s:%s".formatted(type.getSimpleName(), entity, lines(mistakes()));
  }

  RecordMapping requireFit() {
    if (!mistakes().isEmpty()) {
      throw new IllegalArgumentException(complaint());
    }
    return this;
  }

  Object read(Item item) {
    try {
      return Objects.requireNonNull(decoder.decode(item.values()));
    } catch (Misfit misfit) {
      throw new UnreadableItem(
          "%s does not fit its record:%s"
              .formatted(describe(entity, item), lines(misfit.under(type.getSimpleName()))),
          item,
          misfit.getCause());
    }
  }

  static String describe(Table entity, Item item) {
    String key =
        entity.keyFields().stream()
            .map(field -> String.valueOf(item.values().get(field.name())))
            .collect(Collectors.joining("/"));
    return "The item " + Refusal.quote(key) + " of " + entity;
  }

  private static String lines(List<String> reasons) {
    return reasons.stream().map(reason -> "\n  " + reason).collect(Collectors.joining());
  }
}
