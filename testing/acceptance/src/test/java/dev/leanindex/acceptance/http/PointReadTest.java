package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PointReadTest extends ReadOnlyBlackBox {
  private Answer post;
  private Answer ticket;

  @Override
  void given() {
    post = api.givenPost("@p", "@alice", "'body':'Long','tag':'@java','flagged':true");
    ticket = api.givenTicket("@t", "@acme", openedOn(1) + ",'description':'Long'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "?fields=*", "?consistent=true", "?hydrate=false", "?hydrate=true"})
  void readsTheWholeItemFromTheTable(String query) {
    assertThat(api.get("/posts/@p" + query).is(post.body()).wasRead("table", 1).etag())
        .isEqualTo(post.etag());
    assertThat(api.get("/tickets/@t" + query).is(ticket.body()).wasRead("table", 1).etag())
        .isEqualTo(ticket.etag());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "/posts/@p?fields=title,tag          | {postId:'@p', title:'Title', tag:'@java'}",
        "/posts/@p?fields=excerpt            | {postId:'@p'}",
        "/posts/@p?fields=*keys              | {postId:'@p'}",
        "/tickets/@t?fields=status           | {ticketId:'@t', status:'open'}",
      })
  void aReadOfSomeFieldsHasNoEtag(String url, String item) {
    assertThat(api.get(url).is(item).headers().firstValue("ETag")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"%s", "W/%s", "\"other\", %s", "*"})
  void anUnchangedItemIsNotSentAgain(String form) {
    Answer answer = api.get("/posts/@p", "If-None-Match", form.formatted(post.etag()));
    assertThat(answer.hasStatus(304).wasRead("table", 1).body()).isEmpty();
    assertThat(answer.etag()).isEqualTo(post.etag());
    api.get("/tickets/@t", "If-None-Match", form.formatted(ticket.etag())).hasStatus(304);
  }

  @Test
  void anotherEtagGetsTheItem() {
    api.get("/posts/@p", "If-None-Match", ticket.etag()).hasStatus(200).is(post.body());
  }

  @ParameterizedTest
  @ValueSource(strings = {"/posts/@t", "/posts/@P", "/tickets/@p", "/posts/@no%20id%21"})
  void aMissIsNotFoundAndTellsItsCost(String url) {
    api.get(url, "If-None-Match", "*").isNotFound().wasRead("table", 1);
  }

  @Test
  void eachAnswerHasItsOwnRequestId() {
    assertThat(api.get("/posts/@p").header("X-Request-Id"))
        .isNotEqualTo(api.get("/posts/@p").header("X-Request-Id"));
  }
}
