package dev.leanindex.indexes.internal.sweep;

import dev.leanindex.indexes.report.Tally;
import java.util.List;

/**
 * How far the steps of one segment have come. The tallies of all segments add up to the sweep's.
 *
 * @param after as in a {@link Checkpoint.Segment}. Between steps no repair is pending
 * @param repeated whether items may have been repaired that the tally does not count
 */
public record SegmentProgress(
    int number, List<String> after, boolean done, Tally tally, boolean repeated) {}
