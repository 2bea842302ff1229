package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever a caller sends, the answer is a result or a refusal that blames the input. */
class AnyInputPropertyTest {
  private static final Service SERVICE = Service.start("postShards=2");
  private static final List<String> PARAMETERS =
      List.of(
          "limit",
          "order",
          "from",
          "to",
          "at",
          "fields",
          "cursor",
          "hydrate",
          "consistent",
          "explain",
          "tag",
          "flagged");
  private static final List<String> MEMBERS =
      List.of(
          "postId",
          "authorId",
          "title",
          "tag",
          "kind",
          "flagged",
          "createdAt",
          "updatedAt",
          "at",
          "keys",
          "fields",
          "order",
          "hydrate");
  private static final String CURSOR;

  static {
    Given.posts(SERVICE, 5, "flagged", true);
    CURSOR = SERVICE.get("/posts?kind=article&limit=1").text("next");
  }

  @Property(seed = "1", tries = 1500)
  void anyQuery(@ForAll("queries") Map<String, List<String>> query, @ForAll boolean first) {
    Answer answer = SERVICE.request("GET", first ? "/posts/-/first" : "/posts", query, null);

    assertThat(answer.status()).as("%s", SERVICE.logged()).isIn(200, 400, first ? 404 : 200);
  }

  @Property(seed = "2", tries = 500)
  void anyEditOfACursorIsA400(@ForAll int position, @ForAll("texts") String insertion) {
    int at = Math.floorMod(position, CURSOR.length());
    String edited = CURSOR.substring(0, at) + insertion + CURSOR.substring(at + 1);

    Answer answer =
        SERVICE.request(
            "GET", "/posts", Map.of("kind", List.of("article"), "cursor", List.of(edited)), null);

    answer.expect(edited.equals(CURSOR) ? 200 : 400);
  }

  @Property(seed = "3", tries = 1500)
  void anyBody(@ForAll("bodies") String body, @ForAll("writes") String route) {
    Answer answer = SERVICE.request(route.split(" ")[0], route.split(" ")[1], Map.of(), body);

    assertThat(answer.status()).as("%s", SERVICE.logged()).isIn(200, 201, 400, 409);
  }

  @Property(seed = "4", tries = 200)
  void anyId(@ForAll("texts") String id) {
    Answer answer =
        SERVICE.send("POST", "/posts/-/batch", Map.of("keys", List.of(Map.of("postId", id))));

    assertThat(answer.status()).as("%s", SERVICE.logged()).isIn(200, 400);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(
        Arbitraries.of(
            "",
            " ",
            "true",
            "FALSE",
            "asc",
            "0",
            "-1",
            "7",
            "1e3",
            "*",
            "*keys",
            "title,",
            "a#1",
            "\0",
            "\uD800",
            "١٢",
            "9".repeat(400),
            "x".repeat(3000),
            "-62167219200001",
            "253402300799999",
            "0000-01-01T00:00:00+01:00",
            "+999999999-12-31T23:59:59Z",
            "2026-02-30T00:00:00Z",
            "1970-01-01T00:00:00.002Z",
            CURSOR),
        Arbitraries.strings().ofMaxLength(12),
        Arbitraries.longs().map(String::valueOf));
  }

  @Provide
  Arbitrary<Map<String, List<String>>> queries() {
    Arbitrary<Map<String, List<String>>> others =
        Arbitraries.maps(Arbitraries.of(PARAMETERS), texts().map(List::of)).ofMaxSize(2);
    return Combinators.combine(
            others,
            Arbitraries.of("kind", "authorId"),
            Arbitraries.oneOf(texts(), Arbitraries.of("article", "alice")))
        .as(
            (some, selector, value) -> {
              Map<String, List<String>> query = new HashMap<>(some);
              query.put(selector, List.of(value));
              return query;
            });
  }

  @Provide
  Arbitrary<String> writes() {
    return Arbitraries.of(
        "POST /posts", "PATCH /posts/p00", "POST /posts/-/batch", "POST /tickets/-/claim");
  }

  @Provide
  Arbitrary<String> bodies() {
    Arbitrary<String> scalar =
        Arbitraries.oneOf(
            texts().map(Json::text),
            Arbitraries.of(
                "null",
                "true",
                "0",
                "-0.0",
                "1.5",
                "1e400",
                "1e-400",
                "1e2147483647",
                "1e99999999999",
                "\"\\ud800\"",
                "[]",
                "{}"));
    Arbitrary<String> members =
        Combinators.combine(Arbitraries.of(MEMBERS), scalar)
            .as((name, value) -> Json.text(name) + ":" + value)
            .list()
            .ofMinSize(1)
            .ofMaxSize(2)
            .map(list -> String.join(",", list));
    return Arbitraries.oneOf(
        texts(),
        members.map("{%s}"::formatted),
        members.map("{\"authorId\":\"a\",\"title\":\"t\",%s}"::formatted),
        members.map("{\"keys\":[{%s}]}"::formatted),
        members.map("{\"keys\":[{\"tag\":\"t\"}],%s}"::formatted));
  }
}
