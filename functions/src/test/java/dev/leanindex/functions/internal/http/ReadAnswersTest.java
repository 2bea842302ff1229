package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.faults.Call;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the answer to a read, and its log line, say of what the library did. */
class ReadAnswersTest {
  private static final String ALICE = "/posts?authorId=alice&order=asc";

  @ParameterizedTest
  @CsvSource({
    "none,    limit=20,        posts-by-author,         two-hop, 2.5",
    "include, consistent=true, posts-by-author,         two-hop, 4.5",
    "none,    hydrate=false,   posts-by-author,         index,   0.5",
    "include, limit=20,        posts-by-author-include, index,   0.5",
    "all,     fields=*,        posts-by-author-all,     index,   1.5",
    "all,     fields=*keys,    posts-by-author,         index,   0.5"
  })
  void thePlanAndItsRequestsAreShown(
      String listing, String query, String index, String plan, double units) {
    Service service = Service.start("listingIndex=" + listing);
    Given.posts(service, 2, "body", "x".repeat(4_900));

    Answer page = service.get(ALICE + "&explain=true&" + query);

    assertThat(page.header("X-Read-Plan")).isEqualTo(plan);
    assertThat(page.readUnits()).isEqualTo(units);
    assertThat(page.body().at("/explain/index").asText()).isEqualTo(index);
    assertThat(page.body().at("/explain/requests").findValues("request"))
        .isEqualTo(service.network.takeCalls().stream().map(Call::body).toList());
  }

  @Test
  void explainNamesTheProjectionThatWouldSpareTheSecondHopAndWhatItSaves() {
    Service service = Service.start("listingIndex=include");
    Given.posts(service, 20, "excerpt", "x".repeat(1_000), "body", "x".repeat(4_000));
    Answer covered = service.get(ALICE + "&explain=true");

    Answer page = service.redeployed("listingIndex=none").get(ALICE + "&explain=true");

    assertThat((Object) page.body().at("/explain/secondHop"))
        .isEqualTo(
            Service.parse(
                """
                {"fields": ["title", "excerpt"], "projection": ["title", "excerpt"],
                 "saves": {"calls": 1, "readUnits": %s},
                 "costs": {"storedBytes": 1019, "writeUnitsPerCreate": 1, "writeUnitsPerEdit": 2}}"""
                    .formatted(page.readUnits() - covered.readUnits())));
    assertThat(List.of(covered, service.get(ALICE + "&explain=true&fields=body&consistent=true")))
        .noneMatch(other -> other.body().get("explain").has("secondHop"));
  }

  @Test
  void thatProjectionKeepsWhatTheIndexHasAlready() {
    Service service = Service.start();
    Given.tickets(service, 1, "description", "Long");

    Answer page = service.get("/tickets?open=true&fields=subject,description&explain=true");

    assertThat(page.body().at("/explain/secondHop/fields")).hasToString("[\"description\"]");
    assertThat(page.body().at("/explain/secondHop/projection"))
        .map(JsonNode::asText)
        .containsExactly(
            "subject", "status", "priority", "customerId", "assigneeId", "description");
  }

  @Test
  void explainSaysWhyAnIndexWasPassedOver() {
    Service service = Service.start("listingIndex=include");
    service.network.inject(Faults.backfilling("posts-by-author-include"));

    assertThat(service.get(ALICE + "&explain=true").body().at("/explain/reason").asText())
        .startsWith("posts-by-author-include is not ready");
  }

  @Test
  void staleRowsAreCountedInTheLog() {
    Service service = Service.start();
    List<String> ids = Given.posts(service, 2);
    Given.frozenIndexes(service, "posts");
    ids.forEach(service.stored("posts")::delete);

    service.get(ALICE).expect(200);

    assertThat(service.logged().get(0).get("StaleRowsDropped").asInt()).isEqualTo(2);
  }

  @Test
  void whatCannotBeMergedIsRefusedWithoutACall() {
    Service service = Service.start("postShards=2");

    assertThat(
            List.of(
                service.get("/posts?limit=1" + authors(21)),
                service.get("/posts?authorId=a&createdAt=1&createdAt=2"),
                service.send("POST", "/posts/-/batch", "{'keys': [{'authorId': ['a', 'b']}]}")))
        .extracting(answer -> answer.expect(400).text("detail"))
        .containsExactly(
            "authorId must be given so that the list has 1 to 20 partitions.",
            "createdAt must be given only once.",
            "keys[0]: authorId must be one value.");
    assertThat(service.operations()).isEmpty();
  }

  private static String authors(int count) {
    return IntStream.range(0, count).mapToObj(i -> "&authorId=a" + i).collect(Collectors.joining());
  }
}
