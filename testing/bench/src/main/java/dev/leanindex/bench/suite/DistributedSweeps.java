package dev.leanindex.bench.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.bench.lab.Check;
import dev.leanindex.bench.lab.Contenders;
import dev.leanindex.bench.lab.Fleet;
import dev.leanindex.bench.lab.Lab;
import dev.leanindex.bench.lab.Seed;
import dev.leanindex.bench.lab.SlowLink;
import dev.leanindex.bench.lab.TicketArchive;
import dev.leanindex.bench.results.Figure;
import dev.leanindex.bench.results.Race;
import dev.leanindex.bench.results.Results;
import dev.leanindex.bench.results.Target;
import dev.leanindex.bench.results.Timings;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.sweep.RunOptions;
import dev.leanindex.functions.internal.sweep.RunState;
import dev.leanindex.indexes.report.Tally;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.testkit.lambda.LambdaProcess;
import dev.leanindex.testkit.lambda.SweepLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** The workers of a distributed sweep, each in a process of its own. */
record DistributedSweeps(Lab lab, Results results) {
  private static final int WORKERS = 16;
  private static final int FEW = 2;
  private static final int SEGMENTS = 32;
  private static final Duration DELAY = Duration.ofSeconds(1);
  private static final double NO_LIMIT = 1e6;
  private static final int READ_LIMIT = 16;
  private static final int WRITE_LIMIT = 100;
  private static final int DRIFTED = 6_000;
  private static final int BATCH = 25;
  private static final String MANY = "16 workers";
  private static final String ONE = "1 worker";
  private static final Target WITHIN_A_TENTH = Target.atMost(1.1);

  private record Run(Tally tally, Duration time) {
    double perSecond(double units) {
      return units / time.toNanos() * 1e9;
    }
  }

  static void run(Lab lab, Results results) throws Exception {
    DistributedSweeps sweeps = new DistributedSweeps(lab, results);
    sweeps.speed();
    sweeps.limits();
    sweeps.hotKey(1, WITHIN_A_TENTH);
    sweeps.hotKey(8, null);
    results.compare(
        "A worker's resident memory, auditing 100,000 items",
        sweeps.memory(TicketArchive.LARGE),
        sweeps.memory(TicketArchive.SMALL),
        WITHIN_A_TENTH);
  }

  private void speed() throws Exception {
    String table = lab.archive().table(TicketArchive.SMALL);
    try (SlowLink link = new SlowLink(lab.endpoint(), DELAY);
        Fleet fleet = new Fleet(link.endpoint())) {
      List<LambdaProcess> workers = start(fleet, false, settings(table), WORKERS);
      RunOptions many = options(false, table, SEGMENTS, WORKERS, NO_LIMIT, NO_LIMIT);
      RunOptions one = options(false, table, SEGMENTS, 1, NO_LIMIT, NO_LIMIT);
      sweep(workers, many, TicketArchive.SMALL);
      Timings timings =
          new Race()
              .enter(MANY, () -> sweep(workers, many, TicketArchive.SMALL).time)
              .enter(ONE, () -> sweep(workers, one, TicketArchive.SMALL).time)
              .run(0, 3);
      results.compare(
          "Distributed audit by 16 workers",
          timings.of(MANY),
          timings.of(ONE),
          Target.atMost(1.0 / 8));
    }
  }

  private void limits() throws Exception {
    String table = "drifted-tickets";
    lab.client().createTable(settings(table).table(Tickets.RESOURCE).createTableRequest());
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      List<LambdaProcess> workers = start(fleet, true, settings(table), WORKERS);

      drift(table);
      Run writing =
          sweep(workers, options(true, table, SEGMENTS, WORKERS, NO_LIMIT, WRITE_LIMIT), DRIFTED);
      compare(
          "Write units a second, by 16 workers under a limit",
          writing.perSecond(writing.tally.consumed().writeUnits()),
          WRITE_LIMIT);

      Run clean =
          sweep(workers, options(true, table, SEGMENTS, WORKERS, READ_LIMIT, NO_LIMIT), DRIFTED);
      Check.same("drift after a repair", 0L, clean.tally.drifted());
      compare(
          "Read units a second, by 16 workers under a limit",
          clean.perSecond(clean.tally.consumed().readUnits()),
          READ_LIMIT);
    }
  }

  /** The run with many shards shows that the machine could have gone faster. */
  private void hotKey(int shards, @Nullable Target target) throws Exception {
    Settings settings = settings("tickets-in-" + shards).with(Map.of("ticketShards", "" + shards));
    DeployedTable table = settings.table(Tickets.RESOURCE);
    lab.client().createTable(table.createTableRequest());
    RunOptions options =
        new RunOptions(
            true,
            "tickets",
            RunOptions.rulesOf(table.deployment()),
            List.of(),
            FEW,
            FEW,
            NO_LIMIT,
            NO_LIMIT);
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      List<LambdaProcess> workers = start(fleet, true, settings, FEW);
      drift(table.name());
      sweep(workers, options, DRIFTED);
      drift(table.name());
      Run warm = sweep(workers, options, DRIFTED);
      results.compare(
          "Items a second into a bucket of %d shard%s, by 2 workers"
              .formatted(shards, shards == 1 ? "" : "s"),
          Figure.exact("leanindex", "", warm.perSecond((double) warm.tally.repaired())),
          Figure.exact("one shard's limit", "", RunOptions.PARTITION_UNITS),
          target);
    }
  }

  private Figure memory(int size) throws Exception {
    String table = lab.archive().table(size);
    try (Fleet fleet = new Fleet(lab.endpoint())) {
      List<LambdaProcess> worker = start(fleet, false, settings(table), 1);
      sweep(worker, options(false, table, 1, 1, NO_LIMIT, NO_LIMIT), size);
      return Figure.exact(
          String.format(Locale.ROOT, "%,d items", size), "MB", Fleet.peakMegabytes(worker.get(0)));
    }
  }

  private void compare(String measure, double rate, double limit) {
    results.compare(
        measure,
        Figure.exact("leanindex", "", rate),
        Figure.exact("the limit", "", limit),
        WITHIN_A_TENTH);
  }

  /** Open tickets with no derived keys, so that each is to enter the same bucket. */
  private void drift(String table) {
    for (int first = 0; first < DRIFTED; first += BATCH) {
      List<WriteRequest> batch = new ArrayList<>();
      for (int number = first; number < first + BATCH; number++) {
        Map<String, AttributeValue> item = new HashMap<>();
        Seed.ticket(number, "customer", "open")
            .forEachEntry((name, value) -> item.put(name, AttributeValue.fromS(value.asText())));
        batch.add(WriteRequest.builder().putRequest(put -> put.item(item)).build());
      }
      lab.client().batchWriteItem(request -> request.requestItems(Map.of(table, batch)));
    }
  }

  private List<LambdaProcess> start(Fleet fleet, boolean repairs, Settings settings, int count)
      throws IOException, InterruptedException {
    String function = ServicePlan.sweepWorker(settings.catalog(), repairs).name();
    List<LambdaProcess> workers = new ArrayList<>();
    while (workers.size() < count) {
      LambdaProcess worker =
          fleet.start(lab.contenders().leanindex(function, settings, Contenders.Start.ON_DEMAND));
      worker.awaitFirstPoll();
      workers.add(worker);
    }
    return workers;
  }

  private static Run sweep(List<LambdaProcess> workers, RunOptions options, long items)
      throws Exception {
    SweepLoop loop =
        new SweepLoop((lane, event) -> workers.get(lane).invoke(event).body().getBytes(UTF_8));
    long start = System.nanoTime();
    JsonNode end = loop.run(RunState.start(options).text());
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    Check.same("end of " + end, "complete", end.path("status").asText());
    Tally tally = RunState.parse(end.toString()).tally();
    Check.same("number of items scanned", items, tally.scanned());
    return new Run(tally, time);
  }

  private static RunOptions options(
      boolean repairs, String table, int segments, int workers, double reads, double writes) {
    String rules = RunOptions.rulesOf(settings(table).table(Tickets.RESOURCE).deployment());
    return new RunOptions(repairs, "tickets", rules, List.of(), segments, workers, reads, writes);
  }

  private static Settings settings(String table) {
    return Lab.settings(Map.of("ticketsTable", table));
  }
}
