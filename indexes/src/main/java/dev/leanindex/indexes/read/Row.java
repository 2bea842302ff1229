package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One row of an index. Its item may have changed or gone since.
 *
 * @param shard which of the walk's queries gave it
 * @param period that of the span which it is in
 * @param order what the query sorted it by: its sort key, or its position in the side table
 * @param entity null if the row itself shows that it is of another entity, or out of bounds
 */
record Row(
    int shard,
    Instant period,
    AttributeValue sort,
    AttributeValue order,
    Key key,
    Map<String, AttributeValue> attributes,
    @Nullable Table entity) {

  boolean wanted() {
    return entity != null;
  }
}
