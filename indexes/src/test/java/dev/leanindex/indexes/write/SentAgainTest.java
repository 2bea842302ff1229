package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.OUTCOME_UNKNOWN;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static dev.leanindex.indexes.fixtures.Tickets.RESOLVE;
import static dev.leanindex.indexes.fixtures.Tickets.claim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.indexes.fixtures.Tokens;
import dev.leanindex.indexes.schema.Item;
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

  private final LiveTable tickets = Tickets.table();
  private final OtherWriter stored = tickets.stored;
  private final LiveTable other = tickets.beside();

  private Callable<Reply> late;

  /** Answers 500, and keeps the request on its way. */
  private final Fault held =
      (call, onward) -> {
        late = () -> onward.send(call);
        return Faults.serverError().strike(call, onward);
      };

  @BeforeEach
  void ticketsThatWereWrittenLongAgo() {
    for (String id : Tickets.given(tickets, 2)) {
      stored.set(id, Tokens.NAME, Tokens.aged(HOUR));
    }
    tickets.records();
  }

  @ParameterizedTest
  @CsvSource({"patch, UpdateItem", "claim, UpdateItem", "delete, DeleteItem"})
  void itIsAppliedOnceWhereAnOldTokenStands(String write, String operation) throws Exception {
    tickets.network.inject(held.on(operation, 1));

    switch (write) {
      case "patch" -> patch();
      case "claim" -> assertThat(claim(tickets)).isPresent();
      default -> tickets.delete("t00");
    }

    assertThat(tickets.operations()).endsWith(operation, "GetItem", operation);
    assertThat(late.call().status()).isEqualTo(400);
    assertThat(tickets.records()).hasSize(1);
  }

  @Test
  void theFirstAttemptIsShutOutAfterLaterWritesToo() throws Exception {
    tickets.network.inject(held.on("UpdateItem", 1));
    patch();

    other.patch("t00", "priority", "low");
    assertThat(late.call().status()).isEqualTo(400);

    other.delete("t00");
    Tickets.given(other, 1);
    assertThat(late.call().status()).isEqualTo(400);
  }

  @Test
  void aLateDeleteSparesAnItemThatWasCreatedAgain() throws Exception {
    tickets.network.inject(held.on("DeleteItem", 1));
    tickets.delete("t00");
    Tickets.given(other, 1);

    assertThat(late.call().status()).isEqualTo(400);
  }

  @Test
  void theFirstAttemptMayArriveJustBeforeTheSecond() {
    Fault overtaken =
        (call, onward) -> {
          arrive();
          return onward.send(call);
        };
    tickets.network.inject(overtaken.when(call -> late != null).on("UpdateItem"));
    tickets.network.inject(held.on("UpdateItem", 1));

    assertThat(patch().values()).containsEntry("priority", "high");

    assertThat(tickets.records()).hasSize(1);
  }

  @Test
  void itIsNotAppliedOverAWriteThatFollowedItsLateArrival() {
    Runnable meanwhile =
        () -> {
          arrive();
          other.patch("t00", "priority", "low");
        };
    tickets.network.inject(Faults.before(meanwhile).when(call -> late != null).on("UpdateItem"));
    tickets.network.inject(held.on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, this::patch);

    assertThat(stored.get("t00")).containsEntry("priority", OtherWriter.value("low"));
  }

  @ParameterizedTest
  @CsvSource({"3600, true", "2, false"})
  void aTokenOfAnEarlierReleaseMustBeOlderThanClocksDiffer(int seconds, boolean sentAgain) {
    stored.set("t00", Tokens.NAME, Tokens.released(Duration.ofSeconds(seconds)));
    tickets.network.inject(Faults.loseRequest().on("UpdateItem", 1));

    if (sentAgain) {
      assertThat(patch().values()).containsEntry("priority", "high");
    } else {
      assertRefused(OUTCOME_UNKNOWN, this::patch);
    }
  }

  @Test
  void anItemWithoutATokenProvesNothing() {
    Runnable replace = () -> stored.put("t00", "priority", "low");
    tickets.network.inject(Faults.loseReplyAfter(replace).on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, this::patch);

    assertThat(stored.get("t00")).containsEntry("priority", OtherWriter.value("low"));
  }

  @Test
  void aRequestThatTimedOutIsNotSentAgain() {
    Fault silent =
        (call, onward) -> {
          throw new SocketTimeoutException("Read timed out");
        };
    tickets.network.inject(silent.on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, this::patch);

    assertThat(tickets.operations()).containsExactly("UpdateItem", "GetItem");
  }

  @Test
  void aClaimThatMayYetArriveTakesNoSecondTicket() {
    Runnable taken = () -> stored.set("t00", "assigneeId", "eve");
    tickets.network.inject(Faults.before(taken).on("UpdateItem", 1));
    tickets.network.inject(held.on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, () -> claim(tickets));

    assertThat(stored.get("t01")).doesNotContainKey("assigneeId");
  }

  @Test
  void aWriterWhoseClockIsBehindDoesNotTakeTheTokenBack() {
    String ahead = Tokens.aged(HOUR.negated());
    stored.set("t00", Tokens.NAME, ahead);

    patch();

    assertThat(tickets.spent().calls()).isEqualTo(2);

    assertThat(stored.get("t00").get(Tokens.NAME).s()).isGreaterThan(ahead);
  }

  @Test
  void aTokenOfABrokenClockCostsOneWriteASecondCall() {
    stored.set("t00", Tokens.NAME, Tokens.aged(Duration.ofDays(-400)));

    patch();

    assertThat(tickets.spent().calls()).isEqualTo(2);
    tickets.apply("t00", RESOLVE);
    assertThat(tickets.spent().calls()).isEqualTo(1);
  }

  private Item patch() {
    return tickets.patch("t00", "priority", "high");
  }

  private void arrive() {
    try {
      assertThat(late.call().status()).isEqualTo(200);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
