package dev.leanindex.indexes.read;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.schema.Key;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The rows of a selection in order, unchecked, for a caller who looks at each item anyway. */
@API(status = INTERNAL)
public final class Candidates {

  /** An item's key, and its row with the index's keys. The partition has no shard suffix. */
  public record Candidate(Key key, Map<String, AttributeValue> row) {}

  private final IndexWalk walk;

  Candidates(IndexWalk walk) {
    this.walk = walk;
  }

  public boolean isExhausted() {
    return walk.isExhausted();
  }

  /** Up to so many, and no more than come with the calls that the first of them needs. */
  public List<Candidate> next(int count) {
    List<Candidate> candidates = new ArrayList<>();
    do {
      for (Row row : walk.take(1, count)) {
        if (walk.plan().hydrates() || walk.fromIndex(row).isPresent()) {
          Map<String, AttributeValue> attributes = new HashMap<>(row.attributes());
          attributes.put(
              walk.plan().index().partition().attribute(), walk.places(row).get(0).partition());
          candidates.add(new Candidate(row.key(), attributes));
        }
      }
    } while (candidates.size() < count && !walk.needsFetch() && !walk.isExhausted());
    return candidates;
  }
}
