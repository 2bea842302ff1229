package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Answer;
import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.Seed;
import dev.leanindex.bench.lab.TaggedPosts;
import dev.leanindex.bench.lab.TicketArchive;
import dev.leanindex.bench.results.Figure;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;

/** What should, and should not, grow with a table. */
final class LargeTables {
  private static final String SMALL = "10,000 items";
  private static final String LARGE = "100,000 items";
  private static final String FIRST = "page 1";
  private static final String DEEP = "page 500";
  private static final String UNITS = "read units";
  private static final int PAGE = 20;

  private LargeTables() {}

  static void importing(Lab lab, Results results) throws Exception {
    Timings timings =
        new Race()
            .enter(SMALL, () -> lab.archive().importAnew(TicketArchive.SMALL))
            .enter(LARGE, () -> lab.archive().importAnew(TicketArchive.LARGE))
            .run(0, 3);
    results.compare(
        "`import` of 100,000 items, 256 MB heap",
        timings.of(LARGE),
        timings.of(SMALL),
        Target.atMost(12));
  }

  static void auditing(Lab lab, Results results) throws Exception {
    Timings timings =
        new Race()
            .enter(SMALL, () -> lab.archive().audit(TicketArchive.SMALL))
            .enter(LARGE, () -> lab.archive().audit(TicketArchive.LARGE))
            .run(0, 3);
    results.compare(
        "`audit` of 100,000 items, 256 MB heap",
        timings.of(LARGE),
        timings.of(SMALL),
        Target.atMost(12));
  }

  /** A customer's tickets, which take two hops. */
  static void depth(Lab lab, Results results) throws Exception {
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      Map<String, Callable<Answer>> pages = new LinkedHashMap<>();
      pages.put(FIRST, page(lab, fleet, TicketArchive.LARGE, 1));
      pages.put(DEEP, page(lab, fleet, TicketArchive.LARGE, 500));
      pages.put(SMALL, page(lab, fleet, TicketArchive.SMALL, 1));
      compare(results, pages, "%s of 100,000 items", SMALL);
    }
  }

  /** Posts under a tag, whose rows are in the side table. */
  static void tags(Lab lab, Results results) throws Exception {
    TaggedPosts small = lab.taggedPosts(2_000);
    TaggedPosts large = lab.taggedPosts(20_000);
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      Map<String, Callable<Answer>> pages = new LinkedHashMap<>();
      pages.put(FIRST, page(lab, fleet, large, 1));
      pages.put(DEEP, page(lab, fleet, large, 500));
      pages.put("2,000 posts", page(lab, fleet, small, 1));
      compare(results, pages, "%s under a tag of 20,000 posts", "2,000 posts");
    }
  }

  /** The deep page against the first, and the first against that of the small table. */
  private static void compare(
      Results results, Map<String, Callable<Answer>> pages, String measure, String small)
      throws Exception {
    Race race = new Race();
    pages.forEach((name, page) -> race.enter(name, () -> page.call().duration()));
    Timings timings = race.run(1_000, 500);
    String deep = measure.formatted("Page 500");
    results.compare(deep, timings.of(DEEP), timings.of(FIRST), Target.atMost(1.2));
    results.compare(deep, units(pages, DEEP), units(pages, FIRST), Target.exactly(1));
    String first = measure.formatted("Page 1");
    results.compare(first, timings.of(FIRST), timings.of(small), Target.atMost(1.2));
    results.compare(first, units(pages, FIRST), units(pages, small), Target.exactly(1));
  }

  static void sparse(Lab lab, Results results) throws Exception {
    int size = TicketArchive.LARGE;
    JsonNode open =
        Seed.array(
            IntStream.range(0, TicketArchive.OPEN)
                .mapToObj(i -> TicketArchive.ticket(i * (size / TicketArchive.OPEN), size)));
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      byte[] event =
          lab.events().list("tickets", Map.of("open", "true", "limit", "" + TicketArchive.OPEN));
      Answer queue = Answer.of(reader(lab, fleet, size), event).having(open);
      results.compare(
          "50 open tickets among 100,000",
          Figure.exact("leanindex", UNITS, queue.readUnits()),
          Figure.exact("filtered Scan", UNITS, scanUnits(lab, lab.archive().table(size))),
          Target.atMost(0.001));
    }
  }

  private static double scanUnits(Lab lab, String table) {
    double units = 0;
    int found = 0;
    for (ScanResponse page :
        lab.client()
            .scanPaginator(
                scan ->
                    scan.tableName(table)
                        .filterExpression("#status = :open")
                        .expressionAttributeNames(Map.of("#status", "status"))
                        .expressionAttributeValues(Map.of(":open", AttributeValue.fromS("open")))
                        .returnConsumedCapacity("TOTAL"))) {
      units += page.consumedCapacity().capacityUnits();
      found += page.count();
    }
    Check.same("number of tickets that the Scan found", TicketArchive.OPEN, found);
    return units;
  }

  private static LambdaProcess reader(Lab lab, Fleet fleet, int size)
      throws IOException, InterruptedException {
    Settings settings = Lab.settings(Map.of("ticketsTable", lab.archive().table(size)));
    return fleet.start(
        lab.contenders().leanindex("TicketReader", settings, Contenders.Start.ON_DEMAND));
  }

  private static Callable<Answer> page(Lab lab, Fleet fleet, int size, int number)
      throws Exception {
    JsonNode tickets =
        Seed.array(
            IntStream.range((number - 1) * PAGE, number * PAGE)
                .mapToObj(i -> TicketArchive.ticket(i, size)));
    Map<String, String> query = Map.of("customerId", "customer-0", "order", "asc");
    return page(lab, () -> reader(lab, fleet, size), "tickets", query, number, tickets);
  }

  private static Callable<Answer> page(Lab lab, Fleet fleet, TaggedPosts posts, int number)
      throws Exception {
    Callable<LambdaProcess> readers =
        () ->
            fleet.start(
                lab.contenders()
                    .leanindex("PostReader", posts.settings(), Contenders.Start.ON_DEMAND));
    return page(lab, readers, "posts", Map.of("tags", TaggedPosts.TAG), number, posts.page(number));
  }

  /** Follows the cursors to a page, and returns the way to ask for it. */
  private static Callable<Answer> page(
      Lab lab,
      Callable<LambdaProcess> readers,
      String table,
      Map<String, String> selector,
      int number,
      JsonNode expected)
      throws Exception {
    Map<String, String> query = new HashMap<>(selector);
    LambdaProcess scout = readers.call();
    for (int page = 1; page < number; page++) {
      query.put(
          "cursor",
          Answer.of(scout, lab.events().list(table, query)).body().required("next").asText());
    }
    byte[] event = lab.events().list(table, query);
    // A reader of its own, so that no page has a warmer one than another.
    LambdaProcess reader = readers.call();
    return () -> Answer.of(reader, event).having(expected);
  }

  private static Figure units(Map<String, Callable<Answer>> pages, String name) throws Exception {
    return Figure.exact(name, UNITS, Objects.requireNonNull(pages.get(name)).call().readUnits());
  }
}
