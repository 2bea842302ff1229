package dev.leanindex.console;

import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.schema.Attributes;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;

/** A search for items that may be rare. It ends at either of its limits, and can be continued. */
final class BoundedScan {
  static final int PAGE = 20;

  private static final int MOST_ITEMS = 1000;
  private static final int MOST_BYTES = 1_000_000;

  private final Calls calls;
  private final ScanRequest request;
  private Map<String, AttributeValue> last;
  private int items;
  private long bytes;

  BoundedScan(Calls calls, ScanRequest.Builder request) {
    this.calls = calls;
    this.request = request.build();
    last = this.request.exclusiveStartKey();
  }

  /** Each Scan is as long as all before it, so common items cost little and rare ones few calls. */
  List<Map<String, AttributeValue>> next() {
    ScanResponse scanned =
        calls.scan(
            request.toBuilder()
                .exclusiveStartKey(last.isEmpty() ? null : last)
                .limit(Math.min(Math.max(PAGE, items), MOST_ITEMS - items)));
    last = scanned.lastEvaluatedKey();
    items += scanned.items().size();
    bytes += scanned.items().stream().mapToLong(Attributes::size).sum();
    return scanned.items();
  }

  /** Whether more may be read, after a first Scan. */
  boolean goesOn() {
    return !last.isEmpty() && items < MOST_ITEMS && bytes < MOST_BYTES;
  }

  /** The key at which it stopped, which is empty at the end. */
  Map<String, AttributeValue> last() {
    return last;
  }
}
