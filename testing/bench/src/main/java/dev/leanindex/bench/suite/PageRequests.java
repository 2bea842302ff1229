package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Answer;
import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.LessonPages;
import dev.leanindex.bench.lab.PostPages;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks a function for each of some pages in turn, and checks it. */
final class PageRequests {
  private final List<byte[]> events = new ArrayList<>();
  private final List<JsonNode> pages = new ArrayList<>();
  private final Map<LambdaProcess, Integer> asked = new HashMap<>();

  private PageRequests() {}

  static PageRequests posts(Lab lab, boolean whole) throws IOException {
    PageRequests requests = new PageRequests();
    for (int author = 0; author < PostPages.AUTHORS; author++) {
      String id = PostPages.author(author);
      requests.events.add(
          lab.events()
              .list(
                  "posts", whole ? Map.of("authorId", id, "fields", "*") : Map.of("authorId", id)));
      requests.pages.add(lab.posts().page(author, whole));
    }
    return requests;
  }

  static PageRequests lessons(Lab lab) throws IOException {
    PageRequests requests = new PageRequests();
    for (int teacher = 0; teacher < LessonPages.TEACHERS; teacher++) {
      requests.events.add(
          lab.events().declaredList("lessons", Map.of("teacherId", LessonPages.teacher(teacher))));
      requests.pages.add(lab.lessons().page(teacher));
    }
    return requests;
  }

  void checkPlan(String plan, LambdaProcess reader) throws IOException, InterruptedException {
    Check.same("plan", plan, ask(reader).headers().path("X-Read-Plan").asText());
  }

  Answer ask(LambdaProcess function) throws IOException, InterruptedException {
    int page = asked.merge(function, 1, Integer::sum) % pages.size();
    Answer answer = Answer.of(function, events.get(page)).having(pages.get(page));
    Check.same("presence of a cursor", true, answer.body().path("next").isTextual());
    return answer;
  }
}
