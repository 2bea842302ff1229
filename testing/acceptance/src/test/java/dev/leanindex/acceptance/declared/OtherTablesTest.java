package dev.leanindex.acceptance.declared;

import static dev.leanindex.acceptance.declared.Served.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.declared.Served.Reply;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Tables as other teams have them: their spellings, their expiry, their live indexes. */
class OtherTablesTest {

  private static final String NOTES =
      """
      tables:
        notes:
          key: id
          ttl: expiresAt
          indexes:
            byTopic: {key: [topic, writtenAt], projection: all}
            byTopicAndRank: {key: [topic, rank]}
          entities:
            notes:
              fields:
                id: id
                topic: text
                writtenAt: {type: time, fixed: true}
                rank: number
                body: any
                expiresAt: {type: time, form: epochSeconds}
              indexes: {byTopic: {}, byTopicAndRank: {}}
      """;

  @TempDir Path folder;

  @Test
  void whateverIsListedCanBeReadChangedAndDeletedHoweverItsKeyIsSpelt() throws Exception {
    for (String sortKey : List.of("", "E#")) {
      String yaml =
          """
          tables:
            events:
              key: [PK, SK]
              entities:
                events:
                  key: ["{device}", "%s{time}"]
                  fields: {device: {type: keyText, attribute: PK}, time: {type: time, %s}, note: text}
          """
              .formatted(sortKey, sortKey.isEmpty() ? "attribute: SK" : "stored: false");
      try (Served events = Served.start(folder, yaml)) {
        List<String> spellings =
            List.of(
                "2026-06-23T09:14:00.000Z",
                "2026-06-23T09:14:00.000123Z",
                "2026-06-23T09:14:00Z",
                "2026-06-23T11:14:00+02:00");
        spellings.forEach(
            time ->
                events.put("{'PK': 'd', 'SK': '%s%s', 'note': '%2$s'}".formatted(sortKey, time)));

        assertThat(events.get("/events/d/2026-06-23T10:14:00%2B01:00").body().get("note").asText())
            .isEqualTo(spellings.get(0));
        assertThat(events.walk("/events?device=d&limit=3", "time"))
            .containsExactlyInAnyOrderElementsOf(spellings);
        for (String time :
            List.of(spellings.get(2), spellings.get(3), spellings.get(1), spellings.get(0))) {
          String path = "/events/d/" + URLEncoder.encode(time, UTF_8);
          assertThat(events.get(path).body().get("note").asText()).isEqualTo(time);
          assertThat(
                  events
                      .post(
                          "/events/-/batch", "{'keys': [{'device': 'd', 'time': '" + time + "'}]}")
                      .column("note"))
              .containsExactly(time);
          events.patch(path, "{'note': 'seen', 'time': '" + time + "'}").expect(200);
          events.send("DELETE", path, "").expect(204);
        }
        assertThat(events.items()).isEmpty();
        events.get("/events/d/yesterday").refuses("RFC 3339");
      }
    }
  }

  @Test
  void aLocalTimeInAKeyIsFoundInOneCallAsItIsShownAndAsItIsStored() throws Exception {
    String yaml =
        "{tables: {days: {key: at, entities: {days: {fields: {at: {type: time, form: local}}}}}}}";
    try (Served days = Served.start(folder, yaml)) {
      days.post("/days", "{'at': '2020-06-21T21:18:00.900+02:00'}").expect(201);

      assertThat(days.items().get(0).get("at").s()).isEqualTo("2020-06-21T19:18:00");
      for (String time : List.of("2020-06-21T19:18:00", "2020-06-21T19:18:00.000Z")) {
        Reply day = days.get("/days/" + time);
        assertThat(day.body()).isEqualTo(json("{'at': '2020-06-21T19:18:00.000Z'}"));
        assertThat(day.header("X-Read-Calls")).isEqualTo("1");
      }
    }
  }

  @Test
  void timesAsPythonAndJavaWriteThemAreReadFoundAndFixed() throws Exception {
    Map<String, String> shown =
        Map.of(
            "2021-05-10T08:30:00.250000+0000", "2021-05-10T08:30:00.250Z",
            "2021-05-10T10:00:05Z", "2021-05-10T10:00:05.000Z",
            "2021-05-10T10:00:05.020Z", "2021-05-10T10:00:05.020Z",
            "2021-05-10T10:00:07.123456Z", "2021-05-10T10:00:07.123Z");
    try (Served notes = Served.start(folder, NOTES)) {
      shown
          .keySet()
          .forEach(
              time ->
                  notes.put(
                      "{'id': 'n%d', 'topic': 't', 'writtenAt': '%s'}"
                          .formatted(time.length(), time)));

      shown.forEach(
          (stored, time) -> {
            for (String order : List.of("asc", "desc")) {
              assertThat(
                      notes.walk(
                          "/notes?topic=t&limit=1&order=" + order + "&from=" + time + "&to=" + time,
                          "writtenAt"))
                  .containsExactly(time);
            }
            assertThat(
                    notes
                        .get("/notes/-/first?topic=t&at=" + URLEncoder.encode(stored, UTF_8))
                        .status())
                .isEqualTo(200);
            assertThat(
                    notes.get("/notes/-/first?topic=t&at=" + time).body().get("writtenAt").asText())
                .isEqualTo(time);
            notes
                .patch("/notes/n" + stored.length(), "{'writtenAt': 0}")
                .refuses("cannot be changed");
          });
      assertThat(
              notes.walk(
                  "/notes?topic=t&after=2021-05-10T10:00:05Z&before=2021-05-10T10:00:07.123Z",
                  "writtenAt"))
          .containsExactly("2021-05-10T10:00:05.020Z");
    }
  }

  @Test
  void anAbsentOptionalSourceIsNoFindingAndAnEmptyKeyIsRefused() throws Exception {
    try (Served notes = Served.start(folder, NOTES)) {
      notes.post("/notes", "{'id': 'a', 'topic': 't'}").expect(201);

      notes.post("/notes", "{'topic': ''}").refuses("topic must be 1 to 2048 bytes");
      notes
          .patch("/notes/a", "{'topic': '" + "x".repeat(2049) + "'}")
          .refuses("topic must be 1 to 2048 bytes");
      assertThat(notes.get("/notes?topic=t").column("id")).isEmpty();
      assertThat(notes.run("audit", "notes").code()).isZero();
    }
  }

  @Test
  void aSecondIndexUnderOneSelectorTakesOverWhenTheFirstIsLeftOut() throws Exception {
    Served notes = new Served(folder, NOTES);
    String cursor;
    try (Served both = notes.start()) {
      both.put(
          "{'id': 'a', 'topic': 't', 'rank': 2, 'writtenAt': '2020-01-01T00:00:00.000Z'}",
          "{'id': 'b', 'topic': 't', 'rank': 1, 'writtenAt': '2021-01-01T00:00:00.000Z'}");
      assertThat(both.get("/notes?topic=t").column("id")).containsExactly("a", "b");
      assertThat(both.get("/notes?topic=t&index=byTopicAndRank").column("id"))
          .containsExactly("b", "a");
      cursor = both.get("/notes?topic=t&limit=1&index=byTopicAndRank").body().get("next").asText();
      both.get("/notes?topic=t&index=byTopic&cursor=" + cursor).refuses("cursor");
      assertThat(both.get("/notes?topic=t&cursor=" + cursor).column("id")).containsExactly("a");
    }
    try (Served second = notes.start("skipIndexes=notes/byTopic")) {
      assertThat(second.get("/notes?topic=t&from=0.5").column("id")).containsExactly("b", "a");
      assertThat(second.get("/notes?topic=t&cursor=" + cursor).column("id")).containsExactly("a");
    }
  }

  @Test
  void anIndexThatProjectsLessThanIsDeclaredStillGivesWholeItems() throws Exception {
    Served notes = new Served(folder, NOTES);
    PhysicalTable narrow =
        new Served(folder, NOTES.replace(", projection: all", "")).catalog.table("notes");
    Served.DYNAMO_DB.createTable(Deployment.of(narrow, notes.table).createTableRequest());
    try (Served served = notes.start()) {
      served.post("/notes", "{'topic': 't', 'writtenAt': 0, 'body': 'whole'}").expect(201);

      Reply page = served.get("/notes?topic=t&explain=true");

      assertThat(page.column("body")).containsExactly("whole");
      assertThat(page.body().at("/explain/reason").asText())
          .contains("byTopic projects less than is declared");
      assertThat(served.run("verify").out())
          .contains("byTopic projects KEYS_ONLY, and is declared with ALL");
    }
  }

  @Test
  void anIndexWithOtherKeysThanAreDeclaredIsNamed() throws Exception {
    Served notes = new Served(folder, NOTES);
    PhysicalTable other =
        new Served(folder, NOTES.replace("[topic, writtenAt]", "[rank, writtenAt]"))
            .catalog.table("notes");
    Served.DYNAMO_DB.createTable(Deployment.of(other, notes.table).createTableRequest());
    try (Served served = notes.start()) {
      assertThat(served.get("/notes?topic=t").expect(503).body().get("detail").asText())
          .contains("byTopic has other keys than are declared");
    }
  }

  @Test
  void aCollectionReadsTheShardsOfAnyOfItsEntitiesAndAMadeIdFitsItsKey() throws Exception {
    String yaml =
        """
        tables:
          work:
            key: PK
            indexes: {GSI1: {key: GSI1PK}}
            collections: {queue: {index: GSI1, key: "Q#{team}"}}
            entities:
              tasks: {key: "T-{id}-X", fields: &fields {id: id, team: keyText}, indexes: {GSI1: {key: "Q#{team}"}}}
              bugs: {key: "B-{id}", fields: *fields, indexes: {GSI1: {key: "Q#{team}", sharded: true}}}
        """;
    try (Served work = Served.start(folder, yaml, "workShards=4")) {
      work.post("/tasks", "{'team': 'a'}").expect(201);
      IntStream.range(0, 8)
          .forEach(id -> work.post("/bugs", "{'id': '" + id + "', 'team': 'a'}").expect(201));

      assertThat(work.walk("/queue?team=a&limit=2", "id")).hasSize(9).doesNotHaveDuplicates();
    }
  }

  @Test
  void anExpiredItemIsGoneForEveryRoute() throws Exception {
    long now = Instant.now().getEpochSecond();
    try (Served notes = Served.start(folder, NOTES)) {
      Map.of("gone", now - 60, "live", now + 3600, "never", 0L, "ancient", 86_400L)
          .forEach(
              (id, expiry) ->
                  notes.put(
                      "{'id': '%s', 'topic': 't', 'rank': 1, 'writtenAt': '2020-01-01T00:00:00.000Z', 'expiresAt': %d}"
                          .formatted(id, expiry)));

      for (String index : List.of("byTopic", "byTopicAndRank")) {
        assertThat(notes.get("/notes?topic=t&index=" + index).column("id"))
            .containsExactlyInAnyOrder("live", "never", "ancient");
      }
      notes.get("/notes/gone").expect(404);
      notes.patch("/notes/gone", "{'rank': 2}").expect(404);
      notes.post("/notes", "{'id': 'live'}").expect(409);
      notes.post("/notes", "{'id': 'never'}").expect(409);
      notes.post("/notes", "{'id': 'ancient'}").expect(409);
      notes.patch("/notes/ancient", "{'rank': 2}").expect(200);
      notes.send("DELETE", "/notes/ancient", "").expect(204);
      assertThat(notes.post("/notes", "{'id': 'gone'}").expect(201).body())
          .isEqualTo(json("{'id': 'gone'}"));
    }
  }

  @Test
  void anEntityWithAConstantKeyAndOneWithABinaryKeyHaveTheirRoutes() throws Exception {
    String settings =
        "{tables: {app: {key: [PK, SK], entities: {config: {key: [APP, CONFIG], fields: {theme: text}}}}}}";
    try (Served app = Served.start(folder, settings)) {
      String path = app.post("/config", "{'theme': 'dark'}").expect(201).header("Location");
      assertThat(app.get(path).body()).isEqualTo(json("{'theme': 'dark'}"));
      assertThat(app.get("/config").column("theme")).containsExactly("dark");
    }
    String blobs =
        "{tables: {blobs: {key: [shelf, hash], entities: {blobs: {fields: {shelf: number, hash: binary}}}}}}";
    try (Served app = Served.start(folder, blobs)) {
      String path =
          app.post("/blobs", "{'shelf': 1, 'hash': '+w=='}").expect(201).header("Location");
      app.post("/blobs", "{'shelf': 1, 'hash': 'AA=='}").expect(201);
      app.get(path).expect(200);
      assertThat(app.walk("/blobs?shelf=1&limit=1", "hash")).containsExactly("AA==", "+w==");
    }
  }

  @Test
  void anAttributeNameOfSixtyThousandCharactersStopsNothing() throws Exception {
    try (Served school = Served.start(folder, Served.school())) {
      Map<String, AttributeValue> course =
          Served.item(
              "{'PK': 'COURSE#a', 'SK': 'COURSE', 'kind': 'course', 'level': 'advanced', 'startsOn': '2026-09-01'}");
      course.put("n".repeat(60_000), AttributeValue.fromS("x"));
      school.put(course);

      school.runStreamHandler();

      assertThat(school.get("/courses?level=advanced").column("courseId")).containsExactly("a");
      school.patch("/courses/a", "{'title': 'T'}").expect(200);
    }
  }
}
