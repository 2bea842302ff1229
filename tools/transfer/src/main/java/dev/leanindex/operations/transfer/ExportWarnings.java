package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Counts the values, left by other writers, that an export and an import would not bring back. */
final class ExportWarnings {
  /** What is odd about a value. */
  enum Kind {
    UNREADABLE("is of a type or form that the field does not have, and was left out"),
    INVALID(
        "is not allowed by the field; it was exported as it is, and import will reject the row"),
    RETYPED(
        "holds a set or binary, which import will store as a list or text; DynamoDB JSON keeps them"),
    RESPELT(
        "is spelt in another writer's way in the key, so import will store the row under another key"),
    MISSING("is missing though required, so import will reject the row");

    private final String consequence;

    Kind(String consequence) {
      this.consequence = consequence;
    }
  }

  private record Oddity(String field, Kind kind) {}

  private record Seen(long items, String example) {}

  private final Map<Oddity, Seen> seen = new LinkedHashMap<>();

  /** The item as the API shows it. What that does not keep is counted. */
  Item read(Table table, Map<String, AttributeValue> stored) {
    Item item = ItemValues.of(table, stored);
    Map<String, AttributeValue> unpacked = table.layout().unpack(stored);
    for (Field field : table.fields()) {
      Kind kind = oddity(field, field.storedIn(unpacked), item.values().get(field.name()));
      if (kind == null && isRespelt(field, item)) {
        kind = Kind.RESPELT;
      }
      if (kind != null) {
        seen.merge(
            new Oddity(field.name(), kind),
            new Seen(1, table.keyOf(stored).toString()),
            (before, one) -> new Seen(before.items + 1, before.example));
      }
    }
    return item;
  }

  List<String> all() {
    List<String> warnings = new ArrayList<>();
    seen.forEach(
        (oddity, where) ->
            warnings.add(
                "In %s %s, such as %s, %s %s."
                    .formatted(
                        where.items,
                        where.items == 1 ? "item" : "items",
                        Refusal.quote(where.example),
                        oddity.field,
                        oddity.kind.consequence)));
    return warnings;
  }

  /** Such a time is shown as text. */
  private static boolean isRespelt(Field field, Item item) {
    return field.kind() == FieldKind.TIME && item.values().get(field.name()) instanceof String;
  }

  /** Plain JSON has neither sets nor binary, so only a declared type brings them back. */
  private static boolean losesTypes(FieldType declared, AttributeValue stored) {
    return switch (declared.kind()) {
      case MAP, ANY -> !isPlain(stored);
      case LIST ->
          stored.l().stream().anyMatch(one -> losesTypes(declared.elements().orElseThrow(), one));
      default -> false;
    };
  }

  private static boolean isPlain(AttributeValue stored) {
    return switch (stored.type()) {
      case B, SS, NS, BS -> false;
      case M -> stored.m().values().stream().allMatch(ExportWarnings::isPlain);
      default -> stored.l().stream().allMatch(ExportWarnings::isPlain);
    };
  }

  static @Nullable Kind oddity(
      Field field, @Nullable AttributeValue stored, @Nullable Object value) {
    if (value != null) {
      try {
        field.store(value);
        return stored != null && losesTypes(field.type(), stored) ? Kind.RETYPED : null;
      } catch (Refusal e) {
        return Kind.INVALID;
      }
    }
    if (!Attributes.isAbsent(stored)) {
      return Kind.UNREADABLE;
    }
    return field.isRequired() && field.defaultAt(Instant.EPOCH).isEmpty() ? Kind.MISSING : null;
  }
}
