package dev.leanindex.console.internal;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.local.internal.web.LoopbackServer;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.FaultyNetwork;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A browser on posts and tickets. Each test starts with the sample tickets, and no stream handler
 * runs.
 */
abstract class TicketsBrowserTest extends BrowserTest {
  static final String EARLY = "2020-01-01T00:00:00.000Z";

  static LocalService service;
  static OtherWriter other;
  private static List<Map<String, AttributeValue>> sampleTickets;

  @BeforeAll
  static void serve() throws Exception {
    // The REST gateway puts a stage before every route, which the page has to follow.
    Settings settings = Settings.of(Catalog.standard(), Map.of("gateway", "rest"));
    service = LocalService.builder(settings).sampleData(true).stream(false).start();
    other = new OtherWriter(service.client(), "tickets", List.of("ticketId"));
    sampleTickets = service.client().scan(r -> r.tableName("tickets")).items();
  }

  @BeforeEach
  void restoreTickets() {
    other.deleteAll();
    sampleTickets.forEach(item -> service.client().putItem(r -> r.tableName("tickets").item(item)));
  }

  @AfterAll
  static void stop() {
    if (service != null) {
      service.close();
    }
  }

  /** A console as the command runs it, which is behind an HTTP API. */
  static LoopbackServer console(Connection target, boolean writable) {
    return ConsoleServer.start(
        0, target, writing -> target, writable, Clock.systemUTC(), new Captured());
  }

  static Connection targetBehind(FaultyNetwork network) {
    DynamoDbClient client =
        TestEngine.shared()
            .connect(DynamoDbClient.builder())
            .endpointOverride(service.endpoint())
            .overrideConfiguration(c -> c.retryStrategy(AwsRetryStrategy.doNotRetry()))
            .httpClient(network)
            .build();
    return Connection.of("local", client, service.settings());
  }

  /** An open, unassigned ticket with the right keys. More attributes come as name, value. */
  static void putOpen(String id, String openedAt, String... attributes) {
    List<String> all = new ArrayList<>(List.of("openedAt", openedAt, "status", "open"));
    all.addAll(List.of("openBucket", "OPEN", "unassignedBucket", "UNASSIGNED"));
    all.addAll(List.of(attributes));
    other.put(id, all.toArray());
  }

  void open(String view) {
    page.navigate(service.url().resolve(URI.create("/" + view)).toString());
  }

  Locator ticket(String id) {
    return page.locator("tr[data-key='" + id + "']");
  }

  Locator ids() {
    return panel("Tickets").locator("th .link");
  }

  /** The next request to such a URL is carried out, and the page never hears of it. */
  void loseReplyOf(String glob) {
    page.route(
        glob,
        route -> {
          route.fetch();
          route.abort();
        },
        new Page.RouteOptions().setTimes(1));
  }
}
