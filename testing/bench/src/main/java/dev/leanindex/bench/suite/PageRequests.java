package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Answer;
import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.PostPages;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks a function for each author's page in turn, and checks it. */
final class PageRequests {
  private final List<byte[]> events = new ArrayList<>();
  private final List<JsonNode> pages = new ArrayList<>();
  private final Map<LambdaProcess, Integer> asked = new HashMap<>();

  PageRequests(Lab lab, boolean whole) throws IOException {
    for (int author = 0; author < PostPages.AUTHORS; author++) {
      String id = PostPages.author(author);
      events.add(
          lab.events()
              .list(
                  "posts", whole ? Map.of("authorId", id, "fields", "*") : Map.of("authorId", id)));
      pages.add(lab.posts().page(author, whole));
    }
  }

  void checkPlan(String plan, LambdaProcess reader) throws IOException, InterruptedException {
    Check.same("plan", plan, ask(reader).headers().path("X-Read-Plan").asText());
  }

  Answer ask(LambdaProcess function) throws IOException, InterruptedException {
    int author = asked.merge(function, 1, Integer::sum) % PostPages.AUTHORS;
    Answer answer = Answer.of(function, events.get(author)).having(pages.get(author));
    Check.same("presence of a cursor", true, answer.body().path("next").isTextual());
    return answer;
  }
}
