package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.NOT_FOUND;
import static dev.leanindex.indexes.Refusal.Reason.PRECONDITION_FAILED;
import static dev.leanindex.indexes.Refusal.Reason.UNAVAILABLE;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static dev.leanindex.indexes.fixtures.Tickets.REOPEN;
import static dev.leanindex.indexes.fixtures.Tickets.RESOLVE;
import static dev.leanindex.indexes.fixtures.Tickets.UNASSIGNED;
import static dev.leanindex.indexes.fixtures.Tickets.claim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Threads;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Faults;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcurrentWritersTest {
  private final LiveTable tickets = Tickets.table().withShards(4, 4);
  private final OtherWriter stored = tickets.stored;

  @Test
  void sixteenCallersClaimEachOfTwoHundredTicketsOnceUnderThrottling() {
    List<String> ids = Tickets.given(tickets, 200);
    AtomicInteger calls = new AtomicInteger();
    tickets.network.inject(Faults.throttle().when(call -> calls.incrementAndGet() % 23 == 0));

    List<Item> claimed =
        Threads.run(
            16,
            caller ->
                Stream.generate(() -> tickets.claim(UNASSIGNED, "assigneeId", "agent-" + caller))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::get)
                    .toList());

    assertThat(claimed).map(tickets::idOf).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(claimed)
        .allMatch(
            ticket ->
                stored
                    .get(tickets.idOf(ticket))
                    .get("openAssigneeId")
                    .s()
                    .equals(ticket.values().get("assigneeId")));
  }

  @Test
  void aClaimPassesEveryStaleRowBeforeItFindsNone() {
    List<String> ids = Tickets.given(tickets, 40);
    tickets.freezeIndexes();
    ids.subList(0, 20).forEach(stored::delete);
    ids.subList(20, 39).forEach(id -> stored.set(id, "status", "closed"));

    assertThat(claim(tickets)).contains("t39");
    assertThat(claim(tickets)).isEmpty();
  }

  @Test
  void aLoneCallerKeepsToTheOrderWhileTheIndexLags() {
    List<String> ids = Tickets.given(tickets, 20);
    tickets.freezeIndexes();

    for (String id : ids) {
      assertThat(claim(tickets)).contains(id);
      assertThat(tickets.operations()).filteredOn("UpdateItem"::equals).hasSizeLessThan(4);
    }
    assertThat(claim(tickets)).isEmpty();
  }

  @Test
  void aCallerWhoMayNotReadInBatchesPassesStaleRowsToo() {
    List<String> ids = Tickets.given(tickets, 5);
    tickets.freezeIndexes();
    ids.subList(0, 4).forEach(stored::delete);
    tickets.network.inject(Faults.deny().on("BatchGetItem"));

    assertThat(claim(tickets)).contains("t04");
  }

  @Test
  void aClaimThatRunsOutOfTimeIsRefusedAndNotEmpty() {
    List<String> ids = Tickets.given(tickets, 20);
    tickets.freezeIndexes();
    ids.forEach(stored::delete);
    tickets.network.inject(Faults.delay(Duration.ofMillis(100)));

    tickets.withTimeout(Duration.ofMillis(500));

    assertRefused(UNAVAILABLE, () -> claim(tickets));
  }

  @ParameterizedTest
  @CsvSource({"16, 5", "64, 8"})
  void callersThatCollideSpreadOverTheNextFew(int callers, double mostCalls) {
    LiveTable queue = Tickets.table();
    List<String> ids = Tickets.given(queue, 3 * callers);
    // Calls go in step, so that the callers collide as much as they can, on any machine.
    Phaser step = new Phaser(callers);
    AtomicInteger calls = new AtomicInteger();

    List<Object> claimed =
        Threads.run(
            callers,
            caller -> {
              LiveTable own = queue.beside();
              own.network.inject(Faults.before(step::arriveAndAwaitAdvance));
              try {
                return Stream.generate(() -> claim(own).orElseThrow())
                    .limit(3)
                    .peek(id -> calls.addAndGet(own.spent().calls()))
                    .toList();
              } finally {
                step.arriveAndDeregister();
              }
            });

    assertThat(claimed).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(calls.doubleValue() / ids.size()).isBetween(3.0, mostCalls);
  }

  @Test
  void keysFollowASourceThatChangesBetweenTheReadAndTheWrite() {
    Tickets.given(tickets, 1);
    tickets.network.inject(
        Faults.before(() -> stored.set("t00", "status", "closed")).on("UpdateItem", 1));

    tickets.patch("t00", "assigneeId", "dana");

    assertThat(stored.get("t00"))
        .doesNotContainKeys("openBucket", "unassignedBucket", "openAssigneeId");
  }

  @Test
  void aKeyThatTheStreamHandlerRemovesMeanwhileIsSetAgain() {
    Tickets.given(tickets, 1);
    stored.set("t00", "status", "closed");
    LiveTable stream = tickets.beside();
    tickets.network.inject(Faults.before(stream::settle).on("UpdateItem", 1));

    tickets.apply("t00", REOPEN);

    assertThat(stored.get("t00")).containsKeys("openBucket", "unassignedBucket");
  }

  @ParameterizedTest
  @CsvSource({"patch, UpdateItem", "apply, UpdateItem", "delete, DeleteItem"})
  void aPreconditionHoldsUntilTheWriteItself(String write, String operation) {
    Tickets.given(tickets, 1);
    Precondition unchanged = tickets.unchanged("t00");
    tickets.network.inject(
        Faults.before(() -> stored.set("t00", "description", "Theirs")).on(operation, 1));

    assertRefused(
        PRECONDITION_FAILED,
        switch (write) {
          case "patch" -> () -> tickets.patch("t00", unchanged, Map.of("priority", "high"));
          case "apply" -> () -> tickets.apply("t00", unchanged, RESOLVE);
          default -> () -> tickets.delete("t00", unchanged);
        });

    assertThat(tickets.records()).hasSize(2);
  }

  @Test
  void aPatchNeverRevivesAnItemThatIsDeletedMeanwhile() {
    Tickets.given(tickets, 1);
    tickets.network.inject(Faults.before(() -> stored.delete("t00")).on("UpdateItem", 1));

    assertRefused(NOT_FOUND, () -> tickets.patch("t00", "priority", "high"));

    assertThat(stored.get("t00")).isEmpty();
  }

  @Test
  void aChangeThatChangesNothingWritesNothing() {
    Tickets.given(tickets, 1);

    tickets.patch("t00", "status", "OPEN", "assigneeId", null, "openedAt", 0);
    tickets.apply("t00", REOPEN);

    assertThat(tickets.operations()).hasSize(2);
    assertThat(tickets.records()).hasSize(1);
  }

  @Test
  void racingCreatesWithOneIdempotencyKeyMakeOneItem() {
    List<Item> made =
        Threads.run(
            8, caller -> List.of(tickets.createOnce("k", "customerId", "acme", "subject", "Help")));

    assertThat(made.stream().map(tickets::idOf).distinct()).hasSize(1);
    assertThat(stored.scan(null)).hasSize(1);
  }
}
