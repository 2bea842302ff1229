package dev.leanindex.indexes.read;

import static dev.leanindex.indexes.fixtures.LiveTable.KEYS;
import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static dev.leanindex.indexes.fixtures.LiveTable.time;
import static dev.leanindex.indexes.fixtures.Posts.OF_ALICE;
import static dev.leanindex.indexes.fixtures.Tickets.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Posts;
import dev.leanindex.indexes.fixtures.Tickets;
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
  @ParameterizedTest
  @CsvSource({
    ",        listing,   CHEAPEST,   posts-by-author,         TWO_HOP, 20.5",
    ",        listing,   CONSISTENT, posts-by-author,         TWO_HOP, 40.5",
    ",        keys,      CHEAPEST,   posts-by-author,         INDEX,   0.5",
    ",        listing,   FIRST_HOP,  posts-by-author,         INDEX,   0.5",
    "include, listing,   CHEAPEST,   posts-by-author-include, INDEX,   0.5",
    "include, createdAt, CHEAPEST,   posts-by-author,         INDEX,   0.5",
    "include, body,      CHEAPEST,   posts-by-author,         TWO_HOP, 20.5",
    "include, whole,     FIRST_HOP,  posts-by-author-include, INDEX,   0.5",
    "include, listing,   CONSISTENT, posts-by-author,         TWO_HOP, 40.5",
    "all,     whole,     CHEAPEST,   posts-by-author-all,     INDEX,   12.5",
    "all,     keys,      CHEAPEST,   posts-by-author,         INDEX,   0.5"
  })
  void picksTheCheapestIndex(
      String wider, String fields, View.Mode mode, String index, Hops hops, double units) {
    LiveTable posts = wider == null ? Posts.table() : Posts.table("posts-by-author-" + wider);
    Posts.given(posts, 20, "body", "x".repeat(4_900));
    View view =
        switch (fields) {
          case "listing" -> posts.listing;
          case "keys" -> KEYS;
          case "whole" -> posts.whole();
          default -> posts.view(fields);
        };
    Budget budget = posts.budget();
    budget.meter().startRecording();

    Page page = posts.reader().list(OF_ALICE, 20, null, view.in(mode), budget);

    assertThat(page.items()).hasSize(20);
    assertThat(page.plan().hops()).isEqualTo(hops);
    assertThat(budget.readUnits()).isEqualTo(units);
    List<Call> sent = posts.network.takeCalls();
    assertThat(sent).hasSize(hops == Hops.INDEX ? 1 : 2).hasSameSizeAs(budget.meter().requests());
    assertThat(sent.get(0).body().get("IndexName").asText()).isEqualTo(index);
  }

  @Test
  void anIndexIsNeverAskedForWhatItDoesNotHold() {
    LiveTable tickets = Tickets.table();
    Tickets.given(tickets, 1, "description", "Long");

    Page page = tickets.page(QUEUE, tickets.view("subject", "description").in(View.Mode.FIRST_HOP));

    assertThat(page.items().get(0).values())
        .containsExactly(Map.entry("ticketId", "t00"), Map.entry("subject", "Help"));
    assertThat(tickets.network.takeCalls().get(0).body().toString()).doesNotContain("description");
  }

  @Test
  void aCursorStaysOnItsIndexWhenTheFieldsChange() {
    LiveTable posts = Posts.table(Posts.INCLUDE);
    List<String> ids = Posts.given(posts, 6, "createdAt", time(1), "body", "Text");
    Page first = posts.page(OF_ALICE, 2, null);

    Page rest = posts.page(OF_ALICE, 20, first.next(), posts.view("body"));

    assertThat(rest.plan().index().name()).isEqualTo(Posts.INCLUDE);
    assertThat(rest.items()).allMatch(item -> item.values().containsKey("body"));
    assertThat(Stream.concat(ids(first).stream(), ids(rest).stream()))
        .containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void aCursorWhoseIndexIsGoneResumesAtItsSortValue() {
    LiveTable posts = Posts.table(Posts.INCLUDE);
    Posts.given(posts, 4);
    String next = posts.page(OF_ALICE, 2, null).next();

    assertThat(ids(posts.leavingOut(Posts.INCLUDE, Posts.ALL).page(OF_ALICE, 20, next)))
        .containsExactly("p01", "p02", "p03");
  }

  @Test
  void aBatchHydratesAllItsKeysAtOnce() {
    LiveTable posts = Posts.table();
    Posts.given(posts, 3, "tag", "java");

    List<String> found =
        posts.find(
            new Lookup.ByKey(posts.key("p02")),
            new Lookup.First(posts.where("authorId", "alice")),
            new Lookup.First(posts.where("tag", "java").at(0)),
            new Lookup.First(posts.where("authorId", "alice")),
            new Lookup.ByKey(posts.key("no")));

    assertThat(found).containsExactly("p02", "p02", "p00", "p02", null);
    assertThat(posts.operations()).containsExactly("Query", "Query", "BatchGetItem");
  }

  @Test
  void aLongBatchPaysOnceForAnItemThatItNamesInTwoWays() {
    LiveTable posts = Posts.table();
    Posts.given(posts, 1);
    List<Lookup> lookups = new ArrayList<>(List.of(new Lookup.ByKey(posts.key("p00"))));
    IntStream.range(0, 99).forEach(i -> lookups.add(new Lookup.ByKey(posts.key("other-" + i))));
    lookups.add(new Lookup.First(OF_ALICE));

    assertThat(posts.find(lookups.toArray(Lookup[]::new))).startsWith("p00").endsWith("p00");
    assertThat(posts.operations()).containsExactly("Query", "BatchGetItem");
  }
}
