package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.faults.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanningTest {
  private static final String ALICE = "/posts?authorId=alice&order=asc";

  @ParameterizedTest
  @CsvSource({
    "none,    limit=20,                       posts-by-author,         two-hop, 20.5",
    "none,    consistent=true,                posts-by-author,         two-hop, 40.5",
    "none,    fields=*keys,                   posts-by-author,         index,   0.5",
    "none,    hydrate=false,                  posts-by-author,         index,   0.5",
    "include, limit=20,                       posts-by-author-include, index,   0.5",
    "include, fields=createdAt,               posts-by-author,         index,   0.5",
    "include, fields=body,                    posts-by-author,         two-hop, 20.5",
    "include, fields=*&hydrate=false,         posts-by-author-include, index,   0.5",
    "include, consistent=true,                posts-by-author,         two-hop, 40.5",
    "all,     fields=*,                       posts-by-author-all,     index,   12.5",
    "all,     fields=*keys,                   posts-by-author,         index,   0.5"
  })
  void picksTheCheapestIndex(
      String listing, String query, String index, String plan, double units) {
    Service service = Service.start("listingIndex=" + listing);
    Given.posts(service, 20, "body", "x".repeat(4_900));

    Answer page = service.get(ALICE + "&explain=true&" + query);

    assertThat(page.rows()).hasSize(20);
    assertThat(page.header("X-Read-Plan")).isEqualTo(plan);
    assertThat(page.readUnits()).isEqualTo(units);
    List<Call> sent = service.network.takeCalls();
    assertThat(sent).hasSize(plan.equals("index") ? 1 : 2);
    assertThat(sent.get(0).body().get("IndexName").asText()).isEqualTo(index);
    assertThat(page.body().at("/explain/requests").findValues("request"))
        .isEqualTo(sent.stream().map(Call::body).toList());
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
  void anIndexIsNeverAskedForWhatItDoesNotHold() {
    Service service = Service.start();
    Given.tickets(service, 1, "description", "Long");

    Answer page = service.get("/tickets?open=true&fields=subject,description&hydrate=false");

    assertThat(page.rows().get(0).toString())
        .isEqualTo("{\"ticketId\":\"t00\",\"subject\":\"Help\"}");
    assertThat(service.network.takeCalls().get(0).body().toString()).doesNotContain("description");
  }

  @Test
  void aCursorStaysOnItsIndexWhenTheFieldsChange() {
    Service service = Service.start("listingIndex=include");
    List<String> ids = Given.posts(service, 6, "createdAt", 1, "body", "Text");
    Answer first = service.get(ALICE + "&limit=2");

    Answer rest = service.get(ALICE + "&fields=body&explain=true&cursor=" + first.text("next"));

    assertThat(rest.body().at("/explain/index").asText()).isEqualTo("posts-by-author-include");
    assertThat(rest.rows()).allMatch(row -> row.has("body"));
    assertThat(Stream.concat(first.ids().stream(), rest.ids().stream()))
        .containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void aCursorWhoseIndexIsGoneResumesAtItsSortValue() {
    Service service = Service.start("listingIndex=include");
    Given.posts(service, 4);
    String next = service.get(ALICE + "&limit=2").text("next");

    assertThat(service.redeployed("listingIndex=none").get(ALICE + "&cursor=" + next).ids())
        .containsExactly("p01", "p02", "p03");
  }

  @Test
  void aBatchHydratesAllItsKeysAtOnce() {
    Service service = Service.start();
    Given.posts(service, 3, "tag", "java");

    String keys =
        "[{'postId':'p02'},{'authorId':'alice'},{'tag':'java','at':0},{'authorId':'alice'},{'postId':'no'}]";
    Answer answer = service.send("POST", "/posts/-/batch", "{'keys':" + keys + "}");

    assertThat(answer.ids()).containsExactly("p02", "p02", "p00", "p02", null);
    assertThat(service.operations()).containsExactly("Query", "Query", "BatchGetItem");
  }

  @Test
  void aLongBatchPaysOnceForAnItemThatItNamesInTwoWays() {
    Service service = Service.start();
    Given.posts(service, 1);
    List<Object> keys = new ArrayList<>(List.of(Map.of("postId", "p00")));
    IntStream.range(0, 99).forEach(i -> keys.add(Map.of("postId", "other-" + i)));
    keys.add(Map.of("authorId", "alice"));

    Answer answer = service.send("POST", "/posts/-/batch", Map.of("keys", keys));

    assertThat(answer.ids()).startsWith("p00").endsWith("p00");
    assertThat(service.operations()).containsExactly("Query", "BatchGetItem");
  }
}
