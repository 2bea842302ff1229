package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.faults.Faults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SizeTest {
  private static final int LAMBDA_LIMIT = 6_000_000;
  private static final String LARGE = "x".repeat(300 * 1024);

  private final Service service = Service.start();

  @Test
  void aHundredLargePostsComeInPagesThatFitWithFewReadTwice() {
    List<String> ids = Given.posts(service, 100, "body", LARGE);

    List<String> seen = new ArrayList<>();
    for (String next = ""; next != null; ) {
      Answer page = service.get("/posts?authorId=alice&order=asc&fields=*&limit=100" + next);

      assertThat(page.bytes()).isLessThan(LAMBDA_LIMIT);
      assertThat(keysFetched()).isLessThanOrEqualTo(page.ids().size() + 2);
      seen.addAll(page.ids());
      next = page.text("next") == null ? null : "&cursor=" + page.text("next");
    }

    assertThat(seen).isEqualTo(ids);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"", "\u0001", "\n", "\uD83D\uDE00"})
  void theLimitCountsTheBodyAsItIsEscapedIntoTheEnvelope(String character) {
    List<String> ids =
        Given.posts(
            service, 9, "body", character.repeat(character.length() == 1 ? 300_000 : 80_000));

    List<Answer> pages = service.pages("/posts?authorId=alice&order=asc&fields=body");

    assertThat(pages).allMatch(page -> page.bytes() < LAMBDA_LIMIT);
    assertThat(pages).flatMap(Answer::ids).isEqualTo(ids);
  }

  @Test
  void anIndexThatHoldsEverythingIsPagedTheSameWay() {
    Service wide = Service.start("listingIndex=all");
    List<String> ids = Given.posts(wide, 22, "body", LARGE);

    List<Answer> pages = wide.pages("/posts?authorId=alice&order=asc&fields=*&limit=100");

    assertThat(pages).hasSize(2).allMatch(page -> page.bytes() < LAMBDA_LIMIT);
    assertThat(pages).flatMap(Answer::ids).isEqualTo(ids);
  }

  @Test
  void aBatchThatWouldNotFitIsRefusedBeforeItIsAllRead() {
    Given.posts(service, 1, "body", LARGE);
    List<Object> keys = new ArrayList<>(Collections.nCopies(25, Map.of("postId", "p00")));
    IntStream.range(0, 400).forEach(i -> keys.add(Map.of("postId", "other-" + i)));

    Answer answer = service.send("POST", "/posts/-/batch", Map.of("keys", keys));

    assertThat(answer.expectProblem(413, "response-too-large").text("detail"))
        .contains("fewer keys or fewer fields");
    assertThat(service.operations()).hasSize(1);
    service
        .send("POST", "/posts/-/batch", Map.of("keys", keys, "fields", List.of("title")))
        .expect(200);
  }

  @Test
  void aBatchStopsReadingOnceItCannotFit() {
    List<?> keys =
        Given.posts(service, 40, "body", LARGE).stream().map(id -> Map.of("postId", id)).toList();
    service.network.inject(Faults.partialBatches(2));

    Answer answer = service.send("POST", "/posts/-/batch", Map.of("keys", keys));

    // Eighteen fit, and each costs 38 units.
    assertThat(answer.expectProblem(413, "response-too-large").readUnits()).isEqualTo(20 * 38);
  }

  @Test
  void emojiWeighTheirFourBytes() {
    List<String> ids = Given.posts(service, 17, "body", "😀".repeat(87 * 1024));
    List<?> five = ids.stream().limit(5).map(id -> Map.of("postId", id)).toList();

    assertThat(service.send("POST", "/posts/-/batch", Map.of("keys", five)).ids()).hasSize(5);
    Answer page = service.get("/posts?authorId=alice&fields=body");
    assertThat(page.ids()).hasSize(16);
    assertThat(page.bytes()).isBetween(5_500_000, LAMBDA_LIMIT);
  }

  @Test
  void inputPastAStatedLimitMakesNoCall() {
    Service sharded = service.redeployed("postShards=32");
    List<?> kinds = IntStream.range(0, 13).mapToObj(i -> Map.of("kind", "k" + i)).toList();
    List<?> ids = Collections.nCopies(501, Map.of("postId", "p"));

    sharded
        .send("POST", "/posts", Map.of("body", LARGE.repeat(11)))
        .expectProblem(413, "request-too-large");
    sharded
        .send(
            "POST", "/posts", Map.of("authorId", "a", "title", "t", "body", "x".repeat(350 * 1024)))
        .expectProblem(413, "item-too-large");
    assertThat(sharded.send("POST", "/posts", "[".repeat(100_000)).expect(400).text("detail"))
        .contains("nesting");
    assertThat(
            sharded
                .send("POST", "/posts/-/batch", Map.of("keys", kinds))
                .expect(400)
                .text("detail"))
        .contains("400 Queries");
    assertThat(
            sharded.send("POST", "/posts/-/batch", Map.of("keys", ids)).expect(400).text("detail"))
        .contains("500");
    assertThat(sharded.operations()).isEmpty();
  }

  @Test
  void aFewLightPostsDoNotMakeAPageFetchEveryHeavyOneAfterThem() {
    List<String> ids = Given.posts(service, 70);
    ids.subList(20, 70).forEach(id -> service.stored("posts").set(id, "body", LARGE));

    Answer page = service.get("/posts?authorId=alice&order=asc&fields=*&limit=100");

    assertThat(keysFetched()).isLessThanOrEqualTo(page.ids().size() + 2);
  }

  private long keysFetched() {
    return service.network.takeCalls().stream()
        .flatMap(call -> call.body().findValues("Keys").stream())
        .flatMap(keys -> keys.findValuesAsText("S").stream())
        .distinct()
        .count();
  }
}
