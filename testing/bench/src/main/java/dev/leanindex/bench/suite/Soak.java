package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.Launcher;
import dev.leanindex.bench.results.Figure;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** A minute of 32 clients against {@code serve}, and what is stored afterwards. */
final class Soak {
  private static final int CLIENTS = 32;
  private static final Duration LENGTH = Duration.ofMinutes(1);

  private Soak() {}

  static void run(Lab lab, Results results) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try (Launcher.Server server = lab.launcher().serve()) {
      ServedApi api = new ServedApi(server.url());
      List<SoakClient> clients =
          IntStream.range(0, CLIENTS).mapToObj(number -> new SoakClient(api, number)).toList();
      long end = System.nanoTime() + LENGTH.toNanos();
      sum(
          threads,
          clients.stream().<Callable<Integer>>map(client -> () -> client.workUntil(end)).toList());
      Check.same("success of a claim", true, clients.stream().anyMatch(SoakClient::hasClaimed));
      int requests = api.requests();
      int lost =
          sum(
              threads,
              clients.stream().<Callable<Integer>>map(client -> client::countLostWrites).toList());
      int findings = 0;
      for (String table : List.of("posts", "tickets")) {
        JsonNode audit = lab.launcher().run(server.endpoint(), List.of("audit", table)).result();
        Check.same("presence of " + table, true, audit.required("scanned").asInt() > 0);
        findings += audit.required("drifted").asInt() + audit.required("unfixable").asInt();
      }
      results.state(
          "Soak: requests of 32 clients in a minute", Figure.exact("requests", "", requests), null);
      results.state(
          "Soak: 5xx answers", Figure.exact("answers", "", api.serverErrors()), Target.exactly(0));
      results.state(
          "Soak: acknowledged writes missing afterwards",
          Figure.exact("items", "", lost),
          Target.exactly(0));
      results.state(
          "Soak: items that `audit` reports",
          Figure.exact("items", "", findings),
          Target.exactly(0));
    } finally {
      threads.shutdownNow();
    }
  }

  private static int sum(ExecutorService threads, List<Callable<Integer>> jobs) throws Exception {
    int sum = 0;
    for (Future<Integer> job : threads.invokeAll(jobs)) {
      sum += job.get();
    }
    return sum;
  }
}
