package dev.leanindex.indexes.read;

import static dev.leanindex.indexes.Refusal.Reason.INDEX_NOT_READY;
import static dev.leanindex.indexes.Refusal.Reason.INDEX_SKIPPED;
import static dev.leanindex.indexes.Refusal.Reason.UNAVAILABLE;
import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static dev.leanindex.indexes.fixtures.Posts.OF_ALICE;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static dev.leanindex.indexes.fixtures.Tickets.QUEUE;
import static dev.leanindex.indexes.fixtures.Tickets.UNASSIGNED;
import static dev.leanindex.indexes.fixtures.Tickets.claim;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Posts;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.testkit.faults.Faults;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Partial batches, and indexes that are not ready or left out. */
class RetriesTest {
  private final LiveTable posts = Posts.table(Posts.INCLUDE);

  @Test
  void partialBatchesGiveTheWholePageWithEveryCallsUnitsAndProjection() {
    List<String> ids = Posts.given(posts, 20, "body", "text");
    posts.network.inject(Faults.partialBatches(3));

    Page page = posts.page(OF_ALICE, posts.view("body"));

    assertThat(ids(page)).isEqualTo(ids);
    assertThat(posts.spent().readUnits()).isEqualTo(0.5 + 20 * 0.5);
    assertThat(posts.network.takeCalls())
        .filteredOn(call -> call.operation().equals("BatchGetItem"))
        .hasSize(7)
        .allMatch(call -> call.body().findValue("ProjectionExpression") != null);
  }

  @Test
  void keysThatStayUnprocessedAreRefusedAndNeverAShortPage() {
    Posts.given(posts, 3);
    posts.network.inject(Faults.partialBatches(0));
    posts.withTimeout(Duration.ofMillis(300));

    assertRefused(UNAVAILABLE, () -> posts.page(OF_ALICE, posts.view("body")));
  }

  @Test
  void aBackfillingIndexFallsBackToAnother() {
    List<String> ids = Posts.given(posts, 2);
    posts.network.inject(Faults.backfilling(Posts.INCLUDE));

    Page page = posts.page(OF_ALICE);
    Hits first =
        posts
            .reader()
            .find(List.of(new Lookup.First(OF_ALICE)), posts.view("title"), posts.budget());

    assertThat(ids(page)).isEqualTo(ids);
    assertThat(page.plan().hops()).isEqualTo(Hops.TWO_HOP);
    assertThat(page.plan().reason()).startsWith("posts-by-author-include is not ready");
    assertThat(first.items().get(0).orElseThrow().values()).containsEntry("title", "A title");
  }

  @Test
  void anIndexThatIsNotThereYetFallsBackToAnother() {
    List<String> ids = Posts.given(posts, 2);

    assertThat(posts.leavingOut(Posts.INCLUDE).walk(OF_ALICE)).isEqualTo(ids);
  }

  @Test
  void withNoOtherIndexTheRefusalNamesIt() {
    LiveTable tickets = Tickets.table();
    tickets.network.inject(Faults.backfilling("open-tickets-index"));

    assertRefused(INDEX_NOT_READY, () -> tickets.page(QUEUE)).contains("open-tickets-index");
  }

  @Test
  void aSkippedIndexIsRefusedUnlessAnotherCanAnswerAndItsKeysAreKept() {
    LiveTable skipping = posts.leavingOut("posts-by-author", Posts.ALL);
    LiveTable tickets = Tickets.table().leavingOut("unassigned-tickets-index");
    List<String> ids = Posts.given(skipping, 2);
    Tickets.given(tickets, 1);

    assertThat(ids(skipping.page(OF_ALICE, posts.view("body")))).isEqualTo(ids);
    assertRefused(INDEX_SKIPPED, () -> tickets.page(UNASSIGNED));
    assertRefused(INDEX_SKIPPED, () -> claim(tickets));
    assertThat(tickets.stored.get("t00")).containsKey("unassignedBucket");
  }
}
