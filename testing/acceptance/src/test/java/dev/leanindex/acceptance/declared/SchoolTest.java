package dev.leanindex.acceptance.declared;

import static dev.leanindex.acceptance.declared.Served.item;
import static dev.leanindex.acceptance.declared.Served.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.acceptance.declared.Served.Reply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** The example's single-table design, over HTTP. */
class SchoolTest {

  private static final String LESSON = "{'PK': 'COURSE#java', 'SK': 'LESSON#002'}";

  private Served school;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    school = Served.start(folder, Served.school(), "schoolShards=4");
  }

  @AfterEach
  void stop() {
    school.close();
  }

  @Test
  void aCreateWritesTheKeysAndTheTypeAndNoFieldThatLivesInAKey() {
    Reply created = lesson(2, "ann", "A1", "2026-09-01T18:00:00Z");

    assertThat(created.header("Location")).isEqualTo("/lessons/java/2");
    Map<String, AttributeValue> stored = new HashMap<>(school.stored(LESSON));
    stored.remove("leanindexToken");
    assertThat(stored)
        .isEqualTo(
            item(
                """
                {'PK': 'COURSE#java', 'SK': 'LESSON#002', 'kind': 'lesson', 'room': 'A1',
                 'startsAt': '2026-09-01T18:00:00.000Z',
                 'GSI1PK': 'TEACHER#ann', 'GSI1SK': 'A1#2026-09-01T18:00:00.000Z'}"""));
    assertThat(school.get("/lessons/java/2").body())
        .isEqualTo(created.body())
        .isEqualTo(
            json(
                "{'courseId': 'java', 'number': 2, 'teacherId': 'ann', 'room': 'A1', 'startsAt': '2026-09-01T18:00:00.000Z'}"));
  }

  @Test
  void aPatchOfOnePartKeepsTheWholeKeyRight() {
    lesson(2, "ann", "A1", "2026-09-01T18:00:00Z");

    school.patch("/lessons/java/2", "{'room': 'B2'}").expect(200);
    school.patch("/lessons/java/2", "{'teacherId': 'bob', 'number': 2}").expect(200);

    assertThat(school.stored(LESSON))
        .containsAllEntriesOf(
            item("{'GSI1PK': 'TEACHER#bob', 'GSI1SK': 'B2#2026-09-01T18:00:00.000Z'}"))
        .doesNotContainKey("teacherId");
    assertThat(school.get("/lessons?teacherId=ann").column("number")).isEmpty();
    assertThat(school.get("/lessons?teacherId=bob&room=B2").column("number")).containsExactly("2");
    school.patch("/lessons/java/2", "{'number': 3}").refuses("number cannot be changed");
    school.patch("/lessons/java/2", "{'teacherId': null}").refuses("cannot be removed");
  }

  @Test
  void aValueThatWouldNotParseBackIsRefused() {
    lesson(2, "ann", "A1", "2026-09-01T18:00:00Z");
    List<?> before = school.items();
    String rest = "'courseId': 'java', 'teacherId': 'ann', 'startsAt': 0";

    school.patch("/lessons/java/2", "{'room': 'A#1'}").refuses("room must be free of '#'");
    school.post("/lessons", "{'number': 1, 'room': 'A#1', " + rest + "}").refuses("room must be");
    for (String number : List.of("-1", "1.5", "1000")) {
      school
          .post("/lessons", "{'number': " + number + ", 'room': 'A', " + rest + "}")
          .refuses("a whole number from 0, of at most 3 digits");
    }

    assertThat(school.items()).isEqualTo(before);
  }

  @Test
  void leadingSortFieldsBoundsAndPrefixesNarrowAList() {
    lesson(9, "ann", "A", "2026-09-01T18:00:00Z");
    lesson(10, "ann", "A", "2026-09-02T18:00:00Z");
    lesson(11, "ann", "A", "2026-10-01T18:00:00Z");
    lesson(100, "ann", "AB", "2026-09-02T18:00:00Z");
    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("courseId=java", "9 10 11 100");
    expected.put("courseId=java&after=9&to=11", "10 11");
    expected.put("courseId=java&from=10&before=100&order=desc", "11 10");
    expected.put("courseId=java&number=10", "10");
    expected.put("courseId=java&after=10&before=10", "");
    expected.put("teacherId=ann&room=A", "9 10 11");
    expected.put("teacherId=ann&prefix=A", "9 10 11 100");
    expected.put("teacherId=ann&after=A", "100");
    expected.put("teacherId=ann&room=A&prefix=2026-09", "9 10");
    expected.put("teacherId=ann&room=A&after=2026-09-01T18:00:00Z&order=desc", "11 10");
    expected.put("teacherId=ann&room=A&startsAt=2026-09-02T18:00:00Z", "10");

    expected.forEach(
        (query, numbers) ->
            assertThat(String.join(" ", school.walk("/lessons?limit=1&" + query, "number")))
                .as(query)
                .isEqualTo(numbers));
    school.get("/lessons?teacherId=ann&startsAt=0").refuses("from the first and with no gap");
    school.get("/lessons?courseId=java&number=10&from=1").refuses("no further sort field");
    school.get("/lessons?courseId=java&from=1&after=1").refuses("not both");
    school.get("/lessons?courseId=java&index=GSI1").refuses("fits the other parameters: table");
    String next = school.get("/lessons?courseId=java&from=9&limit=1").body().get("next").asText();
    school.get("/lessons?courseId=java&after=9&cursor=" + next).refuses("cursor");
  }

  @Test
  void aCollectionListsEveryEntityAndNoUndeclaredItem() {
    school.post("/courses", "{'courseId': 'java', 'title': 'Java'}").expect(201);
    lesson(1, "ann", "A", "2026-09-01T18:00:00Z");
    school.post("/enrolments", "{'courseId': 'java', 'studentId': 'eve'}").expect(201);
    school.put(
        "{'PK': 'COURSE#java', 'SK': 'LESSON#002', 'kind': 'draft'}",
        "{'PK': 'COURSE#java', 'SK': 'M'}");

    assertThat(school.walk("/courseDetails?courseId=java&limit=1", "_entity"))
        .containsExactly("courses", "lessons", "enrolments");
    assertThat(
            school
                .get("/courseDetails?courseId=java&from=L&before=S&fields=title,room")
                .body()
                .get("data"))
        .isEqualTo(json("[{'_entity': 'lessons', 'courseId': 'java', 'number': 1, 'room': 'A'}]"));
  }

  @Test
  void anItemOfAnotherTypeIsNoneOfThisEntitysBusiness() {
    school.put(
        "{'PK': 'COURSE#java', 'SK': 'LESSON#002', 'kind': 'draft', 'GSI1PK': 'TEACHER#ann', 'GSI1SK': 'A#2026-09-01T18:00:00.000Z'}");
    List<?> before = school.items();

    school.get("/lessons/java/2").expect(404);
    school.patch("/lessons/java/2", "{'room': 'B'}").expect(404);
    school.send("DELETE", "/lessons/java/2", "").expect(404);
    school
        .post(
            "/lessons",
            "{'courseId': 'java', 'number': 2, 'teacherId': 'a', 'room': 'A', 'startsAt': 0}")
        .expect(409);
    assertThat(school.get("/lessons?courseId=java").column("number")).isEmpty();
    assertThat(school.get("/lessons?teacherId=ann&fields=*keys").column("number")).isEmpty();
    assertThat(
            school.post("/lessons/-/batch", "{'keys': [{'courseId': 'java', 'number': 2}]}").body())
        .isEqualTo(json("{'data': [null]}"));
    assertThat(school.items()).isEqualTo(before);
  }

  @Test
  void aLongRunOfOtherRowsIsSkippedInFewCallsAndNoneOfItIsFetched() {
    for (int i = 0; i < 300; i++) {
      school.put(
          "{'PK': 'X#%d', 'SK': 'X', 'GSI1PK': 'TEACHER#ann', 'GSI1SK': 'A#2020-01-01T00:00:00.%03dZ'}"
              .formatted(i, i));
    }
    lesson(1, "ann", "A", "2026-09-01T18:00:00Z");
    lesson(2, "ann", "B", "2026-09-01T18:00:00Z");

    Reply page = school.get("/lessons?teacherId=ann&limit=2&explain=true");

    assertThat(page.column("number")).containsExactly("1", "2");
    assertThat(page.body().findValuesAsText("operation"))
        .containsExactly("Query", "Query", "Query", "Query", "BatchGetItem");
    assertThat(page.body().findValue("Keys")).hasSize(2);
  }

  @Test
  void anInvertedIndexAndASparseOneListTheSameEntity() {
    for (String course : List.of("sql", "java")) {
      school.post("/enrolments", "{'courseId': '" + course + "', 'studentId': 'eve'}").expect(201);
    }
    school.post("/students", "{'studentId': 'eve'}").expect(201);

    school.post("/enrolments/sql/eve/admit", "").expect(200);

    assertThat(school.walk("/enrolments?studentId=eve&limit=1", "courseId"))
        .containsExactly("java", "sql");
    assertThat(school.get("/enrolments?waiting=true&courseId=java").column("studentId"))
        .containsExactly("eve");
    assertThat(school.get("/enrolments?waiting=true&courseId=sql").column("studentId")).isEmpty();
    assertThat(
            school
                .get("/enrolments?waiting=true&courseId=java&fields=status")
                .header("X-Read-Plan"))
        .isEqualTo("index");
    String both = "/enrolments?studentId=eve&courseId=sql&explain=true";
    assertThat(school.get(both).header("X-Read-Plan")).isEqualTo("table");
    assertThat(school.get(both + "&index=inverted").body().at("/explain/index").asText())
        .isEqualTo("inverted");
  }

  @Test
  void anIndexWithNoSortKeyIsListedAndPaged() {
    for (String id : List.of("a", "b", "c")) {
      school
          .post("/students", "{'studentId': '" + id + "', 'email': 'family@example.com'}")
          .expect(201);
    }

    assertThat(school.walk("/students?email=family@example.com&limit=1", "studentId"))
        .containsExactlyInAnyOrder("a", "b", "c");
    school.get("/students/-/first?email=family@example.com").expect(200);
    school.get("/students?email=x&from=a").refuses("no further sort field");
  }

  @Test
  void aShardedQueueIsClaimedByRankAndThenByTime() {
    List<String> priorities = List.of("low", "high", "normal", "high", "low", "normal");
    for (int i = 0; i < priorities.size(); i++) {
      school
          .post(
              "/questions",
              "{'courseId': 'java', 'question': '%d', 'priority': '%s', 'askedAt': 178220604000%1$d}"
                  .formatted(i, priorities.get(i)))
          .expect(201);
    }

    assertThat(school.walk("/questions?courseId=java", "question"))
        .containsExactly("0", "1", "2", "3", "4", "5");
    assertThat(school.walk("/questions?unanswered=true&limit=2", "question"))
        .containsExactly("1", "3", "2", "5", "0", "4");
    assertThat(
            school.walk(
                "/questions?unanswered=true&priority=normal&after=1782206040002", "question"))
        .containsExactly("5");
    assertThat(
            school.post("/questions/-/claim", "{'tutorId': 'ann'}").body().get("question").asText())
        .isEqualTo("1");
    assertThat(school.walk("/questions?unanswered=true&to=high", "question")).containsExactly("3");
  }

  @Test
  void nestedValuesGoInAndOutExactly() {
    String venue =
        "{'a': {'b': [1, 'two', null, true, {}, []]}, 'big': 12345678901234567890.123456789012345678, 'empty': ''}";
    school
        .post(
            "/courses",
            "{'courseId': 'java', 'title': 'J', 'startsOn': '2026-09-01', 'tags': ['b', 'a', 'b'], 'venue': "
                + venue
                + "}")
        .expect(201);
    school.post("/students", "{'studentId': 'eve', 'photo': 'AP8+/w=='}").expect(201);

    JsonNode course =
        school.get("/courses?level=beginner&startsOn=2026-09-01").body().at("/data/0");

    assertThat(course.get("venue")).isEqualTo(json(venue));
    assertThat(course.get("tags")).isEqualTo(json("['a', 'b']"));
    assertThat(school.stored("{'PK': 'COURSE#java', 'SK': 'COURSE'}").get("tags").ss()).hasSize(2);
    assertThat(school.get("/students/eve").body().get("photo").asText()).isEqualTo("AP8+/w==");
    assertThat(school.patch("/courses/java", "{'tags': []}").expect(200).body().has("tags"))
        .isFalse();
    school
        .patch("/courses/java", "{'tags': ['a', 1]}")
        .refuses("tags must be an array, each element non-blank text");
    school.patch("/courses/java", "{'startsOn': '2026-02-30'}").refuses("a date such as");
    school.patch("/courses/java", "{'venue': {'n': 1e400}}").refuses("venue must be an object");
    school
        .patch("/courses/java", "{'venue': " + "{'a':".repeat(32) + "1" + "}".repeat(33))
        .expect(200);
    school
        .patch("/courses/java", "{'venue': " + "{'a':".repeat(33) + "1" + "}".repeat(34))
        .refuses("levels");
  }

  @Test
  void aPatchMergesIntoAMapAndItsETagHoldsAgainstOtherWriters() {
    Map<String, AttributeValue> course =
        item("{'PK': 'COURSE#java', 'SK': 'COURSE', 'kind': 'course', 'title': 'J'}");
    Map<String, AttributeValue> venue =
        item("{'address': {'street': 'Old', 'floor': 2}, 'parking': true}");
    venue.put("doors", AttributeValue.fromNs(List.of("10", "9")));
    course.put("venue", AttributeValue.fromM(venue));
    school.put(course);
    String etag = school.get("/courses/java").header("ETag");

    Reply patched =
        school.send(
            "PATCH",
            "/courses/java",
            "{'venue': {'address': {'street': 'New'}, 'parking': null}}",
            "If-Match",
            etag);

    assertThat(patched.expect(200).body().get("venue"))
        .isEqualTo(json("{'address': {'floor': 2, 'street': 'New'}, 'doors': [9, 10]}"));
    assertThat(
            school
                .stored("{'PK': 'COURSE#java', 'SK': 'COURSE'}")
                .get("venue")
                .m()
                .get("doors")
                .hasNs())
        .isTrue();
    assertThat(school.get("/courses/java").header("ETag")).isEqualTo(patched.header("ETag"));
    school.send("PATCH", "/courses/java", "{'title': 'K'}", "If-Match", etag).expect(412);
  }

  @Test
  void aPageOfLargeNestedValuesStaysWithinWhatLambdaReturns() {
    String materials = "[" + "{'text': '%s'},".formatted("\\'".repeat(1_000)).repeat(300) + "{}]";
    for (int number = 0; number < 6; number++) {
      lesson(number, "ann", "A", "2026-09-01T18:00:00Z");
      school.patch("/lessons/java/" + number, "{'materials': " + materials + "}").expect(200);
    }

    assertThat(school.get("/lessons?teacherId=ann").column("number")).hasSize(4);
    assertThat(school.walk("/lessons?courseId=java", "number")).hasSize(6);
    school
        .patch("/lessons/java/0", "{'materials': [{'text': '" + "x".repeat(360_000) + "'}]}")
        .expect(413);
  }

  @Test
  void anExportHoldsOneEntityAndImportsBack(@TempDir Path folder) throws Exception {
    school
        .post(
            "/courses",
            "{'courseId': 'java', 'title': 'J', 'tags': ['a'], 'venue': {'n': 1.5}, 'startsOn': '2026-09-01'}")
        .expect(201);
    lesson(1, "ann", "A", "2026-09-01T18:00:00Z");
    JsonNode before = school.get("/courseDetails?courseId=java").body();

    for (String file : List.of("courses.csv", "lessons.jsonl")) {
      String entity = file.substring(0, file.indexOf('.'));
      assertThat(school.run("export", entity, "-o", folder.resolve(file).toString()).code())
          .isZero();
      school
          .send("DELETE", "/" + entity + (entity.equals("courses") ? "/java" : "/java/1"), "")
          .expect(204);
      Served.Exit imported = school.run("import", entity, folder.resolve(file).toString());
      assertThat(imported.code()).as("%s", imported).isZero();
    }

    assertThat(school.get("/courseDetails?courseId=java").body()).isEqualTo(before);
  }

  private Reply lesson(int number, String teacher, String room, String time) {
    return school
        .post(
            "/lessons",
            "{'courseId': 'java', 'number': %d, 'teacherId': '%s', 'room': '%s', 'startsAt': '%s'}"
                .formatted(number, teacher, room, time))
        .expect(201);
  }
}
