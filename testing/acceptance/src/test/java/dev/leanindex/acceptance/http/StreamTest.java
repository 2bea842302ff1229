package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Api;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The sparse lists follow writes that went past the API. */
class StreamTest extends BlackBoxWithTables {
  private void awaitListed(String url, String... ids) {
    Api.within(Duration.ofSeconds(20), () -> api.assertListed(url, ids));
  }

  @Test
  void aTicketIsOpenUnlessItsStatusSaysOtherwise() {
    tickets.put("@closed", Map.of("openedAt", day(1), "status", "CLOSED"));
    tickets.put("@timeless", Map.of("status", "open"));
    tickets.put("@unknown", Map.of("openedAt", day(2), "status", "escalated", "assigneeId", " "));
    tickets.put("@number", Map.of("openedAt", day(3), "status", 4, "assigneeId", "@sam"));
    tickets.put("@none", Map.of("openedAt", day(4), "assigneeId", AttributeValue.fromNul(true)));

    awaitListed("/tickets?open=true", "@unknown", "@number", "@none");
    awaitListed("/tickets?unassigned=true", "@unknown", "@none");
    awaitListed("/tickets?assigneeId=@sam", "@number");
    assertThat(tickets.get("@timeless")).doesNotContainKey("openedAt");
  }

  @Test
  void aTicketResolvedElsewhereIsNeverListedAsOpen() {
    api.givenTicket("@t", "@acme", "");
    tickets.set("@t", "status", "Resolved");
    api.assertListed("/tickets?open=true");
    api.post("/tickets/-/claim", "{'assigneeId':'@sam'}").hasStatus(204);
  }

  @Test
  void aTicketMovesToItsNewAssignee() {
    api.givenTicket("@t", "@acme", "'assigneeId':'@sam'");
    tickets.set("@t", "assigneeId", "@kim");
    api.assertListed("/tickets?assigneeId=@sam");
    awaitListed("/tickets?assigneeId=@kim", "@t");
  }

  @Test
  void aPostFollowsItsKindAndFlagAndKeepsItsEtag() {
    api.givenPost("@p", "@alice", "");
    posts.set("@p", "kind", "@note");
    posts.set("@p", "flagged", true);
    String etag = api.stored("/posts/@p").etag();
    api.assertListed("/posts?kind=article");

    awaitListed("/posts?kind=@note", "@p");
    awaitListed("/posts?flagged=true", "@p");
    assertThat(api.stored("/posts/@p").etag()).isEqualTo(etag);
  }
}
