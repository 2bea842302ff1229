package dev.leanindex.indexes.audit;

import static org.apiguardian.api.API.Status.STABLE;

import dev.leanindex.indexes.calls.JobCalls;
import dev.leanindex.indexes.calls.JobRetry;
import dev.leanindex.indexes.calls.Parallel;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.KeyChanges;
import java.util.ArrayList;
import java.util.HashMap;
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
import software.amazon.awssdk.services.dynamodb.model.ResourceNotFoundException;

/**
 * One audit or repair of a whole table, by a parallel Scan that holds one page of each segment at a
 * time. It covers every entity and every declared index, also those that the deployment leaves out.
 * Where the table has a side table, each segment goes on to the same segment of that.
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
  private final @Nullable SideAudit side;
  private final DynamoDbClient client;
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
    client = options.client;
    side = deployed.side().isPresent() ? new SideAudit(client, deployed, calls) : null;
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
    forEach(state.pending(segment), suspect -> mend(segment, suspect, null, true));
    LimitedScan items = part(scan, segment);
    while (!calls.isStopped() && !state.isScanned(segment) && !state.isInSideTable(segment)) {
      handle(segment, items.page(state.after(segment)));
    }
    if (side != null) {
      LimitedScan rows = part(TableScan.of(client, deployed.side().orElseThrow()), segment);
      while (!calls.isStopped() && !state.isScanned(segment)) {
        TableScan.Page page = sidePage(rows, segment);
        Map<Suspect, List<Finding>> findings = side.ofRows(page.items());
        state.recordSidePage(segment, findings, page.next(), repairs);
        mendAll(segment, Map.of());
      }
    }
  }

  private LimitedScan part(TableScan whole, int segment) {
    return new LimitedScan(whole.segment(segment, segments), calls, PAGE_ITEMS, segments);
  }

  /** An audit can come before the side table is made. */
  private TableScan.Page sidePage(LimitedScan rows, int segment) {
    try {
      return rows.page(state.after(segment));
    } catch (ResourceNotFoundException e) {
      return new TableScan.Page(List.of(), null);
    }
  }

  private void handle(int segment, TableScan.Page page) {
    Map<Suspect, List<Finding>> findings = new LinkedHashMap<>();
    Map<Suspect, ItemRepair.Scanned> images = new HashMap<>();
    Map<Key, SideAudit.Verdict> ofRows = side == null ? Map.of() : side.ofItems(page.items());
    for (Map<String, AttributeValue> item : page.items()) {
      Key key = deployed.table().keyOf(item);
      List<Finding> found = new ArrayList<>(KeyChanges.of(deployed, item).findings());
      SideAudit.Verdict rows = ofRows.get(key);
      found.addAll(rows == null ? List.of() : rows.findings());
      if (deployed.entityOf(item).isEmpty()) {
        found.add(
            new Finding(
                deployed.table().itself(),
                Finding.Kind.UNDECLARED,
                "it fits no entity, or more than one"));
      }
      findings.put(Suspect.of(key), found);
      images.put(Suspect.of(key), new ItemRepair.Scanned(item, rows));
    }
    state.recordPage(segment, findings, page.next(), repairs);
    mendAll(segment, images);
  }

  private void mendAll(int segment, Map<Suspect, ItemRepair.Scanned> images) {
    // Before the updates: a page scanned again after them would show no drift, and go uncounted.
    save();
    forEach(state.pending(segment), suspect -> mend(segment, suspect, images.get(suspect), false));
  }

  /** What is resumed from an earlier run may have been repaired by that. */
  private void mend(
      int segment, Suspect suspect, ItemRepair.@Nullable Scanned image, boolean resumed) {
    ItemRepair repairer = Objects.requireNonNull(repair);
    ItemRepair.Result result =
        calls.write(
            image == null || side != null,
            budget -> repairer.repair(suspect, image, budget),
            ItemRepair.Result::failedWrites);
    state.recordRepair(segment, suspect, result, resumed);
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
