package dev.leanindex.bench.suite;

import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.TlsLink;
import dev.leanindex.bench.results.Figure;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.testkit.lambda.Invocation;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** The first page from a new process, over TLS, and the size of the jar. */
final class ColdStart {
  private static final int ROUNDS = 21;
  private static final int WARM_UP = 1_000;

  /** Two releases differ by less than the medians of 21 starts do by chance. */
  private static final int ROUNDS_WITH_BASELINE = 60;

  private static final String LEAN = "leanindex, on demand";
  private static final String PRIMED = "leanindex, primed";
  private static final String TYPICAL = "Typical, on demand";

  private ColdStart() {}

  static void run(Lab lab, Results results) throws Exception {
    try (TlsLink link = lab.tls()) {
      run(lab, link, results);
    }
  }

  private static void run(Lab lab, TlsLink link, Results results) throws Exception {
    Contenders contenders = lab.contenders();
    Settings settings = Lab.settings(Map.of());
    Map<String, LambdaProcess.Builder> functions = new LinkedHashMap<>();
    functions.putAll(contenders.postReaders(LEAN, settings, Contenders.Start.ON_DEMAND));
    functions.putAll(contenders.postReaders(PRIMED, settings, Contenders.Start.SNAP_START));
    functions.put(TYPICAL, contenders.typical(Contenders.Start.ON_DEMAND));
    functions.put("Typical, as under SnapStart", contenders.typical(Contenders.Start.SNAP_START));
    functions.put("ElectroDB", contenders.electroDb());

    PageRequests requests = PageRequests.posts(lab, false);
    // The engine and the link have compilers to warm too, which DynamoDB has not.
    try (Fleet fleet = link.fleet()) {
      LambdaProcess warmer = fleet.start(contenders.electroDb());
      new Race().enter("warmer", () -> requests.ask(warmer).duration()).run(WARM_UP, 0);
    }
    Timings afterInit = new Timings();
    Race race = new Race();
    functions.forEach(
        (name, function) ->
            race.enter(
                name,
                () -> {
                  try (Fleet fleet = link.fleet()) {
                    LambdaProcess process = fleet.start(function);
                    Invocation first = requests.ask(process).invocation();
                    afterInit.add(name, first.duration());
                    return Duration.ofNanos(first.answeredNanos() - process.startedNanos());
                  }
                }));
    Timings fromStart = race.run(0, contenders.hasBaseline() ? ROUNDS_WITH_BASELINE : ROUNDS);

    results.compare(
        "First answer after init and priming, over TLS",
        afterInit,
        PRIMED,
        afterInit.fastest("Typical"),
        Target.atMost(0.08));
    results.compare(
        "Process start to first answer, on demand",
        fromStart,
        LEAN,
        fromStart.of(TYPICAL),
        Target.atMost(0.7));
    results.compare(
        "The same with priming, which SnapStart runs at deploy",
        fromStart,
        PRIMED,
        fromStart.of(TYPICAL),
        null);
    results.race("First answer after init, over TLS", afterInit.all());
    results.race("Process start to first answer", fromStart.all());
    double megabytes = Files.size(contenders.lambdaJar()) / 1e6;
    results.state("Lambda jar", Figure.exact("leanindex", "MB", megabytes), Target.atMost(15));
  }
}
