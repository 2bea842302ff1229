package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.calls.Clause;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.internal.values.FieldType;
import dev.leanindex.indexes.internal.values.StoredField;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The limit on an item. Of a change, only growing text and nested values are held to it, so that an
 * item of any size can still be closed.
 */
final class SizeLimit {
  /** Leaves room below DynamoDB's 400 KB for derived keys and other writers. */
  private static final long MAX_ITEM_BYTES = 350 * 1024;

  /** Ample for an id, a choice, a time or a number. */
  private static final int SCALAR_CHARACTERS = 256;

  private SizeLimit() {}

  static void check(Map<String, AttributeValue> item) {
    long bytes = Attributes.size(item);
    if (bytes > MAX_ITEM_BYTES) {
      throw new Refusal(
          Refusal.Reason.ITEM_TOO_LARGE,
          String.format(
              Locale.ROOT,
              "The item would be %,d bytes as DynamoDB counts it. The limit is %,d (350 KB).",
              bytes,
              MAX_ITEM_BYTES));
    }
  }

  static void checkGrowth(Table table, Change change) {
    long growth = 0;
    for (StoredField field : table.fields()) {
      if (canGrow(field)) {
        growth += size(field, change.after()) - size(field, change.before());
      }
    }
    if (growth > 0
        && table.layout().hidesAny()
        && Attributes.size(change.stored()) > MAX_ITEM_BYTES) {
      // The size would tell the length of what is hidden.
      throw new Refusal(Refusal.Reason.ITEM_TOO_LARGE, "The item would pass the limit of 350 KB.");
    }
    if (growth > 0) {
      check(change.stored());
    }
  }

  /**
   * For a change that has not seen its item: shares out the room that is left among the fields that
   * it does not know, the smallest first, and holds each to its share. Undeclared attributes go
   * uncounted, so this will do only for text that has a max.
   */
  static Clause guard(Table table, Change change, Predicate<StoredField> known) {
    List<StoredField> growing = new ArrayList<>(table.fields());
    growing.removeIf(
        field -> !canGrow(field) || !change.alters(field) || size(field, change.after()) == 0);
    if (growing.isEmpty() || growing.stream().anyMatch(field -> field.kind().isLarge())) {
      return Clause.of(growing.isEmpty());
    }
    List<StoredField> open = new ArrayList<>(table.fields());
    open.removeIf(field -> known.test(field) || !field.isStored());
    open.sort(Comparator.comparingLong(field -> mostBytes(field.type())));
    long room = MAX_ITEM_BYTES - Attributes.size(change.stored());
    room -=
        (long) table.indexes().size()
            * (Attributes.PARTITION_KEY_BYTES + Attributes.SORT_KEY_BYTES);
    room -= (open.size() + 1L) * SCALAR_CHARACTERS;
    List<Clause> bounds = new ArrayList<>(List.of(Clause.of(room >= 0)));
    for (int i = 0; i < open.size(); i++) {
      StoredField field = open.get(i);
      long share = Math.min(mostBytes(field.type()), room / (open.size() - i));
      long units = share / unitBytes(field.type());
      room -= units * unitBytes(field.type());
      if (field.storedType() != AttributeValue.Type.N && field.kind() != FieldKind.FLAG) {
        bounds.add(Clause.of(units > 0 || !field.isRequired()));
        bounds.add(exceeds(field, units).not());
      }
    }
    return Clause.all(bounds);
  }

  /** Engines differ on the size() of what has none, so the type is tested first. */
  private static Clause exceeds(StoredField field, long units) {
    String attribute = field.attribute();
    Clause sized =
        field.kind().isNested()
            ? Clause.exists(attribute)
            : Clause.hasType(attribute, field.storedType().name());
    return sized.and(Clause.of("size(?) > ?", attribute, AttributeValue.fromN("" + units)));
  }

  /** The most bytes behind each unit that DynamoDB's size() counts. A member has no bound. */
  private static long unitBytes(FieldType value) {
    return switch (value.kind()) {
      case BINARY -> 1;
      case LIST, SET -> 1 + mostBytes(value.elements().orElseThrow());
      case MAP, ANY -> MAX_ITEM_BYTES;
      default -> Attributes.CHARACTER_BYTES;
    };
  }

  private static long mostBytes(FieldType value) {
    boolean limited = value.kind() == FieldKind.TEXT || value.kind().isLarge();
    long units = limited ? value.limit().orElse(Integer.MAX_VALUE) : SCALAR_CHARACTERS;
    return Math.min(MAX_ITEM_BYTES, units * unitBytes(value));
  }

  private static boolean canGrow(StoredField field) {
    return field.kind() == FieldKind.TEXT || field.kind().isLarge();
  }

  private static long size(StoredField field, Map<String, AttributeValue> item) {
    AttributeValue value = item.get(field.attribute());
    return value == null ? 0 : Attributes.size(value);
  }
}
