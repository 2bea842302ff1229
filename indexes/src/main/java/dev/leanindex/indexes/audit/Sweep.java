package dev.leanindex.indexes.audit;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.calls.JobCalls;
import dev.leanindex.indexes.calls.JobRetry;
import dev.leanindex.indexes.calls.Parallel;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.KeyChanges;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One audit or repair of a whole table, by a parallel Scan that holds one page of each segment at a
 * time. It covers every entity and every declared index, also those that the deployment leaves out.
 */
@API(status = STABLE)
public final class Sweep {
  public static final int DEFAULT_SEGMENTS = 4;

  private static final int PAGE_ITEMS = 500;

  private final boolean repairs;
  private final Consumer<Checkpoint> saver;
  private final DeployedTable deployed;
  private final TableScan scan;
  private final @Nullable ItemRepair repair;
  private final SweepState state;
  private final JobCalls calls;
  private final int segments;
  private final Object saving = new Object();

  private Sweep(Builder options) {
    repairs = options.repairs;
    saver = options.saver;
    deployed = DerivedKeys.judging(options.deployed);
    scan =
        TableScan.of(options.client, deployed).projecting(DerivedKeys.attributes(deployed.table()));
    repair = repairs ? new ItemRepair(options.client, deployed) : null;
    state = new SweepState(deployed.table(), options.from);
    calls = new JobCalls(JobRetry.SWEEP, options.readUnits, options.writeUnits, state::recordUnits);
    segments = options.from.segments().size();
  }

  /** A sweep that writes nothing. */
  public static Builder audit(DynamoDbClient client, DeployedTable deployed) {
    return new Builder(client, deployed, false);
  }

  /** A sweep that also makes the derived keys right. It is safe beside any other writer. */
  public static Builder repair(DynamoDbClient client, DeployedTable deployed) {
    return new Builder(client, deployed, true);
  }

  /** Runs to the end of the table. After a failure, the last checkpoint saved carries on. */
  public Tally run() {
    try {
      forEach(IntStream.range(0, segments).boxed().toList(), this::sweep);
      return tally();
    } catch (RuntimeException e) {
      calls.stop();
      save();
      throw e;
    }
  }

  /** The counts so far. Any thread may ask. */
  public Tally tally() {
    return state.tally();
  }

  private void sweep(int segment) {
    forEach(state.pending(segment), key -> mend(segment, key, null));
    LimitedScan part =
        new LimitedScan(scan.segment(segment, segments), calls, PAGE_ITEMS, segments);
    while (!calls.isStopped() && !state.isScanned(segment)) {
      handle(segment, part.page(state.after(segment)));
    }
  }

  private void handle(int segment, TableScan.Page page) {
    Map<Key, List<Finding>> findings = new LinkedHashMap<>();
    Map<Key, Map<String, AttributeValue>> toRepair = new LinkedHashMap<>();
    List<Finding> undeclared =
        List.of(
            new Finding(
                deployed.table().itself(),
                Finding.Kind.UNDECLARED,
                "it fits no entity, or more than one"));
    for (Map<String, AttributeValue> item : page.items()) {
      Key key = deployed.table().keyOf(item);
      KeyChanges changes = KeyChanges.of(deployed, item);
      findings.put(key, deployed.entityOf(item).isPresent() ? changes.findings() : undeclared);
      if (repairs && !changes.isEmpty()) {
        toRepair.put(key, item);
      }
    }
    state.recordPage(segment, findings, page.next(), toRepair.keySet());
    // Before the updates: a page scanned again after them would show no drift, and go uncounted.
    save();
    forEach(List.copyOf(toRepair.keySet()), key -> mend(segment, key, toRepair.get(key)));
  }

  /** An item without an image is left over from an earlier run, which may have repaired it. */
  private void mend(int segment, Key key, @Nullable Map<String, AttributeValue> image) {
    ItemRepair repairer = Objects.requireNonNull(repair);
    ItemRepair.Result result =
        calls.write(
            image == null,
            budget -> image == null ? repairer.repair(key, budget) : repairer.repair(image, budget),
            ItemRepair.Result::failedWrites);
    state.recordRepair(segment, key, result, image == null);
  }

  /** A failure anywhere stops the tasks of all segments. */
  private <T> void forEach(List<T> inputs, Consumer<T> task) {
    Parallel.forEach(
        inputs,
        input -> {
          try {
            if (!calls.isStopped()) {
              task.accept(input);
            }
          } catch (RuntimeException | Error e) {
            calls.stop();
            throw e;
          }
        });
  }

  private void save() {
    synchronized (saving) {
      saver.accept(state.checkpoint());
    }
  }

  /** The options of a sweep: by default from the start, in four segments, with no limit. */
  public static final class Builder {
    private final DynamoDbClient client;
    private final DeployedTable deployed;
    private final boolean repairs;
    private Checkpoint from = Checkpoint.start(DEFAULT_SEGMENTS);
    private Consumer<Checkpoint> saver = checkpoint -> {};
    private double readUnits = Double.POSITIVE_INFINITY;
    private double writeUnits = Double.POSITIVE_INFINITY;

    private Builder(DynamoDbClient client, DeployedTable deployed, boolean repairs) {
      this.client = client;
      this.deployed = deployed;
      this.repairs = repairs;
    }

    /** Where to begin: a start, or a checkpoint of the same kind of sweep of the same table. */
    public Builder from(Checkpoint checkpoint) {
      from = checkpoint;
      return this;
    }

    /** Gets a checkpoint for each page, one at a time, before the page's items are updated. */
    public Builder saveTo(Consumer<Checkpoint> saver) {
      this.saver = saver;
      return this;
    }

    public Builder readUnitsPerSecond(double limit) {
      readUnits = limit;
      return this;
    }

    public Builder writeUnitsPerSecond(double limit) {
      writeUnits = limit;
      return this;
    }

    public Sweep build() {
      return new Sweep(this);
    }
  }
}
