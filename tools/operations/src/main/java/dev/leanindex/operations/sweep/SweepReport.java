package dev.leanindex.operations.sweep;

import dev.leanindex.indexes.report.Tally;
import dev.leanindex.indexes.schema.Deployment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What an audit or a repair found and did.
 *
 * @param resumed whether it carried on from a checkpoint, whose counts the tally includes
 * @param repeatedSteps whether part of a distributed repair ran twice. What the first attempt put
 *     right may then be missing from {@code drifted} and {@code repaired}
 * @param undoFile for {@link UndoJob}; null for an audit, and for a repair that kept none
 */
public record SweepReport(
    SweepKind kind,
    Deployment table,
    Tally tally,
    boolean resumed,
    boolean repeatedSteps,
    @Nullable Path undoFile) {
  /** Whether every item is right now, as far as the sweep saw. */
  public boolean isClean() {
    return tally.unfixable() == 0
        && tally.disputed().count() == 0
        && (kind == SweepKind.REPAIR || tally.drifted() == 0);
  }
}
