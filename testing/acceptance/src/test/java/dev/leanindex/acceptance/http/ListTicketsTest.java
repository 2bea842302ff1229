package dev.leanindex.acceptance.http;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListTicketsTest extends ReadOnlyBlackBox {
  @Override
  void given() {
    api.givenTicket("@e", "@acme", openedOn(1) + ",'description':'Long'");
    api.givenTicket("@d", "@acme", openedOn(2) + ",'status':'pending','assigneeId':'@sam'");
    api.givenTicket("@c", "@acme", openedOn(3) + ",'status':'resolved','assigneeId':'@sam'");
    api.givenTicket("@b", "@acme", openedOn(4) + ",'status':'closed'");
    api.givenTicket("@a", "@zeta", openedOn(5) + ",'assigneeId':'@sam','description':'Long'");
    // As text this sorts before day 5, but it is an hour after.
    api.givenTicket("@f", "@zeta", "'openedAt':'2100-01-04T20:00:00-05:00'");
  }

  @ParameterizedTest
  @CsvSource({
    "open=true,                                @e @d @a @f",
    "open=true&limit=1,                        @e @d @a @f",
    "open=true&order=desc,                     @f @a @d @e",
    "open=true&consistent=true,                @e @d @a @f",
    "open=true&to=2100-01-02T00:00:00Z,        @e @d",
    "open=true&to=2100-01-01T19:00:00-05:00,   @e @d",
    "open=true&to=4102531199999,               @e",
    "unassigned=true,                          @e @f",
    "assigneeId=@sam,                          @d @a",
    "assigneeId=@nobody,",
    "customerId=@acme,                         @b @c @d @e",
    "customerId=@acme&order=asc,               @e @d @c @b",
  })
  void selectsAndOrders(String query, String ids) {
    assertThat(api.listed("/tickets?from=" + FAR_END + "&" + query)).containsExactly(words(ids));
  }

  @ParameterizedTest
  @CsvSource({"assigneeId=@sam", "customerId=@zeta"})
  void showsWhatTheQueueIndexHoldsByDefault(String selector) {
    api.get("/tickets?" + selector + "&from=" + day(5) + "&to=" + day(5))
        .is(
            """
            {data:[{ticketId:'@a', customerId:'@zeta', subject:'Subject', status:'open',
                    priority:'normal', assigneeId:'@sam', openedAt:'2100-01-05T00:00:00.000Z'}]}
            """);
  }

  @Test
  void aFieldThatTheIndexHoldsTakesOneHop() {
    api.get("/tickets?assigneeId=@sam&fields=status")
        .wasRead("index", 1)
        .is("{data:[{ticketId:'@d',status:'pending'}, {ticketId:'@a',status:'open'}]}");
  }

  @Test
  void anyOtherFieldTakesTwo() {
    api.get("/tickets?assigneeId=@sam&fields=description")
        .wasRead("two-hop", 2)
        .is("{data:[{ticketId:'@d'}, {ticketId:'@a',description:'Long'}]}");
  }

  @Test
  void aConsistentReadGoesToTheTableThoughTheIndexCoversIt() {
    api.get("/tickets?assigneeId=@sam&consistent=true").wasRead("two-hop", 2);
  }

  @Test
  void withoutHydrationOnlyTheProjectedFieldsCome() {
    api.get("/tickets?assigneeId=@sam&fields=subject,description&hydrate=false")
        .wasRead("index", 1)
        .is("{data:[{ticketId:'@d',subject:'Subject'}, {ticketId:'@a',subject:'Subject'}]}");
  }
}
