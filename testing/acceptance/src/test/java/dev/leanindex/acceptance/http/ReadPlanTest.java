package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lists by tag, whose index is keys-only and unsharded under every setting. */
class ReadPlanTest extends ReadOnlyBlackBox {
  @Override
  void given() {
    api.givenPost("@a", "@alice", createdOn(1) + ",'tag':'@java'");
    api.givenPost("@b", "@alice", createdOn(2) + ",'tag':'@java'");
  }

  @ParameterizedTest
  @CsvSource({
    "fields=title,                    two-hop, 2",
    "fields=*,                        two-hop, 2",
    "fields=*keys,                    index,   1",
    "fields=createdAt%2Ctag,          index,   1",
    "hydrate=false,                   index,   1",
    "hydrate=true,                    two-hop, 2",
    "fields=*keys&consistent=true,    two-hop, 2",
    "fields=*keys&consistent=false,   index,   1",
  })
  void takesTheSecondHopOnlyWhenItMust(String query, String plan, int calls) {
    Answer page = api.get("/posts?tag=@java&" + query).wasRead(plan, calls);
    assertThat(page.ids()).containsExactly("@b", "@a");
  }

  @Test
  void anEmptyListTakesOneCall() {
    assertThat(api.get("/posts?tag=@none").header("X-Read-Calls")).isEqualTo("1");
  }

  @Test
  void withoutHydrationOnlyTheKeysCome() {
    api.get("/posts?tag=@java&fields=*&hydrate=false&from=" + day(2))
        .is("{data:[{postId:'@b', tag:'@java', createdAt:'" + day(2) + "'}]}");
  }

  @ParameterizedTest
  @CsvSource({
    "/posts?tag=@java&fields=*keys,       0.5",
    "/posts?tag=@java,                    1.5",
    "/posts?tag=@java&consistent=true,    2.5",
    "/posts/@a,                           0.5",
    "/posts/@a?consistent=true,           1",
    "/posts/@missing,                     0.5",
    "/posts/-/first?tag=@java,            1",
  })
  void sumsTheUnitsOfAllCalls(String url, double units) {
    assumeExclusive();
    assertThat(api.get(url).units()).isEqualTo(units);
  }

  @Test
  void explainsTheRequestsAsSent() {
    Answer page =
        api.get("/posts?tag=@java&fields=title&explain=true&consistent=true")
            .has(
                """
                {data:[{postId:'@b'}, {postId:'@a'}],
                 explain:{plan:'two-hop', index:'posts-by-tag', requests:[
                   {operation:'Query', request:{IndexName:'posts-by-tag', ScanIndexForward:false}},
                   {operation:'BatchGetItem'}]}}
                """);
    var explain = page.json().get("explain");
    assertThat(explain.get("reason").asText()).isNotBlank();
    assertThat(explain.at("/requests/0/request").toString())
        .contains("{\"S\":\"@java\"}")
        .doesNotContain("title", "FilterExpression");
    assertThat(explain.at("/requests/1/request").toString())
        .contains("title", "\"ConsistentRead\":true", "{\"S\":\"@a\"}", "{\"S\":\"@b\"}")
        .doesNotContain("body");
  }

  @Test
  void keysAloneTakeOneQueryAndNoBatch() {
    api.get("/posts?tag=@java&fields=*keys&explain=true")
        .has("{explain:{plan:'index', requests:[{operation:'Query'}]}}");
  }

  @Test
  void explainsOnlyWhenAsked() {
    api.get("/posts?tag=@java&explain=false").lacks("explain");
  }
}
