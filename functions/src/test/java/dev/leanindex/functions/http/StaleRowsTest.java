package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The index lags behind the table, or the table changes between the hops. */
class StaleRowsTest {
  private static final String ALICE = "/posts?authorId=alice&order=asc";

  private final Service service = Service.start();
  private final OtherWriter posts = service.stored("posts");
  private final OtherWriter tickets = service.stored("tickets");

  @Test
  void aPostThatGoesBetweenTheHopsIsReplacedAndTheNextPageSkipsNothing() {
    Given.posts(service, 8);
    Runnable race =
        () -> {
          posts.delete("p00");
          posts.set("p02", "authorId", "bob");
        };
    service.network.inject(Faults.before(race).on("BatchGetItem", 1));

    List<Answer> pages = service.pages(ALICE + "&limit=4");

    assertThat(pages)
        .map(Answer::ids)
        .containsExactly(List.of("p01", "p03", "p04", "p05"), List.of("p06", "p07"));
    assertThat(service.logged().get(0).get("StaleRowsDropped").asInt()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "posts,   authorId=alice,  authorId,   bob",
    "posts,   tag=java,        tag,        go",
    "posts,   tag=java,        tag,",
    "posts,   kind=article,    kind,       note",
    "posts,   flagged=true,    flagged,",
    "tickets, open=true,       status,     CLOSED",
    "tickets, unassigned=true, status,     resolved",
    "tickets, unassigned=true, assigneeId, dana",
    "tickets, assigneeId=carl, assigneeId, dana",
    "tickets, assigneeId=carl, status,     resolved",
    "tickets, customerId=acme, customerId, other"
  })
  void everyIndexIsRecheckedFromTheSources(
      String table, String selector, String source, String value) {
    List<String> ids =
        table.equals("posts")
            ? Given.posts(service, 2, "tag", "java", "flagged", true)
            : Given.tickets(service, 2, "assigneeId", selector.contains("carl") ? "carl" : null);
    Given.frozenIndexes(service, table);
    service.stored(table).set(ids.get(0), source, value);

    String query = "?" + selector + "&order=asc";
    assertThat(service.walk("/" + table + query + "&fields=updatedAt")).containsExactly(ids.get(1));
    assertThat(service.walk("/" + table + query + "&fields=*keys&consistent=true"))
        .containsExactly(ids.get(1));
    assertThat(Answer.id(service.get("/" + table + "/-/first" + query).expect(200).body()))
        .isEqualTo(ids.get(1));
  }

  @Test
  void anIndexOnlyReadDropsWhatItsOwnRowShowsToBeStale() {
    Given.tickets(service, 3, "assigneeId", "carl");
    tickets.set("t00", "status", "Resolved");
    tickets.set("t01", "assigneeId", "dana");

    assertThat(service.get("/tickets?open=true&fields=*keys").ids()).containsExactly("t01", "t02");
    assertThat(service.get("/tickets?assigneeId=carl").ids()).containsExactly("t02");
    assertThat(service.operations()).containsOnly("Query");
  }

  @Test
  void aPostWhoseTimeChangedIsNotListedAtItsOldPlace() {
    Given.posts(service, 3);
    Given.frozenIndexes(service, "posts");
    posts.set("p01", "createdAt", 500);

    assertThat(service.get(ALICE + "&to=1970-01-01T00:00:00.010Z").ids())
        .containsExactly("p00", "p02");
  }

  @Test
  void aPostThatALaggingReplicaLacksGetsAConsistentSecondLook() {
    List<String> ids = Given.posts(service, 3);
    service.network.inject(Faults.emptyReplica());

    assertThat(service.get(ALICE).ids()).isEqualTo(ids);
    assertThat(service.operations()).containsExactly("Query", "BatchGetItem", "BatchGetItem");
  }

  @Test
  void aConsistentReadNeedsNoSecondLook() {
    Given.posts(service, 2);
    Given.frozenIndexes(service, "posts");
    posts.delete("p00");

    assertThat(service.get(ALICE + "&consistent=true").ids()).containsExactly("p01");
    assertThat(service.operations()).containsExactly("Query", "BatchGetItem");
  }

  @Test
  void aLongRunOfStaleRowsGivesAShortPageWithANextAndNeverAFalse404() {
    List<String> ids = Given.posts(service, 200);
    Given.frozenIndexes(service, "posts");
    ids.subList(0, 199).forEach(posts::delete);

    Answer page = service.get(ALICE + "&limit=1");
    assertThat(page.ids()).isEmpty();
    assertThat(service.operations()).hasSizeLessThanOrEqualTo(24);
    assertThat(service.get(ALICE + "&limit=1&cursor=" + page.text("next")).ids())
        .containsExactly("p199");
    service.get("/posts/-/first?authorId=alice&order=asc").expectProblem(503, "unavailable");
  }

  @Test
  void aBatchLooksPastStaleRowsForEachSelector() {
    Given.posts(service, 6);
    Given.frozenIndexes(service, "posts");
    List.of("p05", "p04", "p03").forEach(id -> posts.set(id, "authorId", "bob"));

    String keys =
        "[{'authorId':'alice'},{'postId':'p05'},{'authorId':'alice','at':'1970-01-01T00:00:00.004Z'},{'kind':'article'}]";
    assertThat(service.send("POST", "/posts/-/batch", "{'keys':" + keys + "}").ids())
        .containsExactly("p02", "p05", null, "p05");
  }
}
