package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.Reply;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions' own client and deadline, and the answers when DynamoDB fails. */
class RetriesTest {
  private static final String ALICE = "/posts?authorId=alice&order=asc";
  private static final Duration BRIEF = Duration.ofMillis(600);

  private final Service service = Service.start();

  @Test
  void throttlingThatPassesIsRetried() {
    List<String> ids = Given.posts(service, 2);
    service.network.inject(Faults.throttle().on("Query", 3));

    assertThat(service.get(ALICE).ids()).isEqualTo(ids);
  }

  @Test
  void theSdksRetriesEndWithTheRequestsDeadline() {
    service.network.inject(Faults.delay(Duration.ofMillis(100)));
    service.network.inject(Faults.throttle());

    Answer answer = service.withTimeout(BRIEF).get(ALICE);

    assertThat(answer.expectProblem(503, "unavailable").header("Retry-After")).isEqualTo("1");

    assertThat(service.operations()).as("fewer than the SDK's ten").hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void aCallThatHangsIsCutOff() {
    service.network.inject(Faults.delay(Duration.ofMinutes(10)));

    service.withTimeout(BRIEF).get("/posts/p1").expectProblem(503, "unavailable");

    service.network.heal();
    service.withTimeout(Duration.ofSeconds(20)).get("/posts/p1").expect(404);
  }

  @Test
  void anIndexThatIsNotReadyIsA503ThatNamesIt() {
    service.network.inject(Faults.backfilling("open-tickets-index"));

    Answer answer = service.get("/tickets?open=true").expectProblem(503, "index-not-ready");

    assertThat(answer.text("detail")).contains("open-tickets-index");
  }

  @Test
  void aSkippedIndexIsA501() {
    Service skipping = service.redeployed("skipIndexes=posts-by-author,unassigned-tickets-index");

    skipping.get("/tickets?unassigned=true").expectProblem(501, "index-skipped");
    skipping
        .send("POST", "/tickets/-/claim", "{'assigneeId':'a'}")
        .expectProblem(501, "index-skipped");
  }

  @Test
  void anUnexpectedFailureShowsNoInternalsAndIsLogged() {
    Service lost = service.redeployed("postsTable=no-such-table");

    Answer answer = lost.get(ALICE).expectProblem(500, "internal");

    assertThat(answer.body().toString()).doesNotContain("no-such-table", "Exception");
    assertThat(lost.logged().get(0).get("error").asText()).contains("ResourceNotFoundException");
  }

  @ParameterizedTest
  @CsvSource({"400, TransactionConflictException", "409, ReplicatedWriteConflictException"})
  void anItemThatIsHeldIsAsThrottling(int status, String error) {
    Given.tickets(service, 1);
    Fault held = (call, onward) -> Reply.error(status, error, "Ongoing");
    service.network.inject(held.on("UpdateItem", 2));
    service.send("POST", "/tickets/t00/resolve", null).expect(200);

    service.network.inject(held.on("DeleteItem"));
    service.withTimeout(BRIEF).send("DELETE", "/tickets/t00", null).expect(503);
    assertThat(service.stored("tickets").get("t00")).isNotEmpty();
  }
}
