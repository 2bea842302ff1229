package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.INVALID;
import static dev.leanindex.indexes.fixtures.LiveTable.ids;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Notes;
import dev.leanindex.indexes.read.Lookup;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.testkit.faults.Call;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

class SideRowsTest {
  private final Notes notes = new Notes();
  private final LiveTable live = notes.live;

  @Test
  void aChangeTakesOneReadAndWritesOnlyTheRowsThatChange() {
    notes.put("n1", 1, "a", "b");
    notes.settle();
    notes.put("n1", 1, "b", "c");

    live.settle();

    List<Call> calls = live.network.takeCalls();
    assertThat(calls)
        .extracting(Call::operation)
        .containsExactly("BatchGetItem", "DescribeTable", "PutItem", "BatchWriteItem", "PutItem");
    assertThat(calls.get(3).body().findValues("list"))
        .extracting(list -> list.get("S").asText())
        .containsExactly("notes/byTag#c", "notes/byTag#a");
    assertThat(notes.rows()).containsExactly("b:n1", "c:n1");
    assertThat(notes.side.scan(null).toString()).doesNotContain("Secret");
  }

  @Test
  void rowsOfAnAttemptThatDiedAreRemovedThoughTheItemHasChangedSince() {
    notes.put("n1", 1, "first");

    live.network.inject(
        Faults.deny()
            .when(
                call ->
                    call.body().path("Item").has("rows")
                        && !call.body().get("Item").has("unfinished")));
    assertThatThrownBy(live::settle).isInstanceOf(DynamoDbException.class);
    assertThat(notes.rows()).containsExactly("first:n1");
    live.network.heal();
    notes.put("n1", 1, "second");

    live.settle();

    assertThat(notes.rows()).containsExactly("second:n1");
  }

  @Test
  void aPageDropsAnItemThatHasLostItsMemberOrExpired() {
    notes.put("lost", 1, "a", "b");
    notes.put("expired", 2, "a");
    notes.put("kept", 3, "a");
    notes.settle();
    notes.put("lost", 1, "b");
    notes.table.set("expired", "expiresAt", System.currentTimeMillis() / 1000 - 86_400);

    assertThat(ids(live.page(live.where("tags", "a"), 1, null))).containsExactly("kept");
    assertThat(ids(live.page(live.where("tags", List.of("a", "b")))))
        .containsExactly("lost", "kept");
    assertThat(live.find(new Lookup.First(live.where("tags", "a")))).containsExactly("kept");
  }

  @Test
  void numbersOfAnySignAndSizeAreInOrderAndCanBeBounded() {
    List<Integer> scores = List.of(-100, -12, -10, -1, 0, 9, 10, 12, 100);
    scores.forEach(score -> notes.put("n" + score, score, "C# & F#"));
    notes.settle();
    Selection list = live.where("tags", "C# & F#");

    assertThat(live.walk(list, 2, live.listing))
        .isEqualTo(scores.stream().map(score -> "n" + score).toList());
    assertThat(live.walk(list.after(-12).to(10).descending(true), 2, live.listing))
        .containsExactly("n10", "n9", "n0", "n-1", "n-10");
    assertThat(live.walk(list.from(-12).before(-1), 2, live.listing))
        .containsExactly("n-12", "n-10");
  }

  @Test
  void aHundredMembersAreListedAndOneMoreIsRefused() {
    live.create("noteId", "n1", "score", 1, "tags", tags(100));
    notes.settle();

    assertThat(notes.rows()).hasSize(100);
    assertRefused(INVALID, () -> live.patch("n1", "tags", tags(101)))
        .isEqualTo("tags must be a set of at most 100 members.");
    assertRefused(INVALID, () -> live.create("tags", List.of("a", " ")))
        .contains("tags", "not blank");
  }

  @Test
  void anItemMovesEvenIfItsOldAndNewRowsDoNotFitInOneManifest() {
    Notes three = new Notes("first", "second", "third");
    List<String> tags = tags(100).stream().map(tag -> tag + "x".repeat(800)).toList();
    three.live.create("noteId", "n1", "score", 1, "tags", tags);
    three.settle();

    three.live.patch("n1", "score", 2);
    three.settle();

    assertThat(three.live.walk(three.live.where("tags", tags.get(0)))).containsExactly("n1");
    assertThat(three.side.scan(null)).hasSize(301);
  }

  private static List<String> tags(int count) {
    return IntStream.range(0, count).mapToObj(i -> "t" + i).toList();
  }
}
