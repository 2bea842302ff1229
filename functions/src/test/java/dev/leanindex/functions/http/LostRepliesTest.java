package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.fixtures.Tokens;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Precondition;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import java.net.ConnectException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.retry.RetryPolicy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The SDK sends a write again because it never heard the reply. */
class LostRepliesTest {
  private static final String NEW_TICKET = "{'customerId':'acme','subject':'Help'%s}";

  private final Service service = Service.start();
  private final Service other = service.redeployed();
  private final OtherWriter tickets = service.stored("tickets");

  @ParameterizedTest
  @ValueSource(strings = {"", ",'ticketId':'t1'"})
  void aCreateFindsItsOwnItem(String id) {
    service.network.inject(Faults.loseReply().on("PutItem", 1));

    service.send("POST", "/tickets", NEW_TICKET.formatted(id)).expect(201);

    assertThat(service.records("tickets")).hasSize(1);
  }

  @Test
  void aCreateCannotTellOnceAnotherWriteReplacedItsToken() {
    Runnable edit = () -> other.send("PATCH", "/tickets/t1", "{'subject':'Later'}").expect(200);
    service.network.inject(Faults.loseReplyAfter(edit).on("PutItem", 1));

    service
        .send("POST", "/tickets", NEW_TICKET.formatted(",'ticketId':'t1'"))
        .expectProblem(503, "outcome-unknown");

    assertThat(tickets.get("t1").get("subject").s()).isEqualTo("Later");
  }

  @Test
  void aConditionalPatchSucceedsOnceAndIsNo412() {
    Given.tickets(service, 1);
    String tag = service.get("/tickets/t00").header("ETag");
    service.network.inject(Faults.loseReply().on("UpdateItem", 1));

    Answer answer = service.send("PATCH", "/tickets/t00", "{'priority':'high'}", "If-Match", tag);

    assertThat(answer.expect(200).text("priority")).isEqualTo("high");
    assertThat(service.records("tickets")).hasSize(2);
  }

  @Test
  void aPatchIsNotAppliedAgainOverALaterWrite() {
    Given.tickets(service, 1);
    Runnable edit = () -> other.send("PATCH", "/tickets/t00", "{'priority':'low'}").expect(200);
    service.network.inject(Faults.loseReplyAfter(edit).on("UpdateItem", 1));

    service
        .send("PATCH", "/tickets/t00", "{'priority':'high'}")
        .expectProblem(503, "outcome-unknown");

    assertThat(tickets.get("t00").get("priority").s()).isEqualTo("low");
  }

  @Test
  void aPatchIsNotAppliedAgainOverAWriterThatLeavesNoToken() {
    Given.tickets(service, 1);
    service.network.inject(
        Faults.loseReplyAfter(() -> tickets.set("t00", "priority", "low")).on("UpdateItem", 1));

    service.send("PATCH", "/tickets/t00", "{'priority':'high'}").expect(200);

    assertThat(tickets.get("t00").get("priority").s()).isEqualTo("low");
  }

  @Test
  void aLostRequestIsTriedAgainWhileTheTokenItSawStillStands() {
    Given.tickets(service, 1);
    service.network.inject(
        Faults.before(() -> tickets.set("t00", "assigneeId", "dana")).on("UpdateItem", 1));
    service.network.inject(Faults.loseRequest().on("UpdateItem", 1));

    Answer answer =
        service.send("PATCH", "/tickets/t00", "{'priority':'high'}", "If-Match", "*").expect(200);

    assertThat(List.of(answer.text("priority"), answer.text("assigneeId")))
        .containsExactly("high", "dana");
  }

  @ParameterizedTest
  @CsvSource({"POST, /tickets/t00/resolve, UpdateItem", "DELETE, /tickets/t00, DeleteItem"})
  void aWriteThatDidNotReadIsNotSentAgainOverARecentToken(
      String method, String path, String operation) {
    Given.tickets(service, 1);
    // However slow the test, the token is not from well before the write.
    Runnable sign = () -> tickets.set("t00", Tokens.NAME, Tokens.aged(Duration.ZERO));
    service.network.inject(Faults.before(sign).on(operation, 1));
    service.network.inject(Faults.loseRequest().on(operation, 1));

    service.send(method, path, null).expectProblem(503, "outcome-unknown");

    assertThat(service.operations()).containsExactly(operation, "GetItem");
    assertThat(service.records("tickets")).hasSize(2);
  }

  @Test
  @SuppressWarnings("deprecation")
  void norByAClientWithARetryPolicyOfItsOwn() {
    Given.tickets(service, 1);
    service.network.inject(Faults.loseReply().on("UpdateItem", 1));
    DynamoDbClient client =
        TestEngine.shared()
            .connect(DynamoDbClient.builder().httpClient(service.network))
            .overrideConfiguration(own -> own.retryPolicy(RetryPolicy.defaultRetryPolicy()))
            .build();
    DeployedTable table = service.deployed("tickets");

    new Writer(client, table, Clock.systemUTC())
        .patch(
            table.table().key(Map.of("ticketId", "t00")),
            Map.of("priority", "high"),
            Precondition.NONE,
            Budget.of(Duration.ofMinutes(1)));

    assertThat(service.operations()).containsExactly("UpdateItem", "GetItem");
  }

  @Test
  void aWriteThatWasNotNeededIsNeverInDoubt() {
    Given.tickets(service, 1);
    service.network.inject(Faults.loseReply().on("UpdateItem"));

    service.send("POST", "/tickets/t00/reopen", null).expect(200);
  }

  @Test
  void aClaimWhoseTicketIsGoneTakesNoSecondOne() {
    Given.tickets(service, 2);
    service.network.inject(Faults.loseReplyAfter(() -> tickets.delete("t00")).on("UpdateItem", 1));

    service
        .send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}")
        .expectProblem(503, "outcome-unknown");

    assertThat(service.walk("/tickets?unassigned=true")).containsExactly("t01");
  }

  @Test
  void aWriteThatGotNoConnectionIsTriedAgain() {
    Given.tickets(service, 1);
    Fault refuse =
        (call, onward) -> {
          throw new ConnectException("Connection refused");
        };
    service.network.inject(refuse.on("UpdateItem", 1));

    service.send("POST", "/tickets/t00/resolve", null).expect(200);
  }

  @Test
  void aThrottledAttemptLeavesNoDoubt() {
    Given.tickets(service, 1);
    Runnable edit = () -> other.send("PATCH", "/tickets/t00", "{'subject':'Later'}").expect(200);
    service.network.inject(Faults.before(edit).on("UpdateItem", 1));
    service.network.inject(Faults.throttle().on("UpdateItem", 1));

    Answer answer = service.send("PATCH", "/tickets/t00", "{'priority':'high'}").expect(200);

    assertThat(List.of(answer.text("priority"), answer.text("subject")))
        .containsExactly("high", "Later");
  }

  @Test
  void aClaimTakesOneTicket() {
    Given.tickets(service, 2);
    service.network.inject(Faults.loseReply().on("UpdateItem", 1));

    Answer claimed = service.send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}").expect(200);

    assertThat(claimed.text("ticketId")).isEqualTo("t00");
    assertThat(service.walk("/tickets?unassigned=true")).containsExactly("t01");
  }

  @Test
  void aDeleteIsNo404() {
    Given.tickets(service, 1);
    service.network.inject(Faults.loseReply().on("DeleteItem", 1));

    service.send("DELETE", "/tickets/t00", null).expect(204);

    assertThat(tickets.get("t00")).isEmpty();
  }

  @Test
  void aDeleteSparesAnItemThatWasCreatedAgain() {
    Given.tickets(service, 1);
    service.network.inject(
        Faults.loseReplyAfter(() -> Given.tickets(other, 1)).on("DeleteItem", 1));

    service.send("DELETE", "/tickets/t00", null).expectProblem(503, "outcome-unknown");

    assertThat(tickets.get("t00")).isNotEmpty();
  }

  @Test
  void aWriteThatIsNeverAnsweredSaysThatItMayHaveLanded() {
    service.network.inject(Faults.loseRequest());

    service
        .withTimeout(Duration.ofSeconds(2))
        .send("POST", "/tickets", NEW_TICKET.formatted(""))
        .expectProblem(503, "outcome-unknown");
  }

  @Test
  void aClaimInDoubtNamesItsTicket() {
    Given.tickets(service, 1);
    Runnable edit = () -> other.send("PATCH", "/tickets/t00", "{'priority':'low'}").expect(200);
    service.network.inject(Faults.loseReplyAfter(edit).on("UpdateItem", 1));

    Answer answer = service.send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}");

    assertThat(answer.expectProblem(503, "outcome-unknown").text("detail")).contains("'t00'");
    service
        .send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}", "Idempotency-Key", "k")
        .expect(400);
  }

  @Test
  void anIdempotentRepeatIsNeverInDoubt() {
    String body = NEW_TICKET.formatted("");
    Answer first = service.send("POST", "/tickets", body, "Idempotency-Key", "k").expect(201);
    service.network.inject(Faults.loseRequest().on("PutItem", 1));

    assertThat(service.send("POST", "/tickets", body, "Idempotency-Key", "k").expect(201).body())
        .isEqualTo(first.body());
  }
}
