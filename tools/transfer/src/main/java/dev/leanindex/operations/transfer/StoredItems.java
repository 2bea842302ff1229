package dev.leanindex.operations.transfer;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What an item needs to be stored as it is. */
final class StoredItems {
  private StoredItems() {}

  /** The row, if its item has the table's key. It may be of any entity, or none. */
  static Row.Read ofTable(Row.Read row, PhysicalTable table) {
    for (int i = 0; i < table.key().size(); i++) {
      String key = table.key().get(i);
      AttributeValue value = row.attributes().getOrDefault(key, Attributes.NULL);
      if (!Attributes.isKey(value, table.typeOf(key), Attributes.keyBytes(i))) {
        throw Refusal.invalid(
            "The item needs its key %s, of type %s and 1 to %s bytes."
                .formatted(key, table.typeOf(key), Attributes.keyBytes(i)));
      }
    }
    if (Attributes.size(row.attributes()) > DynamoDbJson.MAX_ITEM_BYTES) {
      throw Refusal.invalid("The item passes DynamoDB's 400 KB.");
    }
    return row;
  }

  static Row.Read ofEntity(Row.Read row, Table entity) {
    if (!entity.owns(ofTable(row, entity.physical()).attributes())) {
      throw Refusal.invalid(
          "The item is of no entity. To import it, name the table " + entity.physical() + ".");
    }
    return row;
  }

  /** The number of rows, unless none of them can be stored. */
  static long count(Rows items, PhysicalTable table) throws IOException {
    ImportPrecheck.Tally tally = new ImportPrecheck.Tally();
    items.forEach(
        row -> tally.count(row.origin(), row instanceof Row.Malformed bad ? bad.cause() : null));
    if (tally.allFailed()) {
      throw new OperationFailure(
          "no row is an item of %s in DynamoDB JSON (for plain rows, name an entity; for items deeper in the file, set --rows); %s"
              .formatted(table, tally.first));
    }
    return tally.all;
  }
}
