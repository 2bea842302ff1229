package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.operations.declaration.DeclarationFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * The table of the school example: 25 lessons by each of 20 teachers. Courses share their index,
 * and courses and enrolments share their partitions of the table.
 */
public final class LessonPages {
  public static final int TEACHERS = 20;

  private static final int LESSONS = 25 * TEACHERS;
  private static final int COURSES = 50;
  private static final int PAGE = 20;

  private final Settings settings;

  LessonPages(DynamoDbClient client, Path declaration) throws IOException {
    settings = Settings.of(DeclarationFile.read(declaration), Map.of());
    Seed.table(client, entity("lessons"), items(LESSONS, LessonPages::lesson));
    Seed.items(
        client,
        entity("courses"),
        items(
            COURSES,
            i ->
                inCourse(i)
                    .put("title", Seed.prose(i, 60))
                    .put("level", "beginner")
                    .put("startsOn", "2026-01-01")));
    Seed.items(
        client,
        entity("enrolments"),
        items(LESSONS, i -> inCourse(i).put("studentId", "student-" + i)));
  }

  public static String teacher(int number) {
    return "teacher-" + number;
  }

  public Settings settings() {
    return settings;
  }

  /** The teacher's first twenty. Each has one room, so the index sorts them by time. */
  public JsonNode page(int teacher) {
    return Seed.array(items(PAGE, i -> lesson(TEACHERS * i + teacher)).stream());
  }

  private DeployedTable entity(String name) {
    return settings.table(settings.catalog().resource(name));
  }

  private static List<ObjectNode> items(int count, IntFunction<ObjectNode> item) {
    return IntStream.range(0, count).mapToObj(item).toList();
  }

  private static ObjectNode inCourse(int number) {
    return Lab.JSON.createObjectNode().put("courseId", "course-" + number % COURSES);
  }

  private static ObjectNode lesson(int number) {
    ObjectNode lesson =
        inCourse(number)
            .put("number", 1 + number / COURSES)
            .put("teacherId", teacher(number % TEACHERS))
            .put("room", "room-" + number % TEACHERS)
            .put("startsAt", Seed.time(number));
    lesson.putArray("materials").addObject().put("title", Seed.prose(number, 60)).put("pages", 12);
    return lesson;
  }
}
