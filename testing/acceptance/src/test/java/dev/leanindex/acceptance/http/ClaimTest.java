package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Answer;
import dev.leanindex.acceptance.client.Callers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A claim takes whichever ticket is oldest, so these tests never run against a shared service. */
class ClaimTest extends BlackBox {
  @BeforeEach
  void needsTheWholeQueue() {
    assumeExclusive();
  }

  @AfterEach
  void emptyTheQueue() {
    api.close();
  }

  private Answer claim(String assigneeId) {
    return api.post("/tickets/-/claim", "{'assigneeId':'" + assigneeId + "'}");
  }

  @Test
  void takesTheOldestUnassignedOpenTicketUntilNoneIsLeft() {
    api.givenTicket("@closed", "@acme", openedOn(1) + ",'status':'closed'");
    api.givenTicket("@assigned", "@acme", openedOn(2) + ",'assigneeId':'@kim'");
    api.givenTicket("@newer", "@acme", openedOn(4) + ",'priority':'urgent'");
    api.givenTicket("@older", "@acme", openedOn(3) + ",'status':'pending','description':'Long'");

    Answer claimed = claim("@sam").has("{ticketId:'@older', assigneeId:'@sam', status:'pending'}");
    assertThat(api.stored("/tickets/@older").is(claimed.body()).etag()).isEqualTo(claimed.etag());
    assertThat(claim("@sam").id()).isEqualTo("@newer");
    assertThat(claim("@sam").hasStatus(204).body()).isEmpty();
    api.assertListed("/tickets?assigneeId=@sam", "@older", "@newer");
    api.assertListed("/tickets?unassigned=true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{}                                      | assigneeId",
        "{'assigneeId':null}                     | assigneeId",
        "{'assigneeId':' '}                      | assigneeId",
        "{'assigneeId':7}                        | assigneeId",
        "{'assigneeId':'@sam','priority':'low'}  | priority",
      })
  void aBadClaimTakesNothing(String json, String named) {
    api.post("/tickets/-/claim", json).isInvalid(named);
    api.givenTicket("@t", "@acme", "");
    api.post("/tickets/-/claim", json).isInvalid(named);
    api.assertListed("/tickets?unassigned=true", "@t");
  }

  @Test
  @Tag("slow")
  void sixteenCallersGetEachOfTwoHundredTicketsExactlyOnce() {
    List<String> tickets = IntStream.range(0, 200).mapToObj(i -> "@t" + i).toList();
    tickets.forEach(id -> api.givenTicket(id, "@acme", ""));

    List<List<String>> taken = Callers.atOnce(16, caller -> claimAll("@agent" + caller));

    assertThat(taken.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(tickets);
    for (int caller = 0; caller < 16; caller++) {
      assertThat(api.listed("/tickets?consistent=true&assigneeId=@agent" + caller))
          .containsExactlyInAnyOrderElementsOf(taken.get(caller));
    }
  }

  private List<String> claimAll(String assigneeId) {
    var taken = new ArrayList<String>();
    for (Answer next = claim(assigneeId); next.status() != 204; next = claim(assigneeId)) {
      assertThat(taken).doesNotContain(next.id());
      taken.add(next.id());
    }
    assertThat(api.get("/tickets?unassigned=true").ids()).as("waiting after a 204").isEmpty();
    return taken;
  }
}
