package dev.leanindex.bench.suite;

import dev.leanindex.bench.lab.Answer;
import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.Launcher;
import dev.leanindex.bench.lab.Seed;
import dev.leanindex.bench.results.Figure;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.bench.suite.ServedApi.Reply;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** The calls and write units of changes and claims, and the time that not reading first saves. */
final class Writes {
  private static final int CHANGED_TICKETS = 20;
  private static final int CLAIMED_TICKETS = 640;
  private static final Target ONE_CALL = Target.exactly(1);

  private final ServedApi api;
  private final Results results;
  private int made;

  private Writes(ServedApi api, Results results) {
    this.api = api;
    this.results = results;
  }

  static void run(Lab lab, Results results) throws Exception {
    try (Launcher.Server server = lab.launcher().serve()) {
      Writes writes = new Writes(new ServedApi(server.url()), results);
      writes.changes();
      writes.claims(1, Target.exactly(2));
      writes.claims(16, Target.atMost(5));
      writes.claims(64, Target.atMost(8));
    }
    time(lab, results);
  }

  private void changes() throws Exception {
    List<String> ids = create(CHANGED_TICKETS);
    report("Resolve", send(ids, "POST", "/resolve", null), ONE_CALL);
    report("Reopen", send(ids, "POST", "/reopen", null), ONE_CALL);
    Map<String, String> patch = Map.of("subject", "x".repeat(80), "assigneeId", "kim");
    report("Patch of subject and assignee", send(ids, "PATCH", "", patch), ONE_CALL);
    send(ids, "POST", "/resolve", null);
    report("Reopen with an assignee", send(ids, "POST", "/reopen", null), null);
    report("Delete", send(ids, "DELETE", "", null), ONE_CALL);
  }

  /** The callers start together, and go on until the queue is empty. */
  private void claims(int callers, Target calls) throws Exception {
    List<String> waiting = create(CLAIMED_TICKETS);
    Callable<Reply> claim = () -> api.send("POST", "/tickets/-/claim", Map.of("assigneeId", "a"));
    List<Reply> replies = new ArrayList<>();
    ExecutorService threads = Executors.newFixedThreadPool(callers);
    try {
      for (Future<Reply> reply : threads.invokeAll(Collections.nCopies(waiting.size(), claim))) {
        replies.add(reply.get());
      }
    } finally {
      threads.shutdownNow();
    }
    List<String> taken =
        replies.stream()
            .filter(reply -> reply.status() != 503)
            .map(reply -> reply.body().path("ticketId").asText())
            .toList();
    Check.same(
        "number of tickets",
        (long) taken.size(),
        taken.stream().filter(waiting::contains).distinct().count());
    Check.same("order", true, callers > 1 || taken.equals(waiting));
    String measure = "Claim, with " + (callers == 1 ? "one caller" : callers + " callers");
    report(measure, replies, calls);
    if (callers > 1) {
      results.state(
          measure + ": 503 answers",
          Figure.exact("answers", "", replies.size() - taken.size()),
          Target.exactly(0));
    }
  }

  private static void time(Lab lab, Results results) throws Exception {
    Settings settings = Lab.settings(Map.of("ticketsTable", "written"));
    Seed.table(
        lab.client(), settings.table(Tickets.RESOURCE), List.of(Seed.ticket(0, "acme", "open")));
    Race race = new Race();
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      for (String name : List.of("leanindex", "reading first")) {
        LambdaProcess writer =
            fleet.start(
                lab.contenders().leanindex("TicketWriter", settings, Contenders.Start.ON_DEMAND));
        boolean reads = !name.equals("leanindex");
        race.enter(
            name, () -> act(lab, writer, "resolve", reads).plus(act(lab, writer, "reopen", reads)));
      }
      Timings timings = race.run(1_000, 500);
      results.compare(
          "Resolve and reopen, on demand",
          timings.of("leanindex"),
          timings.of("reading first"),
          null);
    }
  }

  private static Duration act(Lab lab, LambdaProcess writer, String action, boolean reads)
      throws IOException, InterruptedException {
    Answer answer = Answer.of(writer, lab.events().action(action, "ticket-0", reads));
    Check.same(
        "status",
        action.equals("resolve") ? "resolved" : "open",
        answer.body().path("status").asText());
    Check.same("calls", reads ? 2 : 1, answer.headers().path("X-Write-Calls").asInt());
    return answer.duration();
  }

  private List<String> create(int count) throws Exception {
    List<String> ids = new ArrayList<>();
    while (ids.size() < count) {
      Reply reply = api.send("POST", "/tickets", Seed.ticket(made++, "acme", "open"));
      Check.same("status", 201, reply.status());
      ids.add(reply.body().path("ticketId").asText());
    }
    return ids;
  }

  private List<Reply> send(List<String> ids, String method, String action, @Nullable Object body)
      throws Exception {
    List<Reply> replies = new ArrayList<>();
    for (String id : ids) {
      Reply reply = api.send(method, "/tickets/" + id + action, body);
      Check.same("class of status", 2, reply.status() / 100);
      replies.add(reply);
    }
    return replies;
  }

  private void report(String measure, List<Reply> replies, @Nullable Target calls) {
    results.state(measure + ": calls", mean(replies, "X-Write-Calls"), calls);
    results.state(measure + ": write units", mean(replies, "X-Write-Units"), null);
  }

  private static Figure mean(List<Reply> replies, String header) {
    double mean =
        replies.stream().mapToDouble(reply -> reply.number(header)).average().orElseThrow();
    return Figure.exact("leanindex", "", mean);
  }
}
