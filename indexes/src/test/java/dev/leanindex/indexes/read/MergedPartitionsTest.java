package dev.leanindex.indexes.read;

import static dev.leanindex.indexes.Refusal.Reason.INVALID;
import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static dev.leanindex.indexes.fixtures.LiveTable.time;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Posts;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MergedPartitionsTest {
  private final LiveTable posts = Posts.table().withShards(2, 2);

  @Test
  void twentyPartitionsAreQueriedSideBySideAndHydratedInOneCall() {
    IntStream.range(0, 40).forEach(i -> post(i, "a" + i % 20));
    CyclicBarrier allAtOnce = new CyclicBarrier(20);
    posts.network.inject(Faults.before(() -> await(allAtOnce)).on("Query", 20));
    posts.operations();

    Page page =
        posts.page(
            by(IntStream.range(0, 20).mapToObj(i -> "a" + i).toArray(String[]::new))
                .descending(false),
            3,
            null);

    assertThat(ids(page)).containsExactly("p0", "p1", "p2");
    assertThat(posts.operations()).hasSize(21).containsOnlyOnce("BatchGetItem");
    assertThat(page.next()).hasSizeLessThan(60);
  }

  @Test
  void aCursorHoldsForTheSameValuesInAnyOrderAndForNoOthers() {
    IntStream.range(0, 4).forEach(i -> post(i, "a" + i % 2));
    String cursor = posts.page(by("a0", "a1"), 1, null).next();

    assertThat(ids(posts.page(by("a1", "a0", "a1"), 20, cursor))).containsExactly("p2", "p1", "p0");
    assertRefused(INVALID, () -> posts.page(by("a0"), 20, cursor)).contains("cursor");
    assertRefused(INVALID, () -> posts.page(by("a0", "a2"), 20, cursor));
  }

  @Test
  void aRowIsRecheckedAgainstItsOwnPartition() {
    post(0, "a0");
    posts.freezeIndexes();
    posts.stored.set("p0", "authorId", "a1");

    assertThat(posts.page(by("a0", "a1")).items()).isEmpty();
  }

  /** The order of this text in UTF-8, which is DynamoDB's, is not Java's order in UTF-16. */
  @Test
  void boundsMergedPartitionsAndCursorsKeepDynamoDbsOrder() {
    LiveTable words =
        LiveTable.of(Table.keyedBy("words", Field.keyText("book"), Field.keyText("word")).build());
    List<String> all = List.of("z", "Ａ", "Ｂ", "😀", "😁");
    for (int i = 0; i < all.size(); i++) {
      words.create("book", "b" + i % 2, "word", all.get(i));
    }
    Selection both = words.where("book", List.of("b0", "b1")).from("Ａ").to("😀").descending(false);

    assertThat(words.pages(both, 1, words.listing))
        .flatMap(Page::items)
        .map(item -> item.values().get("word"))
        .containsExactly("Ａ", "Ｂ", "😀");
  }

  private Selection by(String... authors) {
    return posts.where("authorId", List.of(authors));
  }

  private void post(int number, String author) {
    posts.create(
        "postId", "p" + number, "authorId", author, "title", "T", "createdAt", time(number));
  }

  private static void await(CyclicBarrier barrier) {
    try {
      barrier.await(10, TimeUnit.SECONDS);
    } catch (InterruptedException | BrokenBarrierException | TimeoutException e) {
      throw new AssertionError("The Queries did not all run at once.", e);
    }
  }
}
