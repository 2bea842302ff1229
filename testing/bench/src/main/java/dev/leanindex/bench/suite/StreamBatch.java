package dev.leanindex.bench.suite;

import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.Seed;
import dev.leanindex.bench.lab.SlowLink;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.testkit.lambda.Invocation;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The stream handler on 100 tickets that lack their derived keys, with 20 ms added to each call.
 */
record StreamBatch(Lab lab, LambdaProcess handler) {
  private static final String TABLE = "drifted";
  private static final int ITEMS = 100;

  static void run(Lab lab, Results results) throws Exception {
    Settings settings = Lab.settings(Map.of("ticketsTable", TABLE));
    Seed.table(lab.client(), settings.table(Tickets.RESOURCE), List.of());
    try (SlowLink link = new SlowLink(lab.endpoint());
        Fleet fleet = new Fleet(link.endpoint())) {
      StreamBatch stream =
          new StreamBatch(
              lab,
              fleet.start(
                  lab.contenders()
                      .leanindex("SparseKeyKeeper", settings, Contenders.Start.ON_DEMAND)));
      List<Map<String, AttributeValue>> latest = images("second");
      // Each ticket twice: its keys must be those of the later record.
      stream.repair(List.of(Stream.concat(images("first").stream(), latest.stream()).toList()));
      Timings timings =
          new Race()
              .enter("one batch", () -> stream.repair(List.of(latest)))
              .enter(
                  "one after the other",
                  () -> stream.repair(latest.stream().map(List::of).toList()))
              .run(1, 5);
      results.compare(
          "Stream batch of 100 drifted items, 20 ms a call",
          timings.of("one batch"),
          timings.of("one after the other"),
          Target.atMost(0.15));
    }
  }

  /**
   * Lets the tickets drift, sends the batches, and returns the stream handler's time for them all.
   */
  private Duration repair(List<List<Map<String, AttributeValue>>> batches)
      throws IOException, InterruptedException {
    images("second").forEach(item -> lab.client().putItem(put -> put.tableName(TABLE).item(item)));
    Duration total = Duration.ZERO;
    for (List<Map<String, AttributeValue>> batch : batches) {
      Invocation invocation = handler.invoke(lab.events().stream(TABLE, batch));
      Check.same("answer of the stream handler", "{\"batchItemFailures\":[]}", invocation.body());
      total = total.plus(invocation.duration());
    }
    long right =
        lab.client().scan(scan -> scan.tableName(TABLE)).items().stream()
            .filter(item -> AttributeValue.fromS("OPEN").equals(item.get("openBucket")))
            .filter(item -> AttributeValue.fromS("second").equals(item.get("openAssigneeId")))
            .count();
    Check.same("number of repaired tickets", (long) ITEMS, right);
    return total;
  }

  private static List<Map<String, AttributeValue>> images(String assignee) {
    List<Map<String, AttributeValue>> images = new ArrayList<>();
    for (int number = 0; number < ITEMS; number++) {
      Map<String, AttributeValue> image = new HashMap<>();
      Seed.ticket(number, "acme", "open")
          .put("assigneeId", assignee)
          .forEachEntry((name, value) -> image.put(name, AttributeValue.fromS(value.asText())));
      images.add(image);
    }
    return images;
  }
}
