package dev.leanindex.indexes.internal.sweep;

import dev.leanindex.indexes.internal.calls.JobCalls;
import dev.leanindex.indexes.schema.Key;
import org.jspecify.annotations.Nullable;

/** One thread's Scan within a job, in pages that fit its share of the job's read limit. */
public final class LimitedScan {
  private final Scan scan;
  private final JobCalls calls;
  private final PageSize size;

  /**
   * A scan whose pages grow to {@code maxItems} where the limit allows.
   *
   * @param scans how many scans share the limit
   */
  public LimitedScan(Scan scan, JobCalls calls, int maxItems, int scans) {
    this.scan = scan;
    this.calls = calls;
    size = new PageSize(calls.readLimit() / scans, maxItems);
  }

  public Scan.Page page(@Nullable Key after) {
    return calls.read(
        size.expectedUnits(),
        budget -> {
          Scan.Page page = scan.page(after, size.items(), budget);
          size.learn(page.items().size(), budget.readUnits());
          return page;
        });
  }
}
