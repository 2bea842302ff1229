package dev.leanindex.console.internal;

import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.values.Attributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;

/** A search for items that may be rare. It ends at either of its limits, and can be continued. */
final class BoundedScan {
  static final int PAGE = 20;

  /** One more than a page tells whether another page follows. */
  private static final int FIRST_ITEMS = PAGE + 1;

  private static final int MOST_ITEMS = 1000;
  private static final int MOST_BYTES = 1_000_000;

  /** Makes matches of the items of one Scan, about which it may first read more. */
  interface Judge<T> {
    Function<Map<String, AttributeValue>, Optional<T>> of(List<Map<String, AttributeValue>> items);
  }

  /**
   * What a search found.
   *
   * @param last the item or key to go on from, if there is more; empty for the start
   */
  record Found<T>(List<T> matches, int examined, boolean more, Map<String, AttributeValue> last) {}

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

  /** Up to so many matches. It says that there is no more where what it has read shows that. */
  <T> Found<T> search(int most, Judge<T> judge) {
    List<T> matches = new ArrayList<>();
    Map<String, AttributeValue> passed = last;
    int examined = 0;
    do {
      List<Map<String, AttributeValue>> scanned = next();
      Function<Map<String, AttributeValue>, Optional<T>> matcher = judge.of(scanned);
      for (Map<String, AttributeValue> item : scanned) {
        Optional<T> match = matcher.apply(item);
        if (match.isPresent() && matches.size() == most) {
          return new Found<>(matches, examined, true, passed);
        }
        match.ifPresent(matches::add);
        passed = item;
        examined++;
      }
    } while (matches.size() < most && goesOn());
    return new Found<>(matches, examined, !last.isEmpty(), last);
  }

  /** Each Scan is as long as all before it, so common items cost little and rare ones few calls. */
  List<Map<String, AttributeValue>> next() {
    ScanResponse scanned =
        calls.scan(
            request.toBuilder()
                .exclusiveStartKey(last.isEmpty() ? null : last)
                .limit(Math.min(Math.max(FIRST_ITEMS, items), MOST_ITEMS - items)));
    last = scanned.lastEvaluatedKey();
    items += scanned.items().size();
    bytes += scanned.items().stream().mapToLong(Attributes::size).sum();
    return scanned.items();
  }

  /** Whether more may be read, after a first Scan. */
  boolean goesOn() {
    return !last.isEmpty() && items < MOST_ITEMS && bytes < MOST_BYTES;
  }
}
