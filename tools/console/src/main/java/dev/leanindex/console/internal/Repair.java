package dev.leanindex.console.internal;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.internal.calls.BatchGet;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.calls.Parallel;
import dev.leanindex.indexes.internal.sweep.SpotCheck;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.internal.text.Failures;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One request's repair of items that the page shows, each only if it is still as shown. */
final class Repair {
  private static final int MOST_ITEMS = 2 * BoundedScan.PAGE;

  /**
   * An item to repair, with the members that its entries had.
   *
   * @param token null for a row of the side table that names no item
   * @param version null if only rows were shown, and then only rows are mended
   * @param rows the tokens of its rows in the side table that were shown as stale
   */
  record Shown(
      @Nullable String token,
      @Nullable String version,
      @JsonSetter(contentNulls = Nulls.FAIL) @Nullable List<String> rows) {}

  enum Outcome {
    REPAIRED,
    UNCHANGED,
    CHANGED,
    GONE,
    REJECTED,
    FAILED,
    UNKNOWN
  }

  /** Only a failure has a reason. */
  record Result(Outcome outcome, @Nullable String reason) {}

  private record Job(@Nullable Key key, @Nullable String version, List<Key> strays) {}

  private final Deployment deployed;
  private final Calls calls;
  private final SpotCheck check;

  Repair(DynamoDbClient client, Deployment deployed) {
    this.deployed = deployed;
    Budget budget = Budget.of(ConsoleCalls.TIMEOUT);
    calls = new Calls(client, budget);
    check = new SpotCheck(client, deployed, budget);
  }

  /** What became of each, in order. One that fails does not stop the others. */
  List<Result> of(List<Shown> shown) {
    if (shown.isEmpty() || shown.size() > MOST_ITEMS) {
      throw Refusal.invalid("A repair takes 1 to " + MOST_ITEMS + " items.");
    }
    deployed.table().requireReviewed();
    check.region().require(deployed.name(), calls.budget());
    List<Job> jobs = shown.stream().map(this::job).toList();
    List<Key> keys =
        jobs.stream().filter(job -> job.version != null).map(Job::key).distinct().toList();
    Map<Key, Map<String, AttributeValue>> items =
        new BatchGet(deployed, keys, List.of()).fetch(calls, true);
    Set<Key> present = present(jobs.stream().flatMap(job -> job.strays.stream()).toList());
    Map<Job, Result> results = new ConcurrentHashMap<>();
    Parallel.forEach(
        jobs.stream().distinct().toList(), job -> results.put(job, run(job, items, present)));
    return jobs.stream().map(results::get).toList();
  }

  /** To remove a row that has gone since it was shown would count as a repair. */
  private Set<Key> present(List<Key> rows) {
    return rows.isEmpty()
        ? Set.of()
        : new BatchGet(deployed.side().orElseThrow(), rows.stream().distinct().toList(), List.of())
            .fetch(calls, true)
            .keySet();
  }

  private Result run(Job job, Map<Key, Map<String, AttributeValue>> items, Set<Key> present) {
    Map<String, AttributeValue> item = job.version == null ? null : items.get(job.key);
    if (job.version != null && !job.version.equals(ItemVersion.of(deployed, item))) {
      return new Result(item == null ? Outcome.GONE : Outcome.CHANGED, null);
    }
    List<Key> strays = job.strays.stream().filter(present::contains).toList();
    if (job.key == null && strays.isEmpty()) {
      return new Result(Outcome.UNCHANGED, null);
    }
    try {
      return new Result(
          switch (check.repair(job.key, Objects.requireNonNullElse(item, Map.of()), strays)) {
            case REPAIRED -> Outcome.REPAIRED;
            case UNCHANGED -> Outcome.UNCHANGED;
            case SUPERSEDED -> Outcome.CHANGED;
            case REJECTED -> Outcome.REJECTED;
          },
          null);
    } catch (Refusal | SdkException e) {
      return e instanceof Refusal refusal && refusal.reason() == Refusal.Reason.OUTCOME_UNKNOWN
          ? new Result(Outcome.UNKNOWN, null)
          : new Result(Outcome.FAILED, Failures.describe(e));
    }
  }

  private Job job(Shown shown) {
    List<String> rows = Objects.requireNonNullElse(shown.rows, List.of());
    boolean sound =
        shown.token == null
            ? shown.version == null && !rows.isEmpty()
            : shown.version != null || !rows.isEmpty();
    if (!sound || (!rows.isEmpty() && deployed.side().isEmpty())) {
      throw Refusal.invalid("A repair takes items and rows as the page was given them.");
    }
    return new Job(
        shown.token == null ? null : KeyToken.keyOf(deployed, shown.token),
        shown.version,
        rows.stream().map(row -> KeyToken.keyOf(deployed.side().orElseThrow(), row)).toList());
  }
}
