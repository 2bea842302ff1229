package dev.leanindex.indexes.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;

class TableScanTest {
  private final Chores chores = Chores.create();
  private final Scan scan = Scan.of(Chores.CLIENT, chores.deployed());

  @Test
  void thePagesOfAllSegmentsHoldEachItemOnce() {
    IntStream.range(0, 40).forEach(chores::put);
    List<Map<String, AttributeValue>> seen = new ArrayList<>();

    for (int segment = 0; segment < 3; segment++) {
      Key after = null;
      do {
        Scan.Page page = scan.segment(segment, 3).page(after, 4, budget());
        assertThat(page.items()).hasSizeLessThanOrEqualTo(4);
        seen.addAll(page.items());
        after = page.next();
      } while (after != null);
    }

    assertThat(seen)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 40).mapToObj(chores::get).toList());
  }

  @Test
  void aProjectionKeepsTheKeyAndTheBudgetIsCharged() {
    chores.put(1, "state", "todo", "notes", "long");
    Budget budget = budget();

    Scan.Page page = scan.projecting(List.of("state", "house")).page(null, 10, budget);

    assertThat(page.items().get(0)).containsOnlyKeys("house", "number", "state");
    assertThat(budget.readUnits()).isEqualTo(0.5);
  }

  @Test
  void aScanIsConsistentOnlyIfAsked() {
    Budget budget = budget();
    budget.meter().startRecording();

    scan.consistent().page(null, 10, budget);
    scan.page(null, 10, budget);

    assertThat(budget.meter().requests())
        .map(request -> ((ScanRequest) request).consistentRead())
        .containsExactly(true, null);
  }

  private static Budget budget() {
    return Budget.of(Duration.ofMinutes(1));
  }
}
