package dev.leanindex.acceptance.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.leanindex.acceptance.client.Answer;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreateTest extends BlackBox {
  @Test
  void aPostGetsAnIdAndItsDefaults() {
    Answer post =
        api.post("/posts", "{'authorId':'@alice','title':'Hello'}")
            .hasStatus(201)
            .is(
                """
                {postId:'${json-unit.regex}^[A-Za-z0-9][A-Za-z0-9._~-]{0,63}$', authorId:'@alice',
                 title:'Hello', kind:'article', flagged:false,
                 createdAt:'${json-unit.any-string}', updatedAt:'${json-unit.any-string}'}
                """);
    assertThat(Instant.parse(post.text("createdAt"))).isCloseTo(Instant.now(), within(5, MINUTES));
    assertThat(post.header("Location")).endsWith("/posts/" + post.id());
    assertThat(api.stored("/posts/" + post.id()).is(post.body()).etag()).isEqualTo(post.etag());
    assertThat(api.post("/posts", "{'authorId':'@alice','title':'Hello'}").id())
        .isNotEqualTo(post.id());
  }

  @Test
  void aTicketGetsAnIdAndItsDefaults() {
    Answer ticket =
        api.post("/tickets", "{'customerId':'@acme','subject':'Help','assigneeId':'@sam'}")
            .hasStatus(201)
            .is(
                """
                {ticketId:'${json-unit.any-string}', customerId:'@acme', subject:'Help',
                 status:'open', priority:'normal', assigneeId:'@sam',
                 openedAt:'${json-unit.any-string}', updatedAt:'${json-unit.any-string}'}
                """);
    assertThat(Instant.parse(ticket.text("openedAt"))).isCloseTo(Instant.now(), within(5, MINUTES));
    assertThat(ticket.header("Location")).endsWith("/tickets/" + ticket.id());
  }

  @Test
  void everyFieldComesBackAsGiven() {
    String post =
        """
        {'postId':'@A.z_0~9-', 'authorId':'@Zoë 李', 'title':' <b>\\'Hi\\'</b> 🎉 ', 'excerpt':'',
         'body':'a\\n\\tb\\u0000\\\\ \\u2028', 'tag':'@c#', 'kind':'@how to', 'flagged':true,
         'createdAt':'2026-06-23T09:14:00.123Z'}
        """;
    api.post("/posts", post).hasStatus(201);
    api.stored("/posts/@A.z_0~9-").has(post.replace('\'', '"'));
  }

  @Test
  void nullMeansAbsent() {
    api.givenPost("@nulls", "@alice", "'tag':null,'excerpt':null,'kind':null,'flagged':null")
        .has("{kind:'article', flagged:false}")
        .lacks("tag", "excerpt");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "'2026-06-23T09:14:00Z',               2026-06-23T09:14:00.000Z",
        "'2026-06-23T04:14:00.5-05:00',        2026-06-23T09:14:00.500Z",
        "'2026-06-24T00:00:00+14:00',          2026-06-23T10:00:00.000Z",
        "'2026-06-23T09:14:00.123456789Z',     2026-06-23T09:14:00.123Z",
        "'2026-06-23t09:14:00z',               2026-06-23T09:14:00.000Z",
        "1782206040000,                        2026-06-23T09:14:00.000Z",
        "0,                                    1970-01-01T00:00:00.000Z",
        "'1969-07-20T20:17:00Z',               1969-07-20T20:17:00.000Z",
      })
  void aTimeComesInAnySpellingAndGoesOutInOne(String given, String shown) {
    Answer post = api.post("/posts", "{'authorId':'@a','title':'T','createdAt':" + given + "}");
    assertThat(post.hasStatus(201).text("createdAt")).isEqualTo(shown);
    String ticket = "{'customerId':'@c','subject':'S','status':'closed','openedAt':" + given + "}";
    assertThat(api.post("/tickets", ticket).hasStatus(201).text("openedAt")).isEqualTo(shown);
  }

  @Test
  void aChoiceIsTakenInAnyCaseAndATicketCreatedClosedWasNeverResolved() {
    String json = "{'customerId':'@c','subject':'S','status':'CLOSED','priority':'High'}";
    api.sendRaw("POST", "/tickets", api.expand(json).replace('\'', '"').getBytes(UTF_8))
        .has("{status:'closed', priority:'high'}")
        .lacks("resolvedAt");
  }

  @Test
  void aTakenIdIsAConflictAndChangesNothing() {
    Answer post = api.givenPost("@taken", "@alice", "");
    api.post("/posts", "{'postId':'@taken','authorId':'@bob','title':'Other'}")
        .isProblem(409, "already-exists");
    api.stored("/posts/@taken").is(post.body());

    api.givenTicket("@taken", "@acme", openedOn(1));
    api.post("/tickets", "{'ticketId':'@taken','customerId':'@acme','subject':'Subject'}")
        .isProblem(409, "already-exists");
  }
}
