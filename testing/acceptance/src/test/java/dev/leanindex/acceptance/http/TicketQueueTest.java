package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Answer;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TicketQueueTest extends BlackBox {
  private static final List<String> QUEUES =
      List.of("open=true", "unassigned=true", "assigneeId=@sam", "assigneeId=@kim");

  @AfterEach
  void deleteTheTicket() {
    api.close();
  }

  private Answer givenTicket(String status) {
    return api.givenTicket(
        "@t", "@acme", openedOn(1) + ",'assigneeId':'@sam','status':'" + status + "'");
  }

  private void assertOnlyIn(String... queues) {
    for (String queue : QUEUES) {
      api.assertListed(
          "/tickets?from=" + FAR_END + "&" + queue,
          words(List.of(queues).contains(queue) ? "@t" : null));
    }
    api.assertListed("/tickets?customerId=@acme", "@t");
  }

  @Test
  void resolvingLeavesEveryQueueAndReopeningReturns() {
    givenTicket("pending");
    assertOnlyIn("open=true", "assigneeId=@sam");

    Answer resolved = api.post("/tickets/@t/resolve", "").has("{status:'resolved'}");
    assertThat(resolved.text("resolvedAt")).isEqualTo(resolved.text("updatedAt"));
    api.stored("/tickets/@t").is(resolved.body());
    assertOnlyIn();

    api.post("/tickets/@t/reopen", "{}")
        .has("{status:'open', assigneeId:'@sam'," + openedOn(1) + "}")
        .lacks("resolvedAt");
    assertOnlyIn("open=true", "assigneeId=@sam");
  }

  @ParameterizedTest
  @CsvSource({"resolved, resolve", "closed, resolve", "open, reopen", "pending, reopen"})
  void aTicketAlreadyOnThatSideIsNotWritten(String status, String action) {
    Answer ticket = givenTicket(status);
    assertThat(api.post("/tickets/@t/" + action, "").is(ticket.body()).etag())
        .isEqualTo(ticket.etag());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "open     | {'status':'resolved'}                    |",
        "open     | {'status':'closed','assigneeId':'@kim'}  |",
        "open     | {'status':'closed','assigneeId':null}    |",
        "open     | {'assigneeId':'@kim'}                    | open=true assigneeId=@kim",
        "open     | {'assigneeId':null}                      | open=true unassigned=true",
        "closed   | {'assigneeId':'@kim'}                    |",
        "closed   | {'status':'pending','assigneeId':'@kim'} | open=true assigneeId=@kim",
        "resolved | {'status':'open','assigneeId':null}      | open=true unassigned=true",
        "resolved | {'status':null}                          | open=true assigneeId=@sam",
      })
  void theQueuesFollowAPatch(String status, String patch, String queues) {
    givenTicket(status);
    api.patch("/tickets/@t", patch).hasStatus(200);
    assertOnlyIn(words(queues));
  }

  @Test
  void resolvedAtMarksWhenTheTicketLeftTheOpenSet() {
    givenTicket("open");
    api.patch("/tickets/@t", "{'status':'pending'}").lacks("resolvedAt");
    String left = api.patch("/tickets/@t", "{'status':'resolved'}").text("resolvedAt");
    assertThat(api.patch("/tickets/@t", "{'status':'closed'}").text("resolvedAt")).isEqualTo(left);
    api.patch("/tickets/@t", "{'status':'pending'}").lacks("resolvedAt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"resolve", "reopen"})
  void anActionTakesNoFieldsAndNeedsItsTicket(String action) {
    Answer ticket = givenTicket("open");
    api.post("/tickets/@t/" + action, "{'status':'closed'}").isInvalid("status");
    api.stored("/tickets/@t").is(ticket.body());
    api.post("/tickets/@missing/" + action, "").isNotFound();
  }
}
