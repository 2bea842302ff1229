package dev.leanindex.indexes.read;

import dev.leanindex.indexes.schema.Key;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One row of an index. Its item may have changed or gone since.
 *
 * @param wanted false if the row itself shows that it is of another entity, or out of bounds
 */
record Row(
    int shard,
    AttributeValue sort,
    Key key,
    Map<String, AttributeValue> attributes,
    boolean wanted) {}
