package dev.leanindex.indexes.internal.lists;

import dev.leanindex.indexes.schema.Key;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The rows of a list in order, unchecked, for a caller who looks at each item anyway. */
public interface Candidates {

  /** An item's key, and its row with the index's keys. The partition is that of the first shard. */
  record Candidate(Key key, Map<String, AttributeValue> row) {}

  boolean isExhausted();

  /** Up to so many, and no more than come with the calls that the first of them needs. */
  List<Candidate> next(int count);
}
