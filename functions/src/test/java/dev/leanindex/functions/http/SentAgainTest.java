package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.fixtures.Tokens;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import dev.leanindex.testkit.faults.Reply;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A write that did not read fails in a way that leaves open whether it was applied. */
class SentAgainTest {
  private static final Duration HOUR = Duration.ofHours(1);

  private final Service service = Service.start();
  private final Service other = service.redeployed();
  private final OtherWriter tickets = service.stored("tickets");
  private Callable<Reply> late;

  /** Answers 500, and keeps the request on its way. */
  private final Fault held =
      (call, onward) -> {
        late = () -> onward.send(call);
        return Faults.serverError().strike(call, onward);
      };

  @BeforeEach
  void ticketsThatWereWrittenLongAgo() {
    for (String id : Given.tickets(service, 2)) {
      tickets.set(id, Tokens.NAME, Tokens.aged(HOUR));
    }
    service.records("tickets");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      textBlock =
          """
          PATCH, /tickets/t00, {'priority':'high'}, UpdateItem, 200
          POST, /tickets/-/claim, {'assigneeId':'dana'}, UpdateItem, 200
          DELETE, /tickets/t00, , DeleteItem, 204
          """)
  void itIsAppliedOnceWhereAnOldTokenStands(
      String method, String path, String body, String operation, int status) throws Exception {
    service.network.inject(held.on(operation, 1));

    service.send(method, path, body).expect(status);

    assertThat(service.operations()).endsWith(operation, "GetItem", operation);
    assertThat(late.call().status()).isEqualTo(400);
    assertThat(service.records("tickets")).hasSize(1);
  }

  @Test
  void theFirstAttemptIsShutOutAfterLaterWritesToo() throws Exception {
    service.network.inject(held.on("UpdateItem", 1));
    patch().expect(200);

    other.send("PATCH", "/tickets/t00", "{'priority':'low'}").expect(200);
    assertThat(late.call().status()).isEqualTo(400);

    other.send("DELETE", "/tickets/t00", null).expect(204);
    Given.tickets(other, 1);
    assertThat(late.call().status()).isEqualTo(400);
  }

  @Test
  void aLateDeleteSparesAnItemThatWasCreatedAgain() throws Exception {
    service.network.inject(held.on("DeleteItem", 1));
    service.send("DELETE", "/tickets/t00", null).expect(204);
    Given.tickets(other, 1);

    assertThat(late.call().status()).isEqualTo(400);
  }

  @Test
  void theFirstAttemptMayArriveJustBeforeTheSecond() {
    Fault overtaken =
        (call, onward) -> {
          arrive();
          return onward.send(call);
        };
    service.network.inject(overtaken.when(call -> late != null).on("UpdateItem"));
    service.network.inject(held.on("UpdateItem", 1));

    assertThat(patch().expect(200).text("priority")).isEqualTo("high");

    assertThat(service.records("tickets")).hasSize(1);
  }

  @Test
  void itIsNotAppliedOverAWriteThatFollowedItsLateArrival() {
    Runnable meanwhile =
        () -> {
          arrive();
          other.send("PATCH", "/tickets/t00", "{'priority':'low'}").expect(200);
        };
    service.network.inject(Faults.before(meanwhile).when(call -> late != null).on("UpdateItem"));
    service.network.inject(held.on("UpdateItem", 1));

    patch().expectProblem(503, "outcome-unknown");

    assertThat(tickets.get("t00")).containsEntry("priority", OtherWriter.value("low"));
  }

  @ParameterizedTest
  @CsvSource({"3600, 200", "2, 503"})
  void aTokenOfAnEarlierReleaseMustBeOlderThanClocksDiffer(int seconds, int status) {
    tickets.set("t00", Tokens.NAME, Tokens.released(Duration.ofSeconds(seconds)));
    service.network.inject(Faults.loseRequest().on("UpdateItem", 1));

    patch().expect(status);
  }

  @Test
  void anItemWithoutATokenProvesNothing() {
    Runnable replace = () -> tickets.put("t00", "priority", "low");
    service.network.inject(Faults.loseReplyAfter(replace).on("UpdateItem", 1));

    patch().expectProblem(503, "outcome-unknown");

    assertThat(tickets.get("t00")).containsEntry("priority", OtherWriter.value("low"));
  }

  @Test
  void aRequestThatTimedOutIsNotSentAgain() {
    Fault silent =
        (call, onward) -> {
          throw new SocketTimeoutException("Read timed out");
        };
    service.network.inject(silent.on("UpdateItem", 1));

    patch().expectProblem(503, "outcome-unknown");

    assertThat(service.operations()).containsExactly("UpdateItem", "GetItem");
  }

  @Test
  void aClaimThatMayYetArriveTakesNoSecondTicket() {
    Runnable taken = () -> tickets.set("t00", "assigneeId", "eve");
    service.network.inject(Faults.before(taken).on("UpdateItem", 1));
    service.network.inject(held.on("UpdateItem", 1));

    service
        .send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}")
        .expectProblem(503, "outcome-unknown");

    assertThat(tickets.get("t01")).doesNotContainKey("assigneeId");
  }

  @Test
  void aWriterWhoseClockIsBehindDoesNotTakeTheTokenBack() {
    String ahead = Tokens.aged(HOUR.negated());
    tickets.set("t00", Tokens.NAME, ahead);

    assertThat(patch().expect(200).writeCalls()).isEqualTo(2);

    assertThat(tickets.get("t00").get(Tokens.NAME).s()).isGreaterThan(ahead);
  }

  @Test
  void aTokenOfABrokenClockCostsOneWriteASecondCall() {
    tickets.set("t00", Tokens.NAME, Tokens.aged(Duration.ofDays(-400)));

    assertThat(patch().expect(200).writeCalls()).isEqualTo(2);
    assertThat(service.send("POST", "/tickets/t00/resolve", null).writeCalls()).isEqualTo(1);
  }

  private Answer patch() {
    return service.send("PATCH", "/tickets/t00", "{'priority':'high'}");
  }

  private void arrive() {
    try {
      assertThat(late.call().status()).isEqualTo(200);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
