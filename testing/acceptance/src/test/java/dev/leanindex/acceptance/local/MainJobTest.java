package dev.leanindex.acceptance.local;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.acceptance.client.Answer;
import dev.leanindex.acceptance.client.Api;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.PrefixedWriter;
import dev.leanindex.acceptance.client.Target;
import dev.leanindex.cli.serve.LocalService;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Both index patterns on a few hundred items, written out of order. The stream runs only when a
 * test drains it, so each test can tell the API's work from the stream handler's.
 */
class MainJobTest {
  private static final int ITEMS = 220;

  private static LocalService service;
  private static Api api;
  private static PrefixedWriter tickets;

  @BeforeAll
  static void load() throws Exception {
    service = LocalServices.with(Map.of()).stream(false).start();
    api = new Api(Target.exclusive(service));
    tickets = PrefixedWriter.ofTickets(service.client(), api);

    var random = new Random(1);
    var numbers = new ArrayList<>(IntStream.range(0, ITEMS).boxed().toList());
    Collections.shuffle(numbers, random);
    for (int n : numbers) {
      String time =
          Instant.parse("2026-01-01T00:00:00Z")
              .plusSeconds(n * 60L)
              .atOffset(ZoneOffset.ofHours(random.nextInt(-11, 12)))
              .format(DateTimeFormatter.ISO_OFFSET_DATE_TIME);
      String status = n % 5 == 0 ? "open" : n % 2 == 0 ? "closed" : "resolved";
      api.givenPost("p" + n, "author-" + n % 12, "'createdAt':'" + time + "'");
      api.givenTicket("t" + n, "c" + n % 7, "'openedAt':'" + time + "','status':'" + status + "'");
    }
    service.drainStreams();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  private static List<String> ids(String stem, int first, int step, int count) {
    return IntStream.range(0, count).mapToObj(i -> stem + (first + i * step)).toList();
  }

  @Test
  void anAuthorsPostsComeNewestFirstInTwoHops() {
    Answer page = api.get("/posts?authorId=author-4&fields=title").wasRead("two-hop", 2);
    assertThat(page.ids()).isEqualTo(ids("p", 208, -12, 18));
    assertThat(page.json().findValuesAsText("title")).hasSize(18);
    assertThat(page.next()).isEmpty();
  }

  @Test
  void theOpenTicketsComeOldestFirstInOneQuery() {
    Answer page = api.get("/tickets?open=true&limit=100").wasRead("index", 1);
    assertThat(page.ids()).isEqualTo(ids("t", 0, 5, 44));
    assertThat(page.next()).isEmpty();
  }

  @Test
  void theApiRemovesAndRestoresTheKeysInItsOwnWrite() {
    api.post("/tickets/t5/resolve", "").hasStatus(200);
    assertThat(tickets.get("t5")).doesNotContainKeys("openBucket", "unassignedBucket");
    api.post("/tickets/t5/reopen", "").hasStatus(200);
    assertThat(tickets.get("t5")).containsEntry("openBucket", fromS("OPEN"));
  }

  @Test
  void theStreamHandlerDoesSoAfterAnotherWriter() throws InterruptedException {
    tickets.set("t10", "status", "resolved");
    assertThat(tickets.get("t10")).containsKey("openBucket");
    service.drainStreams();
    assertThat(tickets.get("t10")).doesNotContainKeys("openBucket", "unassignedBucket");

    tickets.set("t10", "status", "open");
    service.drainStreams();
    assertThat(tickets.get("t10")).containsEntry("openBucket", fromS("OPEN"));
  }

  @Test
  void aStaleRowIsDroppedAndItsPageRefilled() {
    tickets.set("t0", "status", "closed");
    try {
      for (String plan : List.of("fields=subject", "fields=*", "consistent=true")) {
        assertThat(api.get("/tickets?open=true&limit=2&" + plan).ids())
            .containsExactly("t5", "t10");
      }
      assertThat(api.get("/tickets/-/first?open=true").id()).isEqualTo("t5");
    } finally {
      tickets.set("t0", "status", "open");
    }
  }
}
