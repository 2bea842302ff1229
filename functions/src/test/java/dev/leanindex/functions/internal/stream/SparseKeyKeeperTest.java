package dev.leanindex.functions.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Reply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class SparseKeyKeeperTest {
  private static final String TIME = "2026-01-01T00:00:00.000Z";

  private final Service service = Service.start();
  private final OtherWriter tickets = service.stored("tickets");

  @Test
  void writesDerivedKeysAndNothingElseInBothTables() {
    tickets.put("t", "openedAt", TIME, "assigneeId", "dana", "unassignedBucket", "UNASSIGNED");
    service.stored("posts").put("p", "createdAt", 1, "kind", "note", "flagged", true);

    service.settle("tickets");
    service.settle("posts");

    assertThat(tickets.get("t"))
        .isEqualTo(
            OtherWriter.attributes(
                "ticketId",
                "t",
                "openedAt",
                TIME,
                "assigneeId",
                "dana",
                "openBucket",
                "OPEN",
                "openAssigneeId",
                "dana"));
    assertThat(service.stored("posts").get("p"))
        .hasSize(6)
        .containsAllEntriesOf(
            OtherWriter.attributes("kindBucket", "note", "flaggedBucket", "FLAGGED"));
  }

  @Test
  void aRecordThatIsRightCostsNoCallSoItsOwnWritesEndTheCycle() {
    Given.tickets(service, 1);
    service.settle("tickets");
    assertThat(service.operations()).isEmpty();

    tickets.set("t00", "status", "resolved");
    service.settle("tickets");
    assertThat(service.operations()).containsExactly("DescribeTable", "UpdateItem");

    List<JsonNode> ownWrite = service.records("tickets");
    service.deliver(ownWrite);
    assertThat(ownWrite).hasSize(1);
    assertThat(service.operations()).isEmpty();
  }

  @Test
  void anOvertakenRecordDoesNotFailAndAMisorderedTimeIsNoAlarm() {
    tickets.put("gone", "openedAt", TIME);
    tickets.put("vague", "openedAt", "Sometime");
    List<JsonNode> old = service.records("tickets");
    tickets.delete("gone");

    assertThat(service.deliver(old)).isEmpty();
    assertThat(service.logged().get(0).get("UnfixableItems").asInt()).isZero();
  }

  @Test
  void onlyAnItemsLatestRecordCostsACallWhereverItStandsInTheBatch() {
    tickets.put("t", "openedAt", TIME);
    List.of("a", "b", "c").forEach(name -> tickets.set("t", "assigneeId", name));
    List<JsonNode> records = new ArrayList<>(service.records("tickets"));
    Collections.reverse(records);

    service.deliver(records);

    assertThat(service.operations()).containsExactly("DescribeTable", "UpdateItem");
    assertThat(tickets.get("t").get("openAssigneeId").s()).isEqualTo("c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "null",
        "{}",
        "{'eventSourceARN':'ARN','dynamodb':{'SequenceNumber':'7'}}",
        "{'eventSourceARN':'ARN','dynamodb':{'SequenceNumber':'7','NewImage':'junk'}}",
        "{'eventSourceARN':'ARN','dynamodb':{'SequenceNumber':'7','NewImage':{'ticketId':{'N':'1'}}}}",
        "{'eventSourceARN':'ARN','dynamodb':{'SequenceNumber':'7','NewImage':{'ticketId':{'X':1}}}}",
        "{'eventSourceARN':'ARN','dynamodb':{'SequenceNumber':'7','NewImage':{'ticketId':{'B':'!'}}}}",
        "{'eventSourceARN':'ARN','dynamodb':{'SequenceNumber':'7','NewImage':{'ticketId':{'S':'t'},'status':{'N':'x'}}}}",
        "{'eventSourceARN':'other','dynamodb':{'SequenceNumber':'7','NewImage':{'ticketId':{'S':'t'}}}}"
      })
  void aMalformedRecordIsCountedAndBlocksNothing(String malformed) {
    tickets.put("gone", "openedAt", TIME);
    service.records("tickets");
    tickets.put("first", "openedAt", TIME);
    tickets.delete("gone");
    tickets.put("last", "openedAt", TIME);
    List<JsonNode> batch = new ArrayList<>(service.records("tickets"));
    String arn = batch.get(0).get("eventSourceARN").asText();
    batch.add(2, Service.parse(malformed.replace('\'', '"').replace("\"ARN\"", '"' + arn + '"')));

    assertThat(service.deliver(batch)).isEmpty();

    JsonNode line = service.logged().get(0);
    assertThat(List.of(line.get("MalformedRecords").asInt(), line.get("KeysRepaired").asInt()))
        .containsExactly(1, 2);
    assertThat(service.walk("/tickets?open=true")).containsExactlyInAnyOrder("first", "last");
  }

  @Test
  void readsAFloatingTimeUnknownMembersAndEveryType() {
    tickets.put(
        "t",
        "openedAt",
        TIME,
        "l",
        AttributeValue.fromL(List.of()),
        "m",
        AttributeValue.fromM(Map.of()),
        "ns",
        AttributeValue.fromNs(List.of("1")),
        "bs",
        AttributeValue.fromBs(List.of(SdkBytes.fromUtf8String("b"))),
        "status",
        AttributeValue.fromSs(List.of("closed")));
    String record = service.records("tickets").get(0).toString();

    service.deliver(
        List.of(
            Service.parse(
                record.replaceFirst(
                    "\"ApproximateCreationDateTime\":\"[^\"]+\"",
                    "\"ApproximateCreationDateTime\":1.4285376E9,\"Novel\":[1]"))));

    assertThat(record).contains("ApproximateCreationDateTime\":\"");
    assertThat(tickets.get("t")).containsKey("openBucket");
  }

  @Test
  void anItemThatCannotBeIndexedIsReportedAndNothingIsInvented() {
    tickets.put("timeless", "subject", "Private words");
    tickets.put("numbered", "openedAt", TIME, "assigneeId", 7);

    service.settle("tickets");

    assertThat(tickets.get("timeless")).hasSize(2);
    assertThat(tickets.get("numbered"))
        .containsKey("openBucket")
        .doesNotContainKeys("unassignedBucket", "openAssigneeId");
    JsonNode line = service.logged().get(0);
    assertThat(line.get("UnfixableItems").asInt()).isEqualTo(2);
    assertThat(line.get("unfixable"))
        .map(JsonNode::asText)
        .containsExactlyInAnyOrder(
            "tickets/timeless: open-tickets-index: openedAt is absent",
            "tickets/numbered: open-tickets-by-assignee: assigneeId is of type N, not S");
  }

  @Test
  void aListThatNobodyReadsYetRaisesNoAlarm() {
    Service migrating =
        service.redeployed(
            "unreadLists=tickets/open-tickets-by-assignee,tickets/unassigned-tickets-index");
    tickets.put("numbered", "openedAt", TIME, "assigneeId", 7);

    migrating.settle("tickets");

    assertThat(migrating.logged().get(0).get("UnfixableItems").asInt()).isZero();
  }

  @Test
  void aRecordThatFailsIsReportedSoThatLambdaSendsItAgain() {
    List.of("a", "b", "c").forEach(id -> tickets.put(id, "openedAt", TIME));
    List<JsonNode> batch = service.records("tickets");
    Fault denied = (call, onward) -> Reply.error(400, "AccessDeniedException", "Not yet");
    service.network.inject(
        denied.when(call -> call.body().at("/Key/ticketId/S").asText().equals("b")));

    assertThat(service.deliver(batch))
        .containsExactly(batch.get(1).at("/dynamodb/SequenceNumber").asText());

    service.network.heal();
    assertThat(service.deliver(batch.subList(1, 3))).isEmpty();
    assertThat(service.walk("/tickets?open=true")).hasSize(3);
  }
}
