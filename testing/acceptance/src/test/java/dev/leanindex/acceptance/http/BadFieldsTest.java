package dev.leanindex.acceptance.http;

import dev.leanindex.acceptance.client.Answer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A create and a patch refuse the same values, name the field, and write nothing. */
class BadFieldsTest extends BlackBox {
  private Answer post;
  private Answer ticket;

  @Override
  void given() {
    post = api.givenPost("@p", "@alice", "");
    ticket = api.givenTicket("@t", "@acme", openedOn(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "authorId      | null",
        "authorId      | ''",
        "authorId      | 7",
        "title         | null",
        "title         | ' '",
        "title         | ['T']",
        "tag           | ''",
        "tag           | ' \\t'",
        "tag           | '\\ud800'",
        "kind          | 'a#1'",
        "body          | {'text':'T'}",
        "flagged       | 'true'",
        "flagged       | 1",
        "createdAt     | '2026-06-23'",
        "createdAt     | '2026-06-23T09:14:00'",
        "createdAt     | 1.5",
        "createdAt     | 99999999999999999999",
        "updatedAt     | '2026-06-23T09:14:00Z'",
        "kindBucket    | 'article'",
        "flaggedBucket | null",
        "Title         | 'T'",
      })
  void ofAPost(String field, String value) {
    refuses("posts", "'postId':'@new','authorId':'@alice','title':'T'", "@p", field, value);
    api.stored("/posts/@p").is(post.body());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "customerId     | null",
        "subject        | null",
        "status         | 'done'",
        "status         | true",
        "priority       | 'asap'",
        "assigneeId     | ''",
        "openedAt       | 'noon'",
        "openedAt       | 9223372036854775807",
        "resolvedAt     | '2026-06-23T09:14:00Z'",
        "openBucket     | 'OPEN'",
        "openAssigneeId | 'sam'",
      })
  void ofATicket(String field, String value) {
    refuses("tickets", "'ticketId':'@new','customerId':'@acme','subject':'S'", "@t", field, value);
    api.stored("/tickets/@t").is(ticket.body());
  }

  private void refuses(String table, String good, String existing, String field, String value) {
    String bad = "'" + field + "':" + value;
    String others = good.replaceAll(",'" + field + "':'[^']*'", "");
    api.post("/" + table, "{" + others + "," + bad + "}").isInvalid(field);
    api.stored("/" + table + "/@new").isNotFound();
    api.patch("/" + table + "/" + existing, "{" + bad + "}").isInvalid(field);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "/posts   | {'title':'T'}                                     | authorId",
        "/posts   | {'authorId':'@a'}                                 | title",
        "/tickets | {'subject':'S'}                                   | customerId",
        "/tickets | {'customerId':'@c'}                               | subject",
        "/tickets | {'customerId':'@c','subject':'S','status':'done'} | pending resolved closed",
      })
  void aCreateSaysWhatItNeeds(String url, String json, String named) {
    api.post(url, json).isInvalid(words(named));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-", "-@a", ".@a", "@a b", "@a/b", "@é", "@a\\n"})
  void anIdOutsideThePatternIsRefused(String id) {
    api.post("/posts", "{'postId':'" + id + "','authorId':'@a','title':'T'}").isInvalid("postId");
  }

  static Stream<Arguments> limits() {
    return Stream.of(
        Arguments.of("title", "é", 500),
        Arguments.of("title", "🎉", 500),
        Arguments.of("excerpt", "x", 2000),
        Arguments.of("tag", "x", 256),
        Arguments.of("tag", "é", 128));
  }

  @ParameterizedTest
  @MethodSource("limits")
  void textCountsCharactersAndKeyTextBytes(String field, String character, int most) {
    String path = "/posts/" + api.post("/posts", "{'authorId':'@a','title':'T'}").id();
    String longest = "{'" + field + "':'" + character.repeat(most) + "'}";
    api.patch(path, longest).has(longest);
    api.patch(path, "{'" + field + "':'" + character.repeat(most + 1) + "'}").isInvalid(field);
  }

  @ParameterizedTest
  @CsvSource({"64, 201", "65, 400"})
  void anIdHasAtMostSixtyFourCharacters(int length, int status) {
    String id = "@" + "x".repeat(length - api.expand("@").length());
    api.post("/posts", "{'postId':'" + id + "','authorId':'@a','title':'T'}").hasStatus(status);
  }
}
