package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.OUTCOME_UNKNOWN;
import static dev.leanindex.indexes.fixtures.LiveTable.READ_FIRST;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static dev.leanindex.indexes.fixtures.Tickets.REOPEN;
import static dev.leanindex.indexes.fixtures.Tickets.RESOLVE;
import static dev.leanindex.indexes.fixtures.Tickets.UNASSIGNED;
import static dev.leanindex.indexes.fixtures.Tickets.claim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.indexes.fixtures.Tokens;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import java.net.ConnectException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.retry.RetryPolicy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The SDK sends a write again because it never heard the reply. */
class LostRepliesTest {
  private final LiveTable tickets = Tickets.table();
  private final OtherWriter stored = tickets.stored;
  private final LiveTable other = tickets.beside();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCreateFindsItsOwnItem(boolean withId) {
    tickets.network.inject(Faults.loseReply().on("PutItem", 1));

    create(withId ? "t1" : null);

    assertThat(tickets.records()).hasSize(1);
  }

  @Test
  void aCreateCannotTellOnceAnotherWriteReplacedItsToken() {
    Runnable edit = () -> other.patch("t1", "subject", "Later");
    tickets.network.inject(Faults.loseReplyAfter(edit).on("PutItem", 1));

    assertRefused(OUTCOME_UNKNOWN, () -> create("t1"));

    assertThat(stored.get("t1").get("subject").s()).isEqualTo("Later");
  }

  @Test
  void aConditionalPatchSucceedsOnceAndIsNotRefused() {
    Tickets.given(tickets, 1);
    Precondition unchanged = tickets.unchanged("t00");
    tickets.network.inject(Faults.loseReply().on("UpdateItem", 1));

    Item patched = tickets.patch("t00", unchanged, Map.of("priority", "high"));

    assertThat(patched.values()).containsEntry("priority", "high");
    assertThat(tickets.records()).hasSize(2);
  }

  @Test
  void aPatchIsNotAppliedAgainOverALaterWrite() {
    Tickets.given(tickets, 1);
    Runnable edit = () -> other.patch("t00", "priority", "low");
    tickets.network.inject(Faults.loseReplyAfter(edit).on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, () -> tickets.patch("t00", "priority", "high"));

    assertThat(stored.get("t00").get("priority").s()).isEqualTo("low");
  }

  @Test
  void aPatchIsNotAppliedAgainOverAWriterThatLeavesNoToken() {
    Tickets.given(tickets, 1);
    tickets.network.inject(
        Faults.loseReplyAfter(() -> stored.set("t00", "priority", "low")).on("UpdateItem", 1));

    tickets.patch("t00", "priority", "high");

    assertThat(stored.get("t00").get("priority").s()).isEqualTo("low");
  }

  @Test
  void aLostRequestIsTriedAgainWhileTheTokenItSawStillStands() {
    Tickets.given(tickets, 1);
    tickets.network.inject(
        Faults.before(() -> stored.set("t00", "assigneeId", "dana")).on("UpdateItem", 1));
    tickets.network.inject(Faults.loseRequest().on("UpdateItem", 1));

    Item patched = tickets.patch("t00", READ_FIRST, Map.of("priority", "high"));

    assertThat(patched.values())
        .containsEntry("priority", "high")
        .containsEntry("assigneeId", "dana");
  }

  @Test
  void aThrottledAttemptLeavesNoDoubt() {
    Tickets.given(tickets, 1);
    Runnable edit = () -> other.patch("t00", "subject", "Later");
    tickets.network.inject(Faults.before(edit).on("UpdateItem", 1));
    tickets.network.inject(Faults.throttle().on("UpdateItem", 1));

    Item patched = tickets.patch("t00", "priority", "high");

    assertThat(patched.values())
        .containsEntry("priority", "high")
        .containsEntry("subject", "Later");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UpdateItem", "DeleteItem"})
  void aWriteThatDidNotReadIsNotSentAgainOverARecentToken(String operation) {
    Tickets.given(tickets, 1);
    // However slow the test, the token is not from well before the write.
    Runnable sign = () -> stored.set("t00", Tokens.NAME, Tokens.aged(Duration.ZERO));
    tickets.network.inject(Faults.before(sign).on(operation, 1));
    tickets.network.inject(Faults.loseRequest().on(operation, 1));

    assertRefused(
        OUTCOME_UNKNOWN,
        operation.equals("UpdateItem")
            ? () -> tickets.apply("t00", RESOLVE)
            : () -> tickets.delete("t00"));

    assertThat(tickets.operations()).containsExactly(operation, "GetItem");
    assertThat(tickets.records()).hasSize(2);
  }

  @Test
  @SuppressWarnings("deprecation")
  void norByAClientWithARetryPolicyOfItsOwn() {
    Tickets.given(tickets, 1);
    tickets.network.inject(Faults.loseReply().on("UpdateItem", 1));
    DynamoDbClient client =
        TestEngine.shared()
            .connect(DynamoDbClient.builder().httpClient(tickets.network))
            .overrideConfiguration(own -> own.retryPolicy(RetryPolicy.defaultRetryPolicy()))
            .build();

    new Writer(client, tickets.deployed, Clock.systemUTC())
        .patch(tickets.key("t00"), Map.of("priority", "high"), Precondition.NONE, tickets.budget());

    assertThat(tickets.operations()).containsExactly("UpdateItem", "GetItem");
  }

  @Test
  void aWriteThatWasNotNeededIsNeverInDoubt() {
    Tickets.given(tickets, 1);
    tickets.network.inject(Faults.loseReply().on("UpdateItem"));

    tickets.apply("t00", REOPEN);
  }

  @Test
  void aClaimWhoseTicketIsGoneTakesNoSecondOne() {
    Tickets.given(tickets, 2);
    tickets.network.inject(Faults.loseReplyAfter(() -> stored.delete("t00")).on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, () -> claim(tickets));

    assertThat(tickets.walk(UNASSIGNED)).containsExactly("t01");
  }

  @Test
  void aWriteThatGotNoConnectionIsTriedAgain() {
    Tickets.given(tickets, 1);
    Fault refuse =
        (call, onward) -> {
          throw new ConnectException("Connection refused");
        };
    tickets.network.inject(refuse.on("UpdateItem", 1));

    tickets.apply("t00", RESOLVE);
  }

  @Test
  void aClaimTakesOneTicket() {
    Tickets.given(tickets, 2);
    tickets.network.inject(Faults.loseReply().on("UpdateItem", 1));

    assertThat(claim(tickets)).contains("t00");

    assertThat(tickets.walk(UNASSIGNED)).containsExactly("t01");
  }

  @Test
  void aDeleteDoesNotMissItsOwnItem() {
    Tickets.given(tickets, 1);
    tickets.network.inject(Faults.loseReply().on("DeleteItem", 1));

    tickets.delete("t00");

    assertThat(stored.get("t00")).isEmpty();
  }

  @Test
  void aDeleteSparesAnItemThatWasCreatedAgain() {
    Tickets.given(tickets, 1);
    tickets.network.inject(
        Faults.loseReplyAfter(() -> Tickets.given(other, 1)).on("DeleteItem", 1));

    assertRefused(OUTCOME_UNKNOWN, () -> tickets.delete("t00"));

    assertThat(stored.get("t00")).isNotEmpty();
  }

  @Test
  void aWriteThatIsNeverAnsweredSaysThatItMayHaveLanded() {
    tickets.network.inject(Faults.loseRequest());
    tickets.withTimeout(Duration.ofMillis(1500));

    assertRefused(OUTCOME_UNKNOWN, () -> create(null));
  }

  @Test
  void aClaimInDoubtNamesItsTicket() {
    Tickets.given(tickets, 1);
    Runnable edit = () -> other.patch("t00", "priority", "low");
    tickets.network.inject(Faults.loseReplyAfter(edit).on("UpdateItem", 1));

    assertRefused(OUTCOME_UNKNOWN, () -> claim(tickets)).contains("'t00'");
  }

  @Test
  void anIdempotentRepeatIsNeverInDoubt() {
    Item first = tickets.createOnce("k", "customerId", "acme", "subject", "Help");
    tickets.network.inject(Faults.loseRequest().on("PutItem", 1));

    assertThat(tickets.createOnce("k", "customerId", "acme", "subject", "Help")).isEqualTo(first);
  }

  private void create(String id) {
    tickets.create("ticketId", id, "customerId", "acme", "subject", "Help");
  }
}
