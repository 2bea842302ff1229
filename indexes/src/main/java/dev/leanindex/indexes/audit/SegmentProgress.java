package dev.leanindex.indexes.audit;

import static org.apiguardian.api.API.Status.INTERNAL;

import java.util.List;
import org.apiguardian.api.API;

/**
 * How far the steps of one segment have come. The tallies of all segments add up to the sweep's.
 *
 * @param after as in a {@link Checkpoint.Segment}. Between steps no repair is pending
 * @param repeated whether items may have been repaired that the tally does not count
 */
@API(status = INTERNAL)
public record SegmentProgress(
    int number, List<String> after, boolean done, Tally tally, boolean repeated) {}
