package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.schema.Table;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One row of an index. Its item may have changed or gone since.
 *
 * @param shard which of the walk's queries gave it
 * @param order what the query sorted it by: its sort key, or its position in the side table
 * @param entity null if the row itself shows that it is of another entity, or out of bounds
 */
record Row(
    int shard,
    AttributeValue sort,
    AttributeValue order,
    Key key,
    Map<String, AttributeValue> attributes,
    @Nullable Table entity) {

  Row(
      int shard,
      AttributeValue sort,
      Key key,
      Map<String, AttributeValue> attributes,
      @Nullable Table entity) {
    this(shard, sort, sort, key, attributes, entity);
  }

  boolean wanted() {
    return entity != null;
  }
}
