package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Answer;
import dev.leanindex.acceptance.client.Callers;
import org.junit.jupiter.api.Test;

class IdempotencyTest extends BlackBox {
  private static final String POST = "{'authorId':'@alice','title':'Hello'}";

  private Answer create(String key, String json) {
    return api.post("/posts", json, "Idempotency-Key", key);
  }

  @Test
  void aRepeatAnswersAsTheFirstCallDid() {
    Answer first = create("@repeat", POST).hasStatus(201);
    Answer again = create("@repeat", POST).hasStatus(201).is(first.body());
    assertThat(again.etag()).isEqualTo(first.etag());
    assertThat(again.header("Location")).isEqualTo(first.header("Location"));
    assertThat(create("@another", POST).id()).isNotEqualTo(first.id());
  }

  @Test
  void theOrderAndSpacingOfMembersDoNotMakeAnotherBody() {
    Answer first = create("@spacing", POST);
    create("@spacing", "{ 'title': 'Hello', 'authorId': '@alice' }").is(first.body());
  }

  @Test
  void aRepeatShowsTheItemAsItNowStands() {
    Answer edited = api.patch("/posts/" + create("@edited", POST).id(), "{'title':'New'}");
    create("@edited", POST).hasStatus(201).is(edited.body());
  }

  @Test
  void anotherBodyIsRefused() {
    Answer first = create("@reused", POST);
    create("@reused", "{'authorId':'@alice','title':'Other'}")
        .isProblem(422, "idempotency-key-reused");
    api.stored("/posts/" + first.id()).is(first.body());
  }

  @Test
  void aKeyTogetherWithAnIdIsRefused() {
    create("@both", "{'postId':'@p','authorId':'@alice','title':'Hello'}")
        .isInvalid("Idempotency-Key", "postId");
    api.stored("/posts/@p").isNotFound();
  }

  @Test
  void aKeyHasAtMost255Characters() {
    String longest = "@" + "k".repeat(255 - api.expand("@").length());
    create(longest, POST).hasStatus(201);
    create(longest + "k", POST).isInvalid("Idempotency-Key", "255");
  }

  @Test
  void racingRepeatsMakeOneTicket() {
    String ticket = "{'customerId':'@acme','subject':'Help','status':'closed'}";
    var bodies =
        Callers.atOnce(
            6, i -> api.post("/tickets", ticket, "Idempotency-Key", "@race").hasStatus(201).json());
    assertThat(bodies).containsOnly(bodies.get(0));
    api.eventually(() -> assertThat(api.get("/tickets?customerId=@acme").ids()).hasSize(1));
  }
}
