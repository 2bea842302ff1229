package dev.leanindex.indexes.read;

import static dev.leanindex.indexes.Refusal.Reason.UNAVAILABLE;
import static dev.leanindex.indexes.fixtures.LiveTable.KEYS;
import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static dev.leanindex.indexes.fixtures.LiveTable.time;
import static dev.leanindex.indexes.fixtures.Posts.OF_ALICE;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static dev.leanindex.indexes.fixtures.Tickets.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Posts;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The index lags behind the table, or the table changes between the hops. */
class StaleRowsTest {
  private final LiveTable posts = Posts.table();
  private final OtherWriter stored = posts.stored;

  @Test
  void aPostThatGoesBetweenTheHopsIsReplacedAndTheNextPageSkipsNothing() {
    Posts.given(posts, 8);
    Runnable race =
        () -> {
          stored.delete("p00");
          stored.set("p02", "authorId", "bob");
        };
    posts.network.inject(Faults.before(race).on("BatchGetItem", 1));

    Page first = posts.page(OF_ALICE, 4, null);

    assertThat(ids(first)).containsExactly("p01", "p03", "p04", "p05");
    assertThat(posts.spent().staleRows()).isEqualTo(2);
    Page last = posts.page(OF_ALICE, 4, first.next());
    assertThat(ids(last)).containsExactly("p06", "p07");
    assertThat(last.next()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "posts,   authorId, alice,  authorId,   bob",
    "posts,   tag, java,        tag,        go",
    "posts,   tag, java,        tag,",
    "posts,   kind, article,    kind,       note",
    "posts,   flagged, true,    flagged,",
    "tickets, open, true,       status,     CLOSED",
    "tickets, unassigned, true, status,     resolved",
    "tickets, unassigned, true, assigneeId, dana",
    "tickets, assigneeId, carl, assigneeId, dana",
    "tickets, assigneeId, carl, status,     resolved",
    "tickets, customerId, acme, customerId, other"
  })
  void everyIndexIsRecheckedFromTheSources(
      String table, String selector, String selected, String source, String value) {
    LiveTable live = table.equals("posts") ? posts : Tickets.table();
    List<String> ids =
        table.equals("posts")
            ? Posts.given(live, 2, "tag", "java", "flagged", true)
            : Tickets.given(live, 2, "assigneeId", selected.equals("carl") ? "carl" : null);
    live.freezeIndexes();
    live.stored.set(ids.get(0), source, value);
    Selection list =
        live.where(selector, selected.equals("true") ? true : selected).descending(false);

    assertThat(live.walk(list, 20, live.view("updatedAt"))).containsExactly(ids.get(1));
    assertThat(live.walk(list, 20, KEYS.in(View.Mode.CONSISTENT))).containsExactly(ids.get(1));
    assertThat(live.find(new Lookup.First(list))).containsExactly(ids.get(1));
  }

  @Test
  void anIndexOnlyReadDropsWhatItsOwnRowShowsToBeStale() {
    LiveTable tickets = Tickets.table();
    Tickets.given(tickets, 3, "assigneeId", "carl");
    tickets.stored.set("t00", "status", "Resolved");
    tickets.stored.set("t01", "assigneeId", "dana");

    assertThat(ids(tickets.page(QUEUE, KEYS))).containsExactly("t01", "t02");
    assertThat(ids(tickets.page(tickets.where("assigneeId", "carl")))).containsExactly("t02");
    assertThat(tickets.operations()).containsOnly("Query");
  }

  @Test
  void aPostWhoseTimeChangedIsNotListedAtItsOldPlace() {
    Posts.given(posts, 3);
    posts.freezeIndexes();
    stored.set("p01", "createdAt", 500);

    assertThat(ids(posts.page(OF_ALICE.to(time(10))))).containsExactly("p00", "p02");
  }

  @Test
  void aPostThatALaggingReplicaLacksGetsAConsistentSecondLook() {
    List<String> ids = Posts.given(posts, 3);
    posts.network.inject(Faults.emptyReplica());

    assertThat(ids(posts.page(OF_ALICE))).isEqualTo(ids);
    assertThat(posts.operations()).containsExactly("Query", "BatchGetItem", "BatchGetItem");
  }

  @Test
  void aConsistentReadNeedsNoSecondLook() {
    Posts.given(posts, 2);
    posts.freezeIndexes();
    stored.delete("p00");

    assertThat(ids(posts.page(OF_ALICE, posts.listing.in(View.Mode.CONSISTENT))))
        .containsExactly("p01");
    assertThat(posts.operations()).containsExactly("Query", "BatchGetItem");
  }

  @Test
  void aLongRunOfStaleRowsGivesAShortPageWithANextAndNeverAFalseMiss() {
    List<String> ids = Posts.given(posts, 200);
    posts.freezeIndexes();
    ids.subList(0, 199).forEach(stored::delete);

    Page page = posts.page(OF_ALICE, 1, null);
    assertThat(ids(page)).isEmpty();
    assertThat(posts.operations()).hasSizeLessThanOrEqualTo(24);
    assertThat(ids(posts.page(OF_ALICE, 1, page.next()))).containsExactly("p199");
    assertRefused(UNAVAILABLE, () -> posts.find(new Lookup.First(OF_ALICE)));
  }

  @Test
  void aBatchLooksPastStaleRowsForEachSelector() {
    Posts.given(posts, 6);
    posts.freezeIndexes();
    List.of("p05", "p04", "p03").forEach(id -> stored.set(id, "authorId", "bob"));
    Selection newest = posts.where("authorId", "alice");

    assertThat(
            posts.find(
                new Lookup.First(newest),
                new Lookup.ByKey(posts.key("p05")),
                new Lookup.First(newest.at(time(4))),
                new Lookup.First(posts.where("kind", "article"))))
        .containsExactly("p02", "p05", null, "p05");
  }
}
