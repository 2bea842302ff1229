package dev.leanindex.indexes.audit;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.indexes.calls.JobCalls;
import dev.leanindex.indexes.schema.Key;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** One thread's Scan within a job, in pages that fit its share of the job's read limit. */
@API(status = INTERNAL)
public final class LimitedScan {
  private final TableScan scan;
  private final JobCalls calls;
  private final PageSize size;

  /**
   * A scan whose pages grow to {@code maxItems} where the limit allows.
   *
   * @param scans how many scans share the limit
   */
  public LimitedScan(TableScan scan, JobCalls calls, int maxItems, int scans) {
    this.scan = scan;
    this.calls = calls;
    size = new PageSize(calls.readLimit() / scans, maxItems);
  }

  public TableScan.Page page(@Nullable Key after) {
    return calls.read(
        size.expectedUnits(),
        budget -> {
          TableScan.Page page = scan.page(after, size.items(), budget);
          size.learn(page.items().size(), budget.readUnits());
          return page;
        });
  }
}
