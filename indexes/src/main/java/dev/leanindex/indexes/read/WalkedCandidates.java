package dev.leanindex.indexes.read;

import dev.leanindex.indexes.internal.lists.Candidates;
import dev.leanindex.indexes.internal.lists.Candidates.Candidate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Takes candidates from a walk over an index. */
record WalkedCandidates(IndexWalk walk) implements Candidates {

  @Override
  public boolean isExhausted() {
    return walk.isExhausted();
  }

  @Override
  public List<Candidate> next(int count) {
    List<Candidate> candidates = new ArrayList<>();
    do {
      for (Row row : walk.take(1, count)) {
        if (walk.plan().hydrates() || walk.fromIndex(row).isPresent()) {
          Map<String, AttributeValue> attributes = new HashMap<>(row.attributes());
          attributes.putAll(
              walk.plan().index().partition().stored(walk.places(row).get(0).partition()));
          candidates.add(new Candidate(row.key(), attributes));
        }
      }
    } while (candidates.size() < count && !walk.needsFetch() && !walk.isExhausted());
    return candidates;
  }
}
