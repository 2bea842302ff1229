package dev.leanindex.operations.sweep;

import dev.leanindex.functions.internal.sweep.RunOptions;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.OperationFailure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a sweep is spread over a stack's state machine.
 *
 * @param segments null to choose from the table's size. A resumed run keeps its own
 * @param workers how many segments are scanned at a time; null to choose from the limits
 */
public record Distribution(@Nullable Integer segments, @Nullable Integer workers) {

  public static final Distribution AUTOMATIC = new Distribution(null, null);

  private static final double SEGMENT_BYTES = 1 << 30;

  /** What one worker is sure to spend in a second, also on small items. */
  private static final int WORKER_READ_UNITS = 250;

  private static final int WORKER_WRITE_UNITS = 125;

  public Distribution {
    require("--segments", segments, RunOptions.MAX_SEGMENTS);
    require("--workers", workers, RunOptions.MAX_WORKERS);
  }

  RunOptions options(
      SweepKind kind, Deployment table, long bytes, double readUnits, double writeUnits) {
    boolean repairs = kind == SweepKind.REPAIR;
    double busy =
        Math.max(readUnits / WORKER_READ_UNITS, repairs ? writeUnits / WORKER_WRITE_UNITS : 0);
    int atOnce =
        workers != null ? workers : (int) Math.min(RunOptions.MAX_WORKERS, Math.ceil(busy));
    double each = Math.max(1, Math.ceil(bytes / SEGMENT_BYTES / atOnce));
    int parts =
        segments != null ? segments : (int) Math.min(RunOptions.MAX_SEGMENTS, each * atOnce);
    return new RunOptions(
        repairs,
        table.table().name(),
        RunOptions.rulesOf(table),
        List.copyOf(table.corrected()),
        parts,
        Math.min(atOnce, parts),
        readUnits,
        writeUnits);
  }

  Distribution withSegments(int kept) {
    return new Distribution(kept, workers);
  }

  private static void require(String option, @Nullable Integer value, int most) {
    if (value != null && (value < 1 || value > most)) {
      throw new OperationFailure(option + " must be from 1 to " + most + " with --distributed");
    }
  }
}
