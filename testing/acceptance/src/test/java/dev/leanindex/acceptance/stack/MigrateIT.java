package dev.leanindex.acceptance.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.releases.recorder.ProjectFolder;
import dev.leanindex.engine.Engine;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.operations.internal.connect.LocalClients;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.RawHttp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Migrations beside a second writer, with indexes that take time, and killed on the way. */
@Tag("slow")
@Timeout(600)
@DisabledOnOs(OS.WINDOWS)
class MigrateIT {
  private static final Settings BUILT_IN = Settings.of(Catalog.standard(), Map.of());
  private static final Path HELPDESK = Project.file("examples/helpdesk/leanindex.yaml");
  private static final List<String> NEW_INDEXES =
      List.of("ready-tickets", "overdue-tickets", "open-tickets-by-customer");
  private static final int OLD_TICKETS = 90;

  @TempDir Path folder;
  private final ExecutorService beside = Executors.newSingleThreadExecutor();
  private final List<CommandLine> started = new ArrayList<>();
  private final Set<String> old = new TreeSet<>();
  private List<String> jvmOptions = List.of();
  private List<String> target;
  private Engine engine;
  private DynamoDbClient client;
  private volatile boolean writing = true;

  @AfterEach
  void stop() {
    beside.shutdownNow();
    started.forEach(CommandLine::close);
    client.close();
    engine.close();
  }

  @Test
  void theStoredTicketsOfTheFirstReleaseBecomeAHelpDesk() throws Exception {
    Path release = Project.file("testing/releases/0.1.0/project");
    ProjectFolder.copy(release, folder.resolve("release"));
    Files.copy(release.resolve("cdk.json"), folder.resolve("cdk.json"));
    start(Engine.builder().data(folder.resolve("release/state/data/tables")));
    target = List.of("--endpoint", engine.endpoint().toString(), "-c", "declaration=" + HELPDESK);
    givenOldTickets("tickets");
    Future<Integer> writer = write("tickets", () -> null);

    killAt("its derived keys", "--max-write-units=20");
    killAt("ready-tickets is backfilling");
    CommandLine last = run("migrate", "--yes");
    last.awaitLog("open-tickets-by-customer is backfilling");
    // No keeper runs here, so only what is written before the last repair can come out right.
    writing = false;
    assertThat(writer.get()).isPositive();

    assertThat(last.exits(0).out()).contains("drifted during the migration");
    assertClean("tickets");
    assertThat(client.scan(r -> r.tableName("tickets").indexName("ready-tickets")).items())
        .extracting(row -> row.get("ticketId").s())
        .containsAll(old);
  }

  @Test
  void aStackOfTheFirstReleaseBecomesAHelpDeskAndNoListIsEverShort() throws Exception {
    start(Engine.builder());
    try (SimulatedStack stack = stack(BUILT_IN)) {
      stack
          .aws
          .outputs()
          .keySet()
          .removeAll(List.of("KeyRules", "OwnedTables", "SweepStateMachineArn"));
      Files.copy(HELPDESK, folder.resolve("leanindex.yaml"));
      givenOldTickets("TicketTable");
      stack.keep();
      stack.forgetStream("TicketTable");
      List<Integer> answers = new ArrayList<>();
      Future<Integer> writer =
          write(
              "TicketTable",
              () -> {
                stack.keep();
                assertThat(whole(stack, "/tickets?open=true")).isEqualTo(200);
                return answers.add(whole(stack, "/tickets?ready=true"));
              });

      killAt("its derived keys", "--max-write-units=20");
      CommandLine second = run("migrate", "--yes");
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(10))
          .until(stack::isDeploying);
      second.kill();
      killAt("overdue-tickets is backfilling");
      run("migrate", "--yes").exits(0);
      writing = false;
      writer.get();
      stack.keep();

      assertClean("tickets");
      assertThat(stack.deploys)
          .startsWith("")
          .filteredOn(change -> !change.isEmpty())
          .isEqualTo(NEW_INDEXES);
      assertThat(answers.stream().distinct()).containsSubsequence(501, 503, 200);
    }
  }

  @Test
  void aChangedRuleAndAFurtherSideListAreRefusedUntilTheyAreFilled() throws Exception {
    String yaml =
        """
        stack: leanindex
        tables:
          desk:
            key: ticketId
            indexes: {queue: {key: [queueBucket, openedAt]}}
            entities:
              tickets:
                fields: {ticketId: id, status: keyText, openedAt: time, tags: set}
                indexes:
                  queue: {key: [Q, "{openedAt}"], when: {status: %s}, selectedBy: queued}
                  byTag: {each: tags}
                  %s
        """;
    Path file = Files.writeString(folder.resolve("leanindex.yaml"), yaml.formatted("new", ""));
    start(Engine.builder());
    try (SimulatedStack stack = stack(Settings.of(DeclarationFile.read(file), Map.of()))) {
      givenOldTickets("DeskTable");
      stack.keep();
      stack.forgetStream("DeskTable");
      Files.writeString(
          file,
          yaml.formatted(
              "open", "openByTag: {each: tags, when: {status: open}, selectedBy: open}"));
      assertThat(run("verify").exits(1).out())
          .contains("unreadLists=tickets/openByTag,tickets/queue");

      killAt("its derived keys", "--max-write-units=20");
      assertThat(whole(stack, "/tickets?queued=true")).isEqualTo(501);
      assertThat(whole(stack, "/tickets?open=true&tags=help")).isEqualTo(501);
      assertThat(whole(stack, "/tickets?tags=help")).isEqualTo(200);

      // As from another machine: only the stack says how far it has come.
      Files.move(folder.resolve("state"), folder.resolve("lost"));
      run("migrate", "--yes").exits(0);
      assertThat(whole(stack, "/tickets?queued=true")).isEqualTo(200);
      assertThat(whole(stack, "/tickets?open=true&tags=help")).isEqualTo(200);
      assertThat(stack.deploys).hasSize(2);
      assertClean("desk");
    }
  }

  @Test
  void anotherProjectionIsRefusedAndThenReachedUnderANewName() throws Exception {
    String index = "queue: {key: [queueBucket, openedAt]}";
    String wider = index.replace("]}", "], projection: all}");
    String list = "queue: {key: [Q, \"{openedAt}\"], when: {status: open}, selectedBy: queued}";
    String newIndex = wider.replace("queue:", "queue-2:");
    String newList = list.replace("queue:", "queue-2:");
    start(Engine.builder());
    try (SimulatedStack stack = stack(declare(index, list))) {
      givenOldTickets("DeskTable");
      stack.keep();
      Future<Integer> reader =
          write("DeskTable", () -> assertThat(whole(stack, "/tickets?queued=true")).isEqualTo(200));

      declare(wider, list);
      run("migrate", "--yes").exits(2);
      assertThat(stack.deploys).isEmpty();
      declare(index + ", " + newIndex, list + ", " + newList);
      run("migrate", "--yes").exits(0);
      declare(newIndex, newList);
      run("migrate", "--yes").exits(0);

      writing = false;
      reader.get();
      assertThat(stack.deploys).containsExactly("", "queue-2", "-queue");
    }
  }

  @Test
  void keysAreRespeltWhereTheTemplateChangedAndNowhereElseAlsoAfterAKill() throws Exception {
    String indexes = "queue: {key: [queueBucket, openedAt]}, all: {key: [allBucket, openedAt]}";
    String lists =
        "queue: {key: [%s, \"{openedAt}\"], selectedBy: queued}, all: {key: [A, \"{openedAt}\"], selectedBy: all}";
    start(Engine.builder());
    try (SimulatedStack stack = stack(declare(indexes, lists.formatted("Q")))) {
      givenOldTickets("DeskTable");
      stack.keep();
      client.updateItem(
          r ->
              r.tableName("DeskTable")
                  .key(Map.of("ticketId", fromS("old-1")))
                  .updateExpression("SET allBucket = :theirs")
                  .expressionAttributeValues(Map.of(":theirs", fromS("theirs"))));
      declare(indexes, lists.formatted("QUEUED"));

      killAt("its derived keys", "--max-write-units=20");
      assertThat(run("migrate", "--yes").exits(1).out()).contains("queue change", "1 disputed");

      assertThat(whole(stack, "/tickets?queued=true")).isEqualTo(200);
      assertThat(client.scan(r -> r.tableName("DeskTable")).items())
          .extracting(item -> item.get("allBucket").s())
          .containsOnlyOnce("theirs");
    }
  }

  private Settings declare(String indexes, String lists) throws IOException {
    String yaml =
        """
        stack: leanindex
        tables:
          desk:
            key: ticketId
            indexes: {%s}
            entities:
              tickets:
                fields: {ticketId: id, status: keyText, openedAt: time}
                indexes: {%s}
        """;
    Path file = Files.writeString(folder.resolve("leanindex.yaml"), yaml.formatted(indexes, lists));
    return Settings.of(DeclarationFile.read(file), Map.of());
  }

  private void start(Engine.Builder options) {
    engine = options.indexBuildTime(Duration.ofSeconds(4)).start();
    client = LocalClients.dynamoDb(engine.endpoint());
  }

  private SimulatedStack stack(Settings first) throws Exception {
    SimulatedStack stack = new SimulatedStack(folder, engine.endpoint(), first);
    jvmOptions = stack.aws.jvmOptions();
    target = List.of("--stack", FakeCloudFormation.STACK, "--region", "us-east-1");
    return stack;
  }

  private void givenOldTickets(String table) {
    IntStream.range(0, OLD_TICKETS).forEach(n -> old.add("old-" + n));
    old.forEach(id -> put(table, id, "open", "2020-01-01T00:00:00.000Z"));
  }

  /** Opens and resolves tickets with no thought of derived keys. Returns how many it wrote. */
  private Future<Integer> write(String table, Callable<?> afterEach) {
    return beside.submit(
        () -> {
          int writes = 0;
          for (; writing; writes++) {
            put(
                table,
                "new-" + writes / 2,
                writes % 4 == 1 ? "resolved" : "open",
                "2021-01-01T00:00:00.000Z");
            afterEach.call();
            Thread.sleep(100);
          }
          return writes;
        });
  }

  private void put(String table, String id, String status, String openedAt) {
    Map<String, AttributeValue> ticket =
        Map.of(
            "ticketId", fromS(id),
            "customerId", fromS("acme"),
            "subject", fromS("Help"),
            "status", fromS(status),
            "openedAt", fromS(openedAt),
            "tags", AttributeValue.fromSs(List.of("help")));
    client.putItem(r -> r.tableName(table).item(ticket));
  }

  /** The status of a list which, if it answers, must have every old ticket. They come first. */
  private int whole(SimulatedStack stack, String list) {
    RawHttp.Answer answer = stack.get(list + "&limit=100");
    if (answer.status() == 200) {
      assertThat(answer.json().findValuesAsText("ticketId")).as(list).containsAll(old);
    }
    return answer.status();
  }

  private void assertClean(String table) throws Exception {
    run("verify").exits(0);
    assertThat(run("audit", table).exits(0).out()).contains(" 0 drifted, 0 unfixable");
  }

  private void killAt(String words, String... options) throws Exception {
    CommandLine command =
        run(
            Stream.concat(Stream.of("migrate", "--yes"), Stream.of(options))
                .toArray(String[]::new));
    command.awaitLog(words);
    Thread.sleep(500);
    command.kill();
  }

  private CommandLine run(String... words) throws IOException {
    started.add(
        new CommandLine(
            folder,
            jvmOptions,
            Stream.concat(Stream.of(words), target.stream()).toArray(String[]::new)));
    return started.get(started.size() - 1);
  }
}
