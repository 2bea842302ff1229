package dev.leanindex.bench.suite;

import static java.util.Objects.requireNonNull;

import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Contenders.Start;
import dev.leanindex.bench.lab.Contenders.Transport;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.PostPages;
import dev.leanindex.bench.results.Figure;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** A page of twenty items from functions that are warm, and the memory that they hold then. */
final class WarmPage {
  private static final String LEAN = "leanindex";
  private static final String COVERED = "leanindex, covering index";
  private static final String FLOOR = "Floor";
  private static final String BARE_QUERY = "Bare Query, covering index";
  private static final String EARLY = "Pages 201 to 600 of a process";
  private static final String TYPICAL = "Typical";
  private static final String ELECTRO = "ElectroDB";

  private final Lab lab;
  private final Results results;
  private final String how;
  private final Map<String, LambdaProcess> readers;
  private final Map<String, LambdaProcess> all = new LinkedHashMap<>();

  private WarmPage(Lab lab, Results results, Fleet fleet, Start start) throws IOException {
    this.lab = lab;
    this.results = results;
    how = how(start);
    Contenders contenders = lab.contenders();
    readers = fleet.start(contenders.postReaders(LEAN, Lab.settings(Map.of()), start));
    all.putAll(readers);
    all.put(TYPICAL, fleet.start(contenders.typical(start)));
    all.put(ELECTRO, fleet.start(contenders.electroDb()));
    for (Transport transport : Transport.values()) {
      all.put(FLOOR + ", " + transport, fleet.start(contenders.floor(transport, start)));
    }
  }

  static void onDemand(Lab lab, Results results, boolean brief) throws Exception {
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      WarmPage page = new WarmPage(lab, results, fleet, Start.ON_DEMAND);
      Contenders contenders = lab.contenders();
      Map<String, LambdaProcess> covered =
          fleet.start(contenders.postReaders(COVERED, PostPages.COVERED, Start.ON_DEMAND));
      LambdaProcess bare =
          fleet.start(
              contenders
                  .floor(Transport.APACHE_5, Start.ON_DEMAND)
                  .environment(Map.of("FLOOR_ONE_HOP", "1")));

      PageRequests listing = PageRequests.posts(lab, false);
      for (LambdaProcess reader : page.readers.values()) {
        listing.checkPlan("two-hop", reader);
      }
      Race race = page.race(listing);
      for (Map.Entry<String, LambdaProcess> reader : covered.entrySet()) {
        listing.checkPlan("index", reader.getValue());
        race.enter(reader.getKey(), () -> listing.ask(reader.getValue()).duration());
      }
      race.enter(BARE_QUERY, () -> listing.ask(bare).duration());
      Timings early = race.run(200, 400);
      // A JVM goes on compiling for its first few thousand pages.
      Timings list = race.run(2_400, 2_000);
      page.report("Warm page", list, 1.1);
      if (!brief) {
        page.wholePostsAndMemory();
      }
      results.compare("Warm page, covering index", list, COVERED, list.fastest(FLOOR), null);
      results.compare(
          "Warm page, covering index", list, COVERED, list.of(BARE_QUERY), Target.atMost(1.1));
      results.compare(EARLY, early, LEAN, early.fastest(FLOOR), null);
      results.compare(EARLY, early, LEAN, early.of(ELECTRO), null);
    }
    if (!brief) {
      singleTable(lab, results, Start.ON_DEMAND, 3_000);
    }
  }

  static void asUnderSnapStart(Lab lab, Results results, boolean brief) throws Exception {
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      WarmPage page = new WarmPage(lab, results, fleet, Start.SNAP_START);
      // The second compiler takes a method after about 5,000 calls.
      page.report("Warm page", page.race(PageRequests.posts(lab, false)).run(7_000, 2_000), 1.05);
      if (!brief) {
        page.wholePostsAndMemory();
      }
    }
    if (!brief) {
      singleTable(lab, results, Start.SNAP_START, 7_000);
    }
  }

  /** A race of its own, so that its processes do not disturb those of posts. */
  private static void singleTable(Lab lab, Results results, Start start, int warmUp)
      throws Exception {
    PageRequests requests = PageRequests.lessons(lab);
    String floorName = FLOOR + ", " + Transport.APACHE_5;
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      Contenders contenders = lab.contenders();
      LambdaProcess lean =
          fleet.start(contenders.leanindex("SchoolReader", lab.lessons().settings(), start));
      LambdaProcess floor = fleet.start(contenders.lessonFloor(Transport.APACHE_5, start));
      requests.checkPlan("two-hop", lean);
      // Keeps the two on the same page in each round.
      requests.ask(floor);
      Timings timings =
          new Race()
              .enter(LEAN, () -> requests.ask(lean).duration())
              .enter(floorName, () -> requests.ask(floor).duration())
              .run(warmUp, 2_000);
      results.compare(
          "Warm page, single table, " + how(start), timings.of(LEAN), timings.of(floorName), null);
    }
  }

  private static String how(Start start) {
    return start == Start.ON_DEMAND ? "on demand" : "as under SnapStart";
  }

  private void wholePostsAndMemory() throws Exception {
    report("Warm page, `fields=*`", race(PageRequests.posts(lab, true)).run(300, 1_000), 1.1);
    results.state(
        "Peak resident memory of a warm reader, " + how,
        Figure.exact(LEAN, "MB", Fleet.peakMegabytes(requireNonNull(readers.get(LEAN)))),
        Target.atMost(180));
  }

  private Race race(PageRequests requests) {
    Race race = new Race();
    all.forEach((name, function) -> race.enter(name, () -> requests.ask(function).duration()));
    return race;
  }

  private void report(String page, Timings timings, double mostOfFloor) {
    String measure = page + ", " + how;
    results.race(measure, timings.all());
    results.compare(measure, timings, LEAN, timings.fastest(FLOOR), Target.atMost(mostOfFloor));
    results.compare(measure, timings, LEAN, timings.of(TYPICAL), Target.below(1));
    results.compare(measure, timings, LEAN, timings.of(ELECTRO), Target.below(1));
  }
}
