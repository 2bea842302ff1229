package dev.leanindex.operations.transfer;

import dev.leanindex.functions.json.Json;
import dev.leanindex.functions.json.WireJson;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** DynamoDB JSON, an item a line: in {@code Item}, as DynamoDB's export to S3 has it, or bare. */
final class DynamoDbLines {
  private static final String ITEM = "Item";
  private static final long MAX_ITEM_BYTES = 400 * 1024;
  private static final Pattern SCAN_OUTPUT = Pattern.compile("\\{\\s*\"Items\"\\s*:\\s*\\[");

  private DynamoDbLines() {}

  static String line(Map<String, AttributeValue> item) {
    return Json.text(Map.of(ITEM, WireJson.of(new TreeMap<>(item)))) + "\n";
  }

  static Rows rows(InputFile file, ImportNotes notes) throws IOException {
    String head = TextInput.withoutMark(file.head()).stripLeading();
    if (SCAN_OUTPUT.matcher(head).lookingAt()) {
      throw new OperationFailure(
          "the file is the answer to a Scan, and import takes one item a line; jq -c '.Items[]' converts it");
    }
    return JsonRows.of(file, head, notes);
  }

  /** The number of rows, unless none of them is an item of the entity's table. */
  static long check(Rows rows, Table entity) throws IOException {
    ImportPrecheck.Tally tally = new ImportPrecheck.Tally();
    rows.forEach(row -> tally.count(row.line(), problem(entity, row)));
    if (tally.allFailed()) {
      throw new OperationFailure(
          "no line is an item of %s in DynamoDB JSON (for plain rows, name an entity); %s"
              .formatted(entity.physical(), tally.first()));
    }
    return tally.all();
  }

  /** Why the row is no item of the entity's table; null if it is one. */
  static @Nullable String problem(Table entity, Row row) {
    if (row instanceof Row.Malformed malformed) {
      return malformed.cause();
    }
    try {
      item(entity, (Row.Read) row);
      return null;
    } catch (Refusal e) {
      return e.getMessage();
    }
  }

  /** An item that has the key of the entity's table, or a refusal. It may be of any entity. */
  static Map<String, AttributeValue> item(Table entity, Row.Read row) {
    Map<String, AttributeValue> item = TypedValues.item(attributes(row));
    for (int i = 0; i < entity.keys().size(); i++) {
      IndexKey key = entity.keys().get(i);
      AttributeValue value = item.getOrDefault(key.attribute(), Attributes.NULL);
      if (!Attributes.isKey(value, key.storedType(), Attributes.keyBytes(i))) {
        throw Refusal.invalid(
            "The item needs its key %s, of type %s and 1 to %s bytes."
                .formatted(key.attribute(), key.storedType(), Attributes.keyBytes(i)));
      }
    }
    if (Attributes.size(item) > MAX_ITEM_BYTES) {
      throw Refusal.invalid("The item passes DynamoDB's 400 KB.");
    }
    return item;
  }

  /** A bare item whose only attribute is Item has it as its key, and no key holds an object. */
  private static Map<String, @Nullable Object> attributes(Row.Read row) {
    if (row.columns().equals(List.of(ITEM))) {
      Map<String, @Nullable Object> inner = Json.members(row.values().get(0));
      if (inner.values().stream().anyMatch(Map.class::isInstance)) {
        return inner;
      }
    }
    Map<String, @Nullable Object> bare = new LinkedHashMap<>();
    for (int i = 0; i < row.columns().size(); i++) {
      bare.put(row.columns().get(i), row.values().get(i));
    }
    return bare;
  }
}
