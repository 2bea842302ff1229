package dev.leanindex.indexes.internal.sweep;

import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.leanindex.indexes.audit.Sweep;
import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Notes;
import dev.leanindex.indexes.report.Finding;
import dev.leanindex.indexes.report.Tally;
import dev.leanindex.testkit.faults.Faults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/** Audit and repair of a side table, beside the stream handler that keeps it. */
class SideTableSweepTest {
  private final Notes notes = new Notes();
  private final LiveTable live = notes.live;

  @Test
  void everyKindOfDriftIsFoundOnceAndRepaired() {
    givenDrift();
    List<Map<String, AttributeValue>> before = notes.side.scan(null);

    Tally audit = audit();

    assertThat(notes.side.scan(null)).isEqualTo(before);
    assertThat(List.of(audit.scanned(), audit.drifted())).containsExactly(6L, 7L);
    assertThat(audit.findings())
        .extracting(Tally.Group::index, Tally.Group::kind, group -> group.cases().count())
        .containsExactly(
            tuple("byTag", Finding.Kind.MISSING, 3L),
            tuple("byTag", Finding.Kind.STALE, 4L),
            tuple("byTag", Finding.Kind.WRONG, 1L));

    Tally repair = repair().build().run();

    assertThat(List.of(repair.drifted(), repair.repaired())).containsExactly(7L, 7L);
    assertRepaired();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Scan", "PutItem", "BatchWriteItem", "DeleteItem"})
  void aRepairThatIsStoppedAgainAndAgainGoesOnFromItsCheckpoints(String operation) {
    givenDrift();
    AtomicReference<Checkpoint> saved = new AtomicReference<>(Checkpoint.start(1));
    Tally tally = null;
    int runs = 0;

    for (; tally == null; runs++) {
      // Each run gets further: it is stopped at a later call than the one before.
      AtomicInteger allowed = new AtomicInteger(runs);
      live.network.heal();
      live.network.inject(Faults.deny().when(call -> allowed.getAndDecrement() <= 0).on(operation));
      try {
        tally = repair().from(saved.get()).saveTo(saved::set).build().run();
      } catch (DynamoDbException denied) {
        assertThat(runs).isLessThan(20);
      }
    }

    live.network.heal();
    assertThat(runs).isGreaterThan(1);
    assertThat(List.of(tally.scanned(), tally.drifted(), tally.repaired()))
        .containsExactly(6L, 7L, 7L);
    assertRepaired();
  }

  /** The stream handler finds nothing to do, or does it all, while the repair is about to write. */
  @ParameterizedTest
  @CsvSource({"PutItem, ", "PutItem, b", "BatchWriteItem, ", "BatchWriteItem, b"})
  void aRepairThatTheStreamHandlerOvertakesLeavesNoWrongRow(String before, String newTag) {
    notes.put("n1", 1, "a");
    live.records();
    Runnable race =
        () -> {
          notes.table.set(
              "n1", "tags", newTag == null ? null : AttributeValue.fromSs(List.of(newTag)));
          live.settle();
        };
    live.network.inject(Faults.before(race).on(before, 1));

    repair().build().run();

    assertThat(notes.rows()).isEqualTo(newTag == null ? List.of() : List.of("b:n1"));
    assertThat(audit().drifted()).isZero();
  }

  @Test
  void aDamagedRowThatIsRewrittenJustBeforeItsRemovalStays() {
    notes.put("n1", 1, "a");
    notes.settle();
    Map<String, AttributeValue> right = notes.row("a:n1");
    Runnable damage = () -> notes.side.set(notes.side.id(right), "item", null);
    live.network.inject(
        Faults.before(damage)
            .when(call -> call.body().path("TableName").asText().equals(notes.side.name()))
            .on("Scan"));
    live.network.inject(Faults.before(() -> notes.side.put(right)).on("DeleteItem"));

    Tally tally = repair().from(Checkpoint.start(1)).build().run();

    assertThat(List.of(tally.drifted(), tally.overtaken())).containsExactly(1L, 1L);
    assertThat(notes.rows()).containsExactly("a:n1");
  }

  @Test
  void oneRepairMendsASideTableThatIsDamagedThroughout() {
    IntStream.range(0, 30).forEach(i -> notes.put("n" + i, i, "a", "b"));
    notes.settle();
    List<String> rows = notes.rows();
    notes.put("gone", 1, "a");
    notes.settle();
    notes.table.delete("gone");
    notes.side.set(notes.side.id(notes.row("manifest:gone")), "item", null);
    notes.side.scan(null).stream()
        .filter(row -> !row.toString().contains("gone"))
        .toList()
        .forEach(row -> notes.side.set(notes.side.id(row), "item", null));

    repair().from(Checkpoint.start(16)).build().run();

    assertThat(notes.rows()).isEqualTo(rows);
    assertThat(audit().findings()).isEmpty();
  }

  @Test
  void aBackfillReadsEachItemOnceMoreAndOnlyAfterItsWrites() {
    notes.put("n1", 1, "a", "b");

    repair().from(Checkpoint.start(1)).build().run();

    assertThat(live.operations())
        .startsWith(
            "Scan",
            "BatchGetItem",
            "DescribeTable",
            "PutItem",
            "BatchWriteItem",
            "PutItem",
            "BatchGetItem",
            "Scan");
  }

  @Test
  void anAuditBeforeTheSideTableIsMadeFindsEveryRowMissing() {
    notes.put("n1", 1, "a");
    notes.table.put("n2", "score", 2);
    live.client.deleteTable(table -> table.tableName(notes.side.name()));

    assertThat(audit().findings())
        .extracting(Tally.Group::kind, group -> group.cases().count())
        .containsExactly(tuple(Finding.Kind.MISSING, 1L));
  }

  private void givenDrift() {
    for (String id : List.of("right", "rowLost", "manifestLost", "retagged", "deleted", "stray")) {
      notes.put(id, 1, "a", "b");
    }
    notes.settle();
    notes.delete(notes.row("a:rowLost"));
    notes.delete(notes.row("manifest:manifestLost"));
    notes.put("retagged", 1, "b", "c");
    notes.table.delete("deleted");
    notes.put("unseen", 1, "a");
    Map<String, AttributeValue> stray = new HashMap<>(notes.row("a:stray"));
    stray.put("list", AttributeValue.fromS("notes/byTag#z"));
    notes.side.put(stray);
    notes.side.put("notes/byTag#a junk");
    assertThat(ids(live.page(live.where("tags", "a"))))
        .containsOnly("right", "manifestLost", "stray");
  }

  private void assertRepaired() {
    assertThat(notes.rows())
        .containsExactly(
            "a:manifestLost",
            "a:right",
            "a:rowLost",
            "a:stray",
            "a:unseen",
            "b:manifestLost",
            "b:retagged",
            "b:right",
            "b:rowLost",
            "b:stray",
            "c:retagged");
    assertThat(notes.side.scan(null)).hasSize(11 + 6);
    assertThat(audit().findings()).isEmpty();
  }

  private Tally audit() {
    return Sweep.audit(live.client, live.deployed).build().run();
  }

  private TableSweep.Builder repair() {
    return TableSweep.repair(live.client, live.deployed.deployment());
  }
}
