package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeleteTest extends BlackBox {
  @Test
  void aDeletedPostIsGoneAndItsIdIsFree() {
    api.givenPost("@p", "@alice", "");
    assertThat(api.delete("/posts/@p").hasStatus(204).body()).isEmpty();
    api.stored("/posts/@p").isNotFound();
    api.assertListed("/posts?authorId=@alice&fields=*keys");
    api.delete("/posts/@p").isNotFound();
    api.givenPost("@p", "@carol", "");
  }

  @Test
  void aDeletedTicketLeavesTheQueue() {
    api.givenTicket("@t", "@acme", openedOn(1));
    api.delete("/tickets/@t").hasStatus(204);
    api.assertListed("/tickets?open=true&from=" + FAR_END);
    api.delete("/tickets/@t").isNotFound();
  }

  @Test
  void aWalkSkipsNothingWhenPostsLeaveBetweenItsPages() {
    String list = "/posts?authorId=@bob&order=asc&limit=2";
    for (int day = 1; day <= 6; day++) {
      api.givenPost("@" + day, "@bob", createdOn(day));
    }
    api.assertListed(list, words("@1 @2 @3 @4 @5 @6"));
    String cursor = api.get(list).next().orElseThrow();

    api.delete("/posts/@2").hasStatus(204);
    api.delete("/posts/@3").hasStatus(204);
    api.patch("/posts/@4", "{'authorId':'@dana'}").hasStatus(200);

    String nextPage = list + "&consistent=true&cursor=" + cursor;
    api.eventually(() -> assertThat(api.get(nextPage).ids()).containsExactly("@5", "@6"));
  }
}
