package dev.leanindex.indexes.write;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.Refusal.Reason;
import dev.leanindex.indexes.internal.calls.BatchGet;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.changes.Change;
import dev.leanindex.indexes.internal.changes.Token;
import dev.leanindex.indexes.internal.lists.Candidates;
import dev.leanindex.indexes.internal.lists.Candidates.Candidate;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Key;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/**
 * One caller's search for an item to take. It goes in order until it collides with another caller,
 * and then picks at random among the first few, of which each collision makes more. Every caller
 * tries the first item first, so none is passed over for long.
 */
final class Claim {
  private static final int FIRST_ROWS = 16;

  /** A failed write is billed, so from then on one read sorts out the stale rows. */
  private static final int STALE_ROWS_TO_CHECK = 2;

  private static final Set<Reason> UNCLAIMABLE =
      EnumSet.of(
          Reason.NOT_FOUND,
          Reason.PRECONDITION_FAILED,
          Reason.ITEM_UNWRITABLE,
          Reason.ITEM_TOO_LARGE);

  private final DeployedTable deployed;
  private final Selection list;
  private final Edit patch;
  private final Calls calls;
  private final Clock clock;
  private final long startMillis = System.currentTimeMillis();
  private final Set<Key> passed = new HashSet<>();
  private int rows = FIRST_ROWS;
  private int collisions;
  private int staleRows;
  private boolean collided;

  Claim(DeployedTable deployed, Selection list, Edit patch, Calls calls, Clock clock) {
    this.deployed = deployed;
    this.list = list;
    this.patch = patch;
    this.calls = calls;
    this.clock = clock;
  }

  /** Empty means that every row of the list was passed. */
  Optional<Item> take(Supplier<Candidates> fromTheStart, BiFunction<Key, Edit, Item> write) {
    Candidates candidates = fromTheStart.get();
    List<Candidate> waiting = new ArrayList<>();
    while (!waiting.isEmpty() || !candidates.isExhausted()) {
      if (waiting.isEmpty()) {
        waiting = sifted(candidates.next(rows));
        continue;
      }
      Candidate one = waiting.remove(collisions == 0 ? 0 : Token.RANDOM.nextInt(waiting.size()));
      collided = false;
      try {
        return Optional.of(write.apply(one.key(), editOf(one)));
      } catch (Refusal refusal) {
        if (!UNCLAIMABLE.contains(refusal.reason())) {
          throw refusal;
        }
      }
      passed.add(one.key());
      if (collided && ++collisions > 1) {
        // The others have been taking from the same rows all this while.
        rows = Math.min(2 * rows, BatchGet.MAX_KEYS);
        candidates = fromTheStart.get();
        waiting.clear();
      } else if (!collided && ++staleRows == STALE_ROWS_TO_CHECK) {
        waiting = sifted(waiting);
      }
    }
    return Optional.empty();
  }

  private Edit editOf(Candidate candidate) {
    Index index = list.list();
    return new Edit(
        this::takeOut,
        index.rule().conditions(),
        presumed -> {
          presumed.pinTo(index, candidate.row());
          patch.hints().accept(presumed);
        });
  }

  private void takeOut(Change change, Instant now) {
    if (!list.contains(change.before(), now)) {
      collided = Token.isWrittenSince(startMillis, change.before());
      throw new Refusal(Reason.PRECONDITION_FAILED, "Another caller was first.");
    }
    patch.steps().accept(change, now);
    if (list.contains(change.after(), now)) {
      throw Refusal.invalid("A claim must take its item out of the selection.");
    }
    change.relyOnPlace(list.list());
  }

  /** Without those that were tried and, once the index is seen to lag, those that have left. */
  private List<Candidate> sifted(List<Candidate> candidates) {
    List<Candidate> left = new ArrayList<>(candidates);
    left.removeIf(one -> passed.contains(one.key()));
    if (staleRows >= STALE_ROWS_TO_CHECK) {
      passed.addAll(departed(left.stream().map(Candidate::key).distinct().toList()));
      left.removeIf(one -> passed.contains(one.key()));
    }
    return left;
  }

  private List<Key> departed(List<Key> keys) {
    try {
      Map<Key, Map<String, AttributeValue>> items =
          new BatchGet(
                  deployed.deployment(),
                  keys,
                  List.copyOf(list.scope().rechecking(List.of(list.list()))))
              .fetch(calls, true);
      Instant now = clock.instant();
      return keys.stream()
          .filter(key -> !list.contains(items.getOrDefault(key, Map.of()), now))
          .toList();
    } catch (DynamoDbException notAllowed) {
      // A role that may claim need not have BatchGetItem. Each write then tells for itself.
      return List.of();
    }
  }
}
