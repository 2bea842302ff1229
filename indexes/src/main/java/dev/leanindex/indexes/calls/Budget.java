package dev.leanindex.indexes.calls;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.internal.meter.Meter;
import java.time.Duration;
import org.apiguardian.api.API;

/**
 * The time that one request may take, and what it has spent. Every call, SDK retry and pause draws
 * on it. Threads may share it.
 */
public final class Budget {

  private final Meter meter;

  private Budget(Meter meter) {
    this.meter = meter;
  }

  public static Budget of(Duration time) {
    return new Budget(new Meter(time));
  }

  /** At most so much of the time that is left. Its units and calls count in this budget. */
  public Budget slice(Duration most) {
    return new Budget(meter.slice(most));
  }

  /** The read capacity that DynamoDB reported. */
  public double readUnits() {
    return meter.readUnits();
  }

  /**
   * The write capacity that DynamoDB reported. It reports none for a failed condition, so those of
   * a {@code Writer} are counted by the size of the item.
   */
  public double writeUnits() {
    return meter.writeUnits();
  }

  /** Calls made, not counting the SDK's own retries. */
  public int calls() {
    return meter.calls();
  }

  /** Index rows that were dropped because their item no longer belonged. */
  public int staleRows() {
    return meter.staleRows();
  }

  @API(status = INTERNAL)
  public Meter meter() {
    return meter;
  }
}
