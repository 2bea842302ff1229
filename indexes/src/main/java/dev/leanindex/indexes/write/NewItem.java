package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Digest;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * An item that is ready to be stored for the first time.
 *
 * @param keyIsRandom whether nobody else can know its key yet
 */
record NewItem(Map<String, AttributeValue> attributes, boolean keyIsRandom) {
  private static final int ID_BYTES = 16;

  /** With an idempotency key, the id derives from it and the item remembers the input. */
  static NewItem of(
      DeployedTable deployed, Input input, @Nullable String idempotencyKey, Instant now) {
    Table table = deployed.table();
    List<Field> unnamed =
        table.keyFields().stream()
            .filter(field -> field.kind() == Field.Kind.ID && !input.has(field))
            .toList();
    Map<String, AttributeValue> item = input.attributes();
    if (idempotencyKey != null) {
      if (unnamed.isEmpty()) {
        throw Refusal.invalid(
            "Idempotency-Key makes the id, so it cannot go with one of your own. Leave out either"
                + " the key or "
                + table.keyFields().get(table.keyFields().size() - 1)
                + ".");
      }
      item.put(ManagedAttributes.INPUT_HASH, AttributeValue.fromS(table.read(item).version()));
    }
    for (Field field : unnamed) {
      String id =
          idempotencyKey == null
              ? UUID.randomUUID().toString()
              : Digest.hex(List.of(table.name(), idempotencyKey), ID_BYTES);
      item.put(field.attribute(), field.store(id));
    }
    for (Field field : table.fields()) {
      if (!item.containsKey(field.attribute())) {
        fallback(table, field, now).ifPresent(value -> item.put(field.attribute(), value));
      }
    }
    Change completed = new Change(deployed, item);
    ManagedAttributes.deriveKeysAndSign(deployed, completed);
    ManagedAttributes.checkSize(completed.after());
    return new NewItem(completed.after(), idempotencyKey == null && !unnamed.isEmpty());
  }

  private static Optional<AttributeValue> fallback(Table table, Field field, Instant now) {
    Optional<AttributeValue> value =
        field.isTouched() ? Optional.of(field.store(now)) : field.defaultAt(now);
    if (value.isEmpty() && (field.isRequired() || table.keyFields().contains(field))) {
      throw Refusal.invalid(field + " is required.");
    }
    return value;
  }
}
