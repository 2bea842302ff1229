package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.write.Finding;
import dev.leanindex.indexes.write.KeyChanges;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Reply;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Items that did not come through the API, and keep none of its rules. */
class OtherWritersTest {
  private static final String TIME = "2026-01-01T00:00:00.000Z";
  private static final AttributeValue NULL = AttributeValue.fromNul(true);

  private final Service service = Service.start();
  private final OtherWriter tickets = service.stored("tickets");

  @Test
  void oddTicketsStayInSightAndShowWhatCanBeRead() {
    tickets.put("a bare/one %", "openedAt", TIME);
    tickets.put(
        "escalated",
        "openedAt",
        "2026-01-02T02:00:00+02:00",
        "status",
        "escalated",
        "subject",
        42,
        "team",
        "x");
    tickets.put(
        "mapped",
        "openedAt",
        "Sometime",
        "status",
        AttributeValue.fromM(OtherWriter.attributes("a", 1)),
        "assigneeId",
        NULL);
    tickets.put(
        "nobody", "openedAt", "2026-01-03 00:00:00Z", "status", "PENDING", "assigneeId", " ");
    tickets.put("shouted", "openedAt", TIME, "status", "CLOSED");
    service.settle("tickets");

    String expected =
        """
        [{"ticketId":"a bare/one %","openedAt":"2026-01-01T00:00:00.000Z"},
         {"ticketId":"escalated","status":"escalated","openedAt":"2026-01-02T00:00:00.000Z"},
         {"ticketId":"nobody","status":"pending","openedAt":"2026-01-03T00:00:00.000Z"},
         {"ticketId":"mapped"}]
        """;
    for (String query : List.of("open=true", "unassigned=true", "open=true&fields=*")) {
      assertThat(service.pages("/tickets?limit=1&" + query))
          .flatMap(Answer::rows)
          .containsExactlyElementsOf(Service.parse(expected));
    }
  }

  @Test
  void anIdOutsideThePatternCanBeReadChangedAndDeleted() {
    tickets.put("a b/ü%", "openedAt", TIME);
    String path = "/tickets/a%20b%2F%C3%BC%25";

    service.get(path).expect(200);
    assertThat(service.send("POST", "/tickets/-/batch", "{'keys':[{'ticketId':'a b/ü%'}]}").ids())
        .containsExactly("a b/ü%");
    service.send("PATCH", path, "{'ticketId':'a b/ü%','subject':'Named'}").expect(200);
    service.send("DELETE", path, null).expect(204);
  }

  @Test
  void foreignAttributesAndUnreadableValuesSurviveOurWrites() {
    Map<String, AttributeValue> theirs =
        OtherWriter.attributes(
            "team",
            AttributeValue.fromSs(List.of("a")),
            "subject",
            42,
            "blob",
            AttributeValue.fromB(SdkBytes.fromUtf8String("b")),
            "openedAt",
            "2026-01-02T02:00:00+02:00",
            "ticketId",
            "t");
    tickets.put(theirs);
    service.settle("tickets");

    service.send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}").expect(200);
    String tag = service.get("/tickets/t").header("ETag");
    service.send("POST", "/tickets/t/resolve", null, "If-Match", tag).expect(200);

    assertThat(tickets.get("t")).containsAllEntriesOf(theirs).containsKey("resolvedAt");
  }

  @Test
  void aTicketWithNoTimeEntersTheQueueOnceItIsGivenOne() {
    tickets.put("t", "subject", "When?");

    service.send("PATCH", "/tickets/t", "{'priority':'high'}").expect(200);
    assertThat(tickets.get("t")).doesNotContainKey("openedAt");
    service.send("PATCH", "/tickets/t", "{'openedAt':0}").expect(200);

    assertThat(service.walk("/tickets?open=true")).containsExactly("t");
  }

  @Test
  void aKindThatLooksLikeAShardIsNotListedUnderAnotherKind() {
    Service sharded = service.redeployed("postShards=4");
    sharded.stored("posts").put("p", "authorId", "a", "kind", "note#1", "createdAt", 1);
    sharded.settle("posts");

    assertThat(sharded.logged().get(0).get("UnfixableItems").asInt()).isEqualTo(1);
    assertThat(sharded.walk("/posts?kind=note&fields=*keys")).isEmpty();
  }

  @Test
  void anItemThatDynamoDbWillNotUpdateIsA409AndBlocksNoClaim() {
    Given.tickets(service, 2);
    Fault reject =
        (call, onward) ->
            Reply.error(
                400,
                "ValidationException",
                "One or more parameter values were invalid: Type mismatch for Index Key customerId Expected: S Actual: N");
    service.network.inject(
        reject
            .when(call -> call.body().at("/Key/ticketId/S").asText().equals("t00"))
            .on("UpdateItem"));

    service.send("POST", "/tickets/t00/resolve", null).expectProblem(409, "item-unwritable");
    assertThat(service.send("POST", "/tickets/-/claim", "{'assigneeId':'dana'}").text("ticketId"))
        .isEqualTo("t01");
    tickets.set("t00", "status", "closed");
    service.logged();
    service.settle("tickets");
    assertThat(service.logged())
        .last()
        .satisfies(batch -> assertThat(batch.get("UnfixableItems").asInt()).isEqualTo(1));
  }

  @Test
  void aTimeInAnotherSpellingIsNeverListedOutsideTheBounds() {
    tickets.put("tokyo", "openedAt", "2026-06-23T18:00:00+09:00");
    tickets.put("noon", "openedAt", "2026-06-23T12:30:00Z");
    tickets.put("vague", "openedAt", "2026-06-23T later");
    service.settle("tickets");

    assertThat(service.walk("/tickets?open=true&limit=1&from=2026-06-23T12:00:00Z"))
        .containsExactly("noon");
    assertThat(service.walk("/tickets?open=true")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"2026-06-23T09:00:00.000Z, 0", "2026-06-23T18:00:00+09:00, 2", "Sometime, 2"})
  void aTimeThatMaySortWronglyIsAFindingAndNoAlarm(String time, int indexes) {
    tickets.put("t", "openedAt", time);
    service.settle("tickets");

    assertThat(KeyChanges.of(service.settings.table(Tickets.RESOURCE), tickets.get("t")).findings())
        .map(Finding::kind)
        .isEqualTo(Collections.nCopies(indexes, Finding.Kind.MISORDERED));
    assertThat(service.logged().get(0).get("UnfixableItems").asInt()).isZero();
  }
}
