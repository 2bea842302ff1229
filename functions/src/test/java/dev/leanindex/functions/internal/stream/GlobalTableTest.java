package dev.leanindex.functions.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.runtime.FixedContext;
import dev.leanindex.functions.internal.runtime.Log;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Call;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Faults;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The engine is in us-east-1, and gets its replicas on the way back. */
class GlobalTableTest {
  private static final Fault EVENTUAL = Faults.replicas("EVENTUAL", "eu-west-1");

  private Service service;
  private OtherWriter jobs;
  private Instant now = Instant.EPOCH;

  @ParameterizedTest
  @CsvSource({
    "'',        EVENTUAL, eu-west-1, false, 1",
    "eu-west-1, EVENTUAL, eu-west-1, false, 0",
    "us-east-1, EVENTUAL, eu-west-1, true,  0"
  })
  void theKeeperWritesOnlyWhereThatIsSafeAndNeverBlocksTheStream(
      String writeRegion, String consistency, String replica, boolean writes, int alarms) {
    start(writeRegion, "");
    service.network.inject(Faults.replicas(consistency, replica));
    drift("a");

    service.settle("jobs");

    JsonNode line = service.logged().get(0);
    assertThat(jobs.get("a").containsKey("bucket")).isEqualTo(writes);
    assertThat(line.get("WritesHeldBack").asInt()).isEqualTo(alarms);
    assertThat(line.path("heldBack").asText().contains("writeRegion")).isEqualTo(!writes);
  }

  @Test
  void itAsksBeforeItWritesAndThenOnceAMinuteSoALaterReplicaIsSeen() throws IOException {
    start("", "");
    Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    SparseKeyKeeper keeper =
        new SparseKeyKeeper(
            service.settings, service.client(), new Log(new Captured(), clock, "Keeper", "dev"));

    jobs.put("right", "state", "done");
    assertThat(callsOfBatch(keeper)).isEmpty();
    drift("a", "b");
    assertThat(callsOfBatch(keeper)).containsExactly("DescribeTable", "UpdateItem", "UpdateItem");
    drift("c");
    assertThat(callsOfBatch(keeper)).containsExactly("UpdateItem");

    service.network.inject(EVENTUAL);
    now = now.plusSeconds(60);
    drift("d");
    assertThat(callsOfBatch(keeper)).containsExactly("DescribeTable");
  }

  @ParameterizedTest
  @CsvSource({"'', 2, DescribeTable", "us-east-1, 0, UpdateItem UpdateItem"})
  void whereItCannotTellItFailsTheRecordsAndTheWriteRegionNeedNotAsk(
      String writeRegion, int failed, String calls) {
    start(writeRegion, "");
    service.network.inject(Faults.deny().on("DescribeTable"));
    drift("a", "b");

    assertThat(service.deliver(service.records("jobs"))).hasSize(failed);
    assertThat(calls()).containsExactly(calls.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"false, 1", "true, 0"})
  void everyRegionKeepsASideTableOfItsOwn(boolean sideIsGlobal, int listed) {
    start("eu-west-1", ", 'byTag': {'each': 'tags'}");
    service.network.inject(
        EVENTUAL.when(
            call -> sideIsGlobal || call.body().path("TableName").asText().equals(jobs.name())));
    jobs.put("a", "state", "open", "tags", AttributeValue.fromSs(List.of("x")));

    service.settle("jobs");

    assertThat(jobs.get("a")).doesNotContainKey("bucket");
    assertThat(service.walk("/jobs?tags=x")).hasSize(listed);
  }

  private void start(String writeRegion, String lists) {
    service =
        Service.declared(
            """
            {'tables': {'jobs': {%s 'key': 'jobId', 'indexes': {'queue': {'key': 'bucket'}},
              'entities': {'jobs': {
                'fields': {'jobId': 'id', 'state': 'keyText', 'tags': 'set'},
                'indexes': {
                  'queue': {'key': 'Q', 'when': {'state': 'open'}, 'selectedBy': 'open'}%s}}}}}}
            """
                .formatted(
                    writeRegion.isEmpty() ? "" : "'writeRegion': '" + writeRegion + "',", lists));
    jobs = service.stored("jobs");
  }

  private void drift(String... ids) {
    List.of(ids).forEach(id -> jobs.put(id, "state", "open"));
  }

  private List<String> callsOfBatch(SparseKeyKeeper keeper) throws IOException {
    String json = "{\"Records\":" + service.records("jobs") + "}";
    DynamodbEvent event =
        StreamEvents.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));
    FixedContext context = new FixedContext("Keeper", "r", Duration.ofSeconds(30));
    assertThat(keeper.handleRequest(event, context).getBatchItemFailures()).isEmpty();
    return calls();
  }

  private List<String> calls() {
    return service.network.takeCalls().stream().map(Call::operation).toList();
  }
}
