package dev.leanindex.indexes.read;

import static dev.leanindex.indexes.fixtures.LiveTable.KEYS;
import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static dev.leanindex.indexes.fixtures.LiveTable.time;
import static dev.leanindex.indexes.fixtures.Tickets.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Posts;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.indexes.write.Reconciler;
import dev.leanindex.testkit.faults.Faults;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class ShardingTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 32})
  void tiesAppearOnceInEitherOrderAndWithinAnyBounds(int shards) {
    LiveTable posts = Posts.table().withShards(shards, shards);
    List<String> ids = Posts.given(posts, 50, "createdAt", time(1000));
    Posts.given(posts, 1, "postId", "early", "createdAt", time(999));
    Posts.given(posts, 1, "postId", "late", "createdAt", time(1001));
    Selection list = posts.where("kind", "article");

    assertThat(posts.walk(list.from(time(1000)).to(time(1000)), 7, KEYS))
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(posts.walk(list.from(time(1000)).to(time(2000)), 7, KEYS))
        .hasSize(51)
        .doesNotHaveDuplicates()
        .startsWith("late");
    assertThat(posts.walk(list.descending(false).to(time(1000)), 7, KEYS))
        .hasSize(51)
        .doesNotHaveDuplicates()
        .startsWith("early");
    assertThat(posts.walk(list.descending(false), 7, KEYS))
        .hasSize(52)
        .doesNotHaveDuplicates()
        .endsWith("late");
  }

  @Test
  void onlyTheRowsOfThePageAreHydratedAndTheCursorIsShort() {
    LiveTable tickets = Tickets.table().withShards(32, 32);
    List<String> ids = Tickets.given(tickets, 100);

    Page page = tickets.page(QUEUE, 10, null, tickets.whole());

    assertThat(ids(page)).isEqualTo(ids.subList(0, 10));
    assertThat(tickets.spent().readUnits()).isLessThanOrEqualTo(32 * 0.5 + 10 * 0.5);
    assertThat(page.next()).matches("[A-Za-z0-9._-]{1,100}");
    assertThat(buckets(tickets))
        .hasSizeGreaterThan(24)
        .contains("OPEN#31")
        .doesNotContain("OPEN#0");
  }

  @Test
  void shardsAreQueriedSideBySide() {
    LiveTable tickets = Tickets.table().withShards(8, 8);
    CountDownLatch arrived = new CountDownLatch(8);
    Runnable meet =
        () -> {
          arrived.countDown();
          try {
            assertThat(arrived.await(20, TimeUnit.SECONDS)).isTrue();
          } catch (InterruptedException e) {
            throw new AssertionError(e);
          }
        };
    tickets.network.inject(Faults.before(meet));

    assertThat(tickets.walk(QUEUE)).isEmpty();
  }

  /**
   * In a deploy the functions switch one by one, so each step is checked against the one before.
   */
  @Test
  void raisingAndLoweringHideNoItemAtAnyStep() {
    LiveTable one = Tickets.table();
    List<String> open = new ArrayList<>(Tickets.given(one, 30));

    LiveTable readsEight = deploy(one, open, 8, 1);
    assertThat(buckets(one)).containsExactly("OPEN");
    LiveTable eight = deploy(readsEight, open, 8, 8);
    assertThat(buckets(one)).hasSizeGreaterThan(4);

    LiveTable writesTwo = deploy(eight, open, 8, 2);
    assertThat(writesTwo.withShards(2, 2).walk(QUEUE))
        .as("without the repair")
        .hasSizeLessThan(open.size());
    repair(writesTwo, () -> assertThat(ids(writesTwo.page(QUEUE, 100, null))).isEqualTo(open));
    deploy(writesTwo, open, 2, 2);
    assertThat(buckets(one)).containsExactlyInAnyOrder("OPEN", "OPEN#1");
  }

  @Test
  void aCursorOutlivesAChangeOfShardsAndRepeatsOnlyTies() {
    LiveTable tickets = Tickets.table().withShards(4, 4);
    Tickets.given(tickets, 6);
    String next = tickets.page(QUEUE, 3, null).next();

    Page resumed = tickets.withShards(8, 8).page(QUEUE, 20, next);

    assertThat(ids(resumed)).containsExactly("t02", "t03", "t04", "t05");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 12, 26})
  void aWalkThatIsPausedAmongTiesLosesNoneToARepair(int limit) {
    LiveTable tickets = Tickets.table().withShards(4, 4);
    List<String> ids = Tickets.given(tickets, 30, "openedAt", time(1000));
    LiveTable lowering = tickets.withShards(4, 1);
    Page first = lowering.page(QUEUE, limit, null);

    repair(lowering, () -> {});

    Page rest = lowering.page(QUEUE, 100, first.next());
    assertThat(Stream.concat(ids(first).stream(), ids(rest).stream())).hasSameElementsAs(ids);
    assertThat(buckets(tickets)).containsExactly("OPEN");
  }

  private static void repair(LiveTable tickets, Runnable afterEachMove) {
    int written = tickets.deployed.shards().written();
    LiveTable repair = tickets.withShards(written, written);
    for (Map<String, AttributeValue> item : tickets.stored.scan(null)) {
      if (repair.reconcile(item).outcome() == Reconciler.Outcome.REPAIRED) {
        afterEachMove.run();
      }
    }
  }

  private static LiveTable deploy(LiveTable before, List<String> open, int read, int written) {
    LiveTable after = before.withShards(read, written);
    for (int i = 0; i < 16; i++) {
      open.addAll(
          Tickets.given(
              i % 2 == 0 ? before : after,
              1,
              "ticketId",
              "t" + open.size(),
              "openedAt",
              time(open.size())));
    }
    for (LiveTable running : List.of(before, after)) {
      running.settle();
      assertThat(running.walk(QUEUE, 25, running.listing)).isEqualTo(open);
    }
    return after;
  }

  private static Set<String> buckets(LiveTable tickets) {
    return tickets.stored.scan(null).stream()
        .map(item -> item.get("openBucket").s())
        .collect(Collectors.toSet());
  }
}
