package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.json.WireJson;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** An item in DynamoDB JSON: bare, or in one of the wrappers that AWS's tools put around it. */
final class DynamoDbJson {
  static final int MAX_ITEM_BYTES = 400 * 1024;

  private static final String ITEM = "Item";
  private static final String KEYS = "Keys";
  private static final String NEW_IMAGE = "NewImage";
  private static final String OLD_IMAGE = "OldImage";
  private static final String METADATA = "Metadata";
  private static final String PUT = "PutRequest";
  private static final String DELETE = "DeleteRequest";

  private static final Pattern MICROS = Pattern.compile("\\d{1,18}");

  /** The members of an export's line, of a GetItem's answer, and of a batch's request. */
  private static final Set<String> WRAPPERS =
      Set.of(ITEM, "ConsumedCapacity", METADATA, KEYS, NEW_IMAGE, OLD_IMAGE, PUT, DELETE);

  /** A row that replaces or deletes an item, and when that happened if the file says so. */
  record Change(Map<String, @Nullable Object> keys, OptionalLong micros) {}

  private DynamoDbJson() {}

  /** As DynamoDB's export to S3 writes it. */
  static String line(Map<String, AttributeValue> item) {
    return Json.text(Map.of(ITEM, WireJson.of(new TreeMap<>(item)))) + "\n";
  }

  static boolean couldBeItem(List<String> names, PhysicalTable table) {
    return names.containsAll(table.key())
        || (WRAPPERS.containsAll(names)
            && !Collections.disjoint(names, Set.of(ITEM, KEYS, PUT, DELETE)));
  }

  /** Whether a row has DynamoDB's types, which the maps of a plain row could mimic. */
  static boolean isTyped(Row.Read row, Table entity) {
    Map<String, @Nullable Object> members = row.members();
    if (isWrapper(members)) {
      members = Json.members(content(members));
    } else {
      members.keySet().removeIf(name -> isNestedField(entity, name));
    }
    return members.values().stream().filter(TypedValues::isTyped).count() * 2 > members.size();
  }

  /** The row with its item as attributes, or a refusal. */
  static Row read(Row.Read row) {
    Map<String, @Nullable Object> members = row.members();
    boolean wrapped = isWrapper(members);
    Map<String, AttributeValue> item =
        TypedValues.item(wrapped ? Json.members(content(members)) : members);
    Row.Read read = new Row.Read(row.origin(), List.of(), List.of(), item, row.weight());
    return wrapped && isDeletion(members) ? new Row.Deletion(read) : read;
  }

  static Optional<Change> change(Row.Read row) {
    if (!row.columns().contains(KEYS) && !row.columns().contains(DELETE)) {
      return Optional.empty();
    }
    Map<String, @Nullable Object> members = row.members();
    Object stamp = Json.members(members.get(METADATA)).get("WriteTimestampMicros");
    String micros = String.valueOf(Json.members(stamp).getOrDefault("N", stamp));
    Map<String, @Nullable Object> keys = Json.members(members.get(KEYS));
    boolean dated = !keys.isEmpty() && MICROS.matcher(micros).matches();
    return Optional.of(
            new Change(
                keys, dated ? OptionalLong.of(Long.parseLong(micros)) : OptionalLong.empty()))
        .filter(any -> isWrapper(members));
  }

  /** In either view of an incremental export, a deletion is what has no new image. */
  private static boolean isDeletion(Map<String, @Nullable Object> wrapper) {
    return wrapper.containsKey(DELETE)
        || (wrapper.containsKey(KEYS)
            && Collections.disjoint(wrapper.keySet(), Set.of(ITEM, NEW_IMAGE, PUT)));
  }

  /** A bare item has its key among its attributes, and no key holds an object. */
  private static boolean isWrapper(Map<String, @Nullable Object> members) {
    return WRAPPERS.containsAll(members.keySet())
        && members.values().stream().noneMatch(TypedValues::isScalar)
        && content(members) instanceof Map;
  }

  /** The item. Of one that was deleted, there may be only the key. */
  private static @Nullable Object content(Map<String, @Nullable Object> wrapper) {
    if (wrapper.containsKey(PUT)) {
      return Json.members(wrapper.get(PUT)).get(ITEM);
    }
    if (wrapper.containsKey(DELETE)) {
      return Json.members(wrapper.get(DELETE)).get("Key");
    }
    Object deleted =
        isDeletion(wrapper) ? wrapper.getOrDefault(OLD_IMAGE, wrapper.get(KEYS)) : null;
    return wrapper.getOrDefault(ITEM, wrapper.getOrDefault(NEW_IMAGE, deleted));
  }

  private static boolean isNestedField(Table entity, String name) {
    return entity.findField(name).map(Field::kind).filter(FieldKind::isNested).isPresent();
  }
}
