package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.testkit.TestEngine;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Large tables of tickets, filled by {@code import}. Each has 50 open, and 10,000 per customer. */
public final class TicketArchive {
  public static final int SMALL = 10_000;
  public static final int LARGE = 100_000;
  public static final int OPEN = 50;

  private final TestEngine engine;
  private final Launcher launcher;
  private final Path scratch;
  private final Map<Integer, String> tables = new HashMap<>();

  TicketArchive(TestEngine engine, Launcher launcher, Path scratch) {
    this.engine = engine;
    this.launcher = launcher;
    this.scratch = scratch;
  }

  public static ObjectNode ticket(int number, int size) {
    String status = number % (size / OPEN) == 0 ? "open" : "resolved";
    return Seed.ticket(number, "customer-" + number / SMALL, status);
  }

  /** The name of the table of this size, which is filled first if need be. */
  public String table(int size) throws IOException, InterruptedException {
    if (!tables.containsKey(size)) {
      importAnew(size);
    }
    return Objects.requireNonNull(tables.get(size));
  }

  /** Replaces the table of this size, and returns how long the command took. */
  public Duration importAnew(int size) throws IOException, InterruptedException {
    Optional.ofNullable(tables.remove(size))
        .ifPresent(old -> engine.client().deleteTable(request -> request.tableName(old)));
    String table =
        engine.createTable(Lab.settings(Map.of()).table(Tickets.RESOURCE).createTableRequest());
    Launcher.Outcome outcome = command(table, "import", "tickets", file(size).toString());
    Check.same("number of items created", size, outcome.result().path("created").asInt());
    tables.put(size, table);
    return outcome.time();
  }

  public Duration audit(int size) throws IOException, InterruptedException {
    Launcher.Outcome outcome = command(table(size), "audit", "tickets");
    Check.same("number of items scanned", size, outcome.result().path("scanned").asInt());
    Check.same("exit code of audit", 0, outcome.exitCode());
    return outcome.time();
  }

  private Launcher.Outcome command(String table, String... words)
      throws IOException, InterruptedException {
    List<String> all = new ArrayList<>(List.of(words));
    all.addAll(List.of("-c", "ticketsTable=" + table));
    return launcher.run(engine.endpoint(), all);
  }

  private Path file(int size) throws IOException {
    Path file = scratch.resolve(size + ".jsonl");
    if (Files.notExists(file)) {
      try (BufferedWriter out = Files.newBufferedWriter(file)) {
        for (int number = 0; number < size; number++) {
          out.write(ticket(number, size).put("description", Seed.prose(number + size, 200)) + "\n");
        }
      }
    }
    return file;
  }
}
