package dev.leanindex.indexes.internal.sweep;

import dev.leanindex.indexes.report.Tally;
import java.util.Collections;
import java.util.List;

/** All that a sweep needs to carry on. Its size does not depend on the size of the table. */
public record Checkpoint(List<Segment> segments, Tally tally) {
  public static final int MAX_SEGMENTS = 32;

  public Checkpoint {
    if (segments.isEmpty() || segments.size() > MAX_SEGMENTS) {
      throw new IllegalArgumentException("A sweep has 1 to " + MAX_SEGMENTS + " segments.");
    }
    segments = List.copyOf(segments);
  }

  /** The start of a sweep that scans so many segments side by side. */
  public static Checkpoint start(int segments) {
    return new Checkpoint(
        Collections.nCopies(segments, new Segment(false, List.of(), List.of())), Tallies.NONE);
  }

  /**
   * How far one segment has come. Keys are given by their parts.
   *
   * @param scanned whether its last page has been read
   * @param after the key after which its next page starts; empty at either end. In the side table,
   *     an empty part comes first
   * @param pending items that are counted as drifted and whose repair is not yet counted
   */
  public record Segment(boolean scanned, List<String> after, List<List<String>> pending) {
    public Segment {
      after = List.copyOf(after);
      pending = List.copyOf(pending);
    }
  }
}
