package dev.leanindex.init.internal;

import static dev.leanindex.init.internal.Design.time;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Drafts of tables that the product wrote itself, by declarations that are known. */
class DeclaredTablesTest {
  private static final DynamoDbClient CLIENT = TestEngine.shared().client();
  private static final Settings STANDARD = Settings.of(Catalog.standard(), Map.of());

  private final Random random = new Random(1);
  private String table = "";

  private void create(Table any) {
    table = TestEngine.shared().createTable(DeployedTable.of(any, "known").createTableRequest());
  }

  private void write(Table entity, int count, IntFunction<Map<String, Object>> input) {
    Writer writer = new Writer(CLIENT, DeployedTable.of(entity, table), Clock.systemUTC());
    for (int i = 0; i < count; i++) {
      Map<String, Object> values = new HashMap<>(input.apply(i));
      values.values().removeIf(""::equals);
      writer.create(values, null, Budget.of(Duration.ofMinutes(1)));
    }
  }

  private String any(String... options) {
    return options[random.nextInt(options.length)];
  }

  private Reviewed draft() {
    return Reviewed.of(
            Draft.ofTable(
                Connection.of("the engine", CLIENT, STANDARD), table, 2000, JobOptions.DEFAULT),
            CLIENT.scanPaginator(scan -> scan.tableName(table)).items().stream().toList())
        .omits("dana", "acme")
        .isClean();
  }

  @Test
  void posts() {
    Table posts = Catalog.standard().resource("posts").table();
    create(posts);
    write(
        posts,
        30,
        i ->
            Map.of(
                "authorId",
                any("dana", "emil"),
                "title",
                "t" + i,
                "tag",
                any("", "java", "aws"),
                "kind",
                any("article", "poll"),
                "flagged",
                i % 6 == 0));

    draft()
        .hasEntities("posts")
        .says(
            "posts-by-kind: {key: ['{kind}', '{createdAt}']}",
            "key: [FLAGGED, '{createdAt}']",
            "when: {flagged: true}",
            "createdAt: {type: time, form: epochMillis}");
  }

  @Test
  void tickets() {
    Table tickets = Catalog.standard().resource("tickets").table();
    create(tickets);
    write(
        tickets,
        50,
        i ->
            Map.of(
                "customerId",
                any("acme", "globex"),
                "subject",
                "s" + i,
                "status",
                any("open", "pending", "resolved", "closed"),
                "assigneeId",
                any("", "dana", "emil")));

    draft()
        .says(
            "key: [OPEN, '{openedAt}']",
            "key: ['{assigneeId}', '{openedAt}']",
            "when: {status: {oneOf: [open, pending]}}",
            "assigneeId: {present: false}",
            "selectedBy: unassigned")
        .omits("openAssigneeId: {", "openBucket: ");
  }

  @Test
  void theSchool() throws IOException {
    PhysicalTable school =
        DeclarationFile.read(Path.of("../../examples/school/leanindex.yaml")).tables().get(0);
    create(school.entity("courses"));
    write(
        school.entity("courses"),
        6,
        i ->
            Map.of(
                "courseId",
                "c" + i,
                "title",
                "t",
                "level",
                any("beginner", "advanced"),
                "startsOn",
                "2026-09-0" + (i + 1)));
    write(
        school.entity("students"),
        5,
        i -> Map.of("studentId", "s" + i, "email", "dana" + i + "@example.com"));
    write(
        school.entity("lessons"),
        8,
        i ->
            Map.of(
                "courseId",
                "c" + i % 2,
                "number",
                i,
                "teacherId",
                any("dana", "emil"),
                "room",
                any("A1", "B2"),
                "startsAt",
                time(i)));
    write(
        school.entity("enrolments"),
        12,
        i ->
            Map.of(
                "courseId",
                "c" + i % 3,
                "studentId",
                "s" + i % 4,
                "status",
                any("waiting", "enrolled"),
                "appliedAt",
                time(i)));
    write(
        school.entity("questions"),
        24,
        i ->
            Map.of(
                "courseId",
                "c1",
                "questionId",
                "0190a000-0000-7000-8000-0000000000" + (10 + i),
                "question",
                "q",
                "priority",
                any("low", "normal", "high"),
                "tutorId",
                any("", "dana"),
                "askedAt",
                time(i)));

    draft()
        .hasEntities("courses", "students", "lessons", "enrolments", "questions")
        .says(
            "typeAttribute: kind",
            "'LESSON#{lessonNumber:3}'",
            "['LEVEL#{level}', '{startsOn}#{courseId}']",
            "['TEACHER#{teacherId}', '{room}#{startsAt}']",
            "['WAITING#{courseId}', '{appliedAt}']",
            "[UNANSWERED, '{priority:rank}#{askedAt}']",
            "when: {tutorId: {present: false}}",
            "questionId: {type: sortableId");
  }
}
