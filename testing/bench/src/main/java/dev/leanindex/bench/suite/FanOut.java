package dev.leanindex.bench.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.bench.lab.Answer;
import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.PostPages;
import dev.leanindex.bench.lab.Seed;
import dev.leanindex.bench.lab.SlowLink;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads that make many Queries at once, with 20 ms added to each call. */
final class FanOut {
  private static final int OPEN_TICKETS = 1_000;

  private FanOut() {}

  static void run(Lab lab, Results results) throws Exception {
    try (SlowLink link = new SlowLink(lab.endpoint());
        Fleet fleet = new Fleet(link.endpoint())) {
      LambdaProcess posts =
          fleet.start(
              lab.contenders()
                  .leanindex("PostReader", Lab.settings(Map.of()), Contenders.Start.ON_DEMAND));
      Timings timings =
          new Race()
              .enter("one author", batch(lab, posts, 1))
              .enter("20 authors", batch(lab, posts, 20))
              .enter("one shard", queue(lab, fleet, 1))
              .enter("8 shards", queue(lab, fleet, 8))
              .run(60, 80);
      results.compare(
          "Batch of 20 authors, 20 ms a call",
          timings.of("20 authors"),
          timings.of("one author"),
          Target.atMost(2));
      results.compare(
          "Open queue at 8 shards, 20 ms a call",
          timings.of("8 shards"),
          timings.of("one shard"),
          Target.atMost(1.5));
    }
  }

  /** Each author's newest post, whole. */
  private static Race.Entrant batch(Lab lab, LambdaProcess reader, int authors) throws IOException {
    List<?> keys =
        IntStream.range(0, authors)
            .mapToObj(author -> Map.of("authorId", PostPages.author(author)))
            .toList();
    byte[] event = lab.events().batch("posts", Map.of("keys", keys));
    JsonNode newest =
        Seed.array(
            IntStream.range(0, authors).mapToObj(author -> lab.posts().page(author, true).get(0)));
    return () -> Answer.of(reader, event).having(newest).duration();
  }

  private static Race.Entrant queue(Lab lab, Fleet fleet, int shards) throws IOException {
    Settings settings =
        Lab.settings(Map.of("ticketsTable", "queue-" + shards, "ticketShards", "" + shards));
    List<ObjectNode> tickets =
        IntStream.range(0, OPEN_TICKETS)
            .mapToObj(number -> Seed.ticket(number, "acme", "open"))
            .toList();
    Seed.table(lab.client(), settings.table(Tickets.RESOURCE), tickets);
    LambdaProcess reader =
        fleet.start(
            lab.contenders().leanindex("TicketReader", settings, Contenders.Start.ON_DEMAND));
    byte[] event = lab.events().list("tickets", Map.of("open", "true"));
    JsonNode oldest = Seed.array(tickets.stream().limit(20));
    return () -> Answer.of(reader, event).having(oldest).duration();
  }
}
