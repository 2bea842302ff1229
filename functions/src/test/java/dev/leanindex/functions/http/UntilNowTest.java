package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UntilNowTest {
  private static final Instant NOON = Instant.parse("2026-06-23T12:00:00Z");

  private final Service service =
      Service.declared(
              """
              {'tables': {'jobs': {
                'key': ['site', 'jobId'],
                'indexes': {
                  'byAge': {'key': ['ageKey', 'dueAt']},
                  'byRank': {'key': ['rankKey', 'rankOrder']}},
                'collections': {'queued': {'index': 'byAge', 'key': 'AGE'}},
                'entities': {'jobs': {
                  'fields': {
                    'site': {'type': 'keyText', 'default': 's'}, 'jobId': 'id', 'owner': 'keyText', 'dueAt': 'time',
                    'priority': {'type': 'choice', 'of': ['low', 'normal', 'high']}},
                  'indexes': {
                    'byAge': {'key': ['AGE', '{dueAt}'], 'selectedBy': 'free', 'until': 'now',
                      'when': {'owner': {'present': false}}},
                    'byRank': {'key': ['RANK', '{priority:rank}#{dueAt}'], 'selectedBy': 'free',
                      'until': 'now', 'order': 'desc', 'when': {'owner': {'present': false}}}},
                  'claim': {'index': 'byRank', 'field': 'owner'}}}}}}
              """)
          .at(NOON);

  @Test
  void anItemAppearsAtItsMillisecondWithNoWrite() {
    job("soon", "low", 1);
    service.records("jobs");

    for (String list :
        List.of("/jobs%s?free=true", "/jobs%s?free=true&index=byRank", "/queued%s?prefix=2")) {
      assertThat(service.at(NOON).get(list.formatted("")).ids()).as(list).isEmpty();
      assertThat(count(list)).as(list).isZero();
      assertThat(service.at(NOON.plusMillis(1)).get(list.formatted("")).rows()).as(list).hasSize(1);
      assertThat(count(list)).as(list).isOne();
    }
    assertThat(service.records("jobs")).isEmpty();
  }

  @Test
  void aBoundCannotReachPastNow() {
    job("later", "low", 60_000);
    service.operations();

    assertThat(service.get("/jobs?free=true&from=2026-06-23T12:00:30Z").ids()).isEmpty();
    assertThat(service.operations()).isEmpty();
    assertThat(service.get("/jobs?free=true&to=2030-01-01T00:00:00Z").ids()).isEmpty();
  }

  @Test
  void aRankIsQueriedOnlyIfThePageNeedsItAndItsLaterItemsAreNotRead() {
    job("high", "high", -1);
    job("low", "low", -1);
    IntStream.range(0, 60).forEach(i -> job("later" + i, "high", 60_000));
    String ranked = "/jobs?free=true&index=byRank&fields=*keys";

    assertThat(service.get(ranked + "&limit=1").header("X-Read-Calls")).isEqualTo("1");
    Answer all = service.get(ranked);
    assertThat(all.rows())
        .extracting(row -> row.get("jobId").asText())
        .containsExactly("high", "low");
    assertThat(all.header("X-Read-Calls")).isEqualTo("3");
    assertThat(all.readUnits()).isLessThanOrEqualTo(1.5);
    assertThat(service.get(ranked + "&priority=low").header("X-Read-Calls")).isEqualTo("1");
  }

  @Test
  void aClaimFollowsTheIndexThatItNamesInThatIndexsOrder() {
    job("oldestLow", "low", -3);
    job("olderHigh", "high", -2);
    job("newerHigh", "high", -1);
    job("notYet", "high", 1);

    assertThat(List.of(claim(), claim(), claim()))
        .extracting(answer -> answer.expect(200).text("jobId"))
        .containsExactly("newerHigh", "olderHigh", "oldestLow");
    claim().expect(204);
  }

  @Test
  void anItemThatAnotherWriterHasPutOffIsNotClaimedByItsOldKey() {
    job("putOff", "high", -1);
    service.stored("jobs").set("s putOff", "dueAt", "2026-06-23T13:00:00.000Z");

    claim().expect(204);
    assertThat(service.get("/jobs?free=true&index=byRank").ids()).isEmpty();
  }

  private long count(String list) {
    return service.get(list.formatted("/-/count")).expect(200).body().get("count").asLong();
  }

  private Answer claim() {
    return service.send("POST", "/jobs/-/claim", "{'owner': 'ann'}");
  }

  private void job(String id, String priority, long millisAfterNoon) {
    String due = NOON.plusMillis(millisAfterNoon).toString();
    service
        .send("POST", "/jobs", Map.of("jobId", id, "priority", priority, "dueAt", due))
        .expect(201);
  }
}
