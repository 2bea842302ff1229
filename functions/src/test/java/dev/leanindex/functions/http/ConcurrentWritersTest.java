package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.calls.Parallel;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Faults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConcurrentWritersTest {
  private final Service service = Service.start("ticketShards=4");
  private final OtherWriter tickets = service.stored("tickets");

  @Test
  void sixteenCallersClaimEachOfTwoHundredTicketsOnceUnderThrottling() {
    List<String> ids = Given.tickets(service, 200);
    ConcurrentLinkedQueue<JsonNode> claimed = new ConcurrentLinkedQueue<>();
    AtomicInteger calls = new AtomicInteger();
    service.network.inject(Faults.throttle().when(call -> calls.incrementAndGet() % 23 == 0));

    Parallel.forEach(
        IntStream.range(0, 16).boxed().toList(),
        caller -> {
          Map<String, String> body = Map.of("assigneeId", "agent-" + caller);
          for (Answer answer;
              (answer = service.send("POST", "/tickets/-/claim", body)).status() != 204; ) {
            claimed.add(answer.expect(200).body());
          }
        });

    assertThat(claimed).map(Answer::id).containsExactlyInAnyOrderElementsOf(ids);
    assertThat(claimed)
        .allMatch(
            ticket ->
                tickets
                    .get(Answer.id(ticket))
                    .get("openAssigneeId")
                    .s()
                    .equals(ticket.get("assigneeId").asText()));
  }

  @Test
  void aClaimPassesEveryStaleRowBeforeItAnswers204() {
    List<String> ids = Given.tickets(service, 40);
    Given.frozenIndexes(service, "tickets");
    ids.subList(0, 20).forEach(tickets::delete);
    ids.subList(20, 39).forEach(id -> tickets.set(id, "status", "closed"));

    assertThat(claim().expect(200).text("ticketId")).isEqualTo("t39");
    claim().expect(204);
  }

  @Test
  void aLoneCallerKeepsToTheOrderWhileTheIndexLags() {
    List<String> ids = Given.tickets(service, 20);
    Given.frozenIndexes(service, "tickets");

    for (String id : ids) {
      assertThat(claim().text("ticketId")).isEqualTo(id);
      assertThat(service.operations()).filteredOn("UpdateItem"::equals).hasSizeLessThan(4);
    }
    claim().expect(204);
  }

  @Test
  void aCallerWhoMayNotReadInBatchesPassesStaleRowsToo() {
    List<String> ids = Given.tickets(service, 5);
    Given.frozenIndexes(service, "tickets");
    ids.subList(0, 4).forEach(tickets::delete);
    service.network.inject(Faults.deny().on("BatchGetItem"));

    assertThat(claim().expect(200).text("ticketId")).isEqualTo("t04");
  }

  @ParameterizedTest
  @CsvSource({"16, 5", "64, 8"})
  void callersThatCollideSpreadOverTheNextFew(int callers, double mostCalls) throws Exception {
    Service queue = Service.start();
    List<String> ids = Given.tickets(queue, 3 * callers);
    // Calls go in step, so that the callers collide as much as they can, on any machine.
    Phaser step = new Phaser(callers);
    ExecutorService threads = Executors.newFixedThreadPool(callers);
    Callable<List<Answer>> caller =
        () -> {
          Service own = queue.redeployed();
          own.network.inject(Faults.before(step::arriveAndAwaitAdvance));
          try {
            return Stream.generate(() -> own.send("POST", "/tickets/-/claim", "{'assigneeId':'a'}"))
                .limit(3)
                .toList();
          } finally {
            step.arriveAndDeregister();
          }
        };

    List<Answer> answers = new ArrayList<>();
    for (Future<List<Answer>> some : threads.invokeAll(Collections.nCopies(callers, caller))) {
      answers.addAll(some.get());
    }
    threads.shutdown();

    assertThat(answers)
        .map(answer -> answer.expect(200).text("ticketId"))
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(answers.stream().mapToInt(Answer::writeCalls).average().orElseThrow())
        .isBetween(3.0, mostCalls);
  }

  @Test
  void aClaimThatRunsOutOfTimeIsA503AndNo204() {
    List<String> ids = Given.tickets(service, 20);
    Given.frozenIndexes(service, "tickets");
    ids.forEach(tickets::delete);
    service.network.inject(Faults.delay(Duration.ofMillis(100)));

    service.withTimeout(Duration.ofSeconds(1));

    claim().expectProblem(503, "unavailable");
  }

  @Test
  void keysFollowASourceThatChangesBetweenTheReadAndTheWrite() {
    Given.tickets(service, 1);
    service.network.inject(
        Faults.before(() -> tickets.set("t00", "status", "closed")).on("UpdateItem", 1));

    service.send("PATCH", "/tickets/t00", "{'assigneeId':'dana'}").expect(200);

    assertThat(tickets.get("t00"))
        .doesNotContainKeys("openBucket", "unassignedBucket", "openAssigneeId");
  }

  @Test
  void aKeyThatTheStreamHandlerRemovesMeanwhileIsSetAgain() {
    Given.tickets(service, 1);
    tickets.set("t00", "status", "closed");
    Service keeper = service.redeployed();
    service.network.inject(Faults.before(() -> keeper.settle("tickets")).on("UpdateItem", 1));

    service.send("POST", "/tickets/t00/reopen", null).expect(200);

    assertThat(tickets.get("t00")).containsKeys("openBucket", "unassignedBucket");
  }

  @ParameterizedTest
  @CsvSource({
    "PATCH, /tickets/t00, UpdateItem",
    "POST, /tickets/t00/resolve, UpdateItem",
    "DELETE, /tickets/t00, DeleteItem"
  })
  void ifMatchHoldsUntilTheWriteItself(String method, String path, String operation) {
    Given.tickets(service, 1);
    String tag = service.get("/tickets/t00").header("ETag");
    service.network.inject(
        Faults.before(() -> tickets.set("t00", "description", "Theirs")).on(operation, 1));

    String body = method.equals("PATCH") ? "{'priority':'high'}" : null;
    service.send(method, path, body, "If-Match", tag).expectProblem(412, "precondition-failed");

    assertThat(service.records("tickets")).hasSize(2);
  }

  @Test
  void aPatchNeverRevivesAnItemThatIsDeletedMeanwhile() {
    Given.tickets(service, 1);
    service.network.inject(Faults.before(() -> tickets.delete("t00")).on("UpdateItem", 1));

    service.send("PATCH", "/tickets/t00", "{'priority':'high'}").expect(404);

    assertThat(tickets.get("t00")).isEmpty();
  }

  @Test
  void aChangeThatChangesNothingWritesNothing() {
    Given.tickets(service, 1);

    service
        .send("PATCH", "/tickets/t00", "{'status':'OPEN','assigneeId':null,'openedAt':0}")
        .expect(200);
    service.send("POST", "/tickets/t00/reopen", null).expect(200);

    assertThat(service.operations()).hasSize(2);
    assertThat(service.records("tickets")).hasSize(1);
  }

  @Test
  void racingCreatesWithOneIdempotencyKeyMakeOneItem() {
    ConcurrentLinkedQueue<String> ids = new ConcurrentLinkedQueue<>();
    String body = "{'customerId':'acme','subject':'Help'}";

    Parallel.forEach(
        Collections.nCopies(8, body),
        same ->
            ids.add(
                service
                    .send("POST", "/tickets", same, "Idempotency-Key", "k")
                    .expect(201)
                    .text("ticketId")));

    assertThat(Set.copyOf(ids)).hasSize(1);
    assertThat(tickets.scan(null)).hasSize(1);
  }

  private Answer claim() {
    return service.send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}");
  }
}
