package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import org.junit.jupiter.api.Test;

/** Callers and tables keep these values. If one of them has to change here, a release breaks. */
class StoredFormatsTest {
  private final Service service = Service.start("ticketShards=4");

  @Test
  void aCursor() {
    Given.tickets(service, 3);
    String cursor = "1.36b13471.4.0.MTk3MC0wMS0wMVQwMDowMDowMC4wMDFa.dDAx.8176aa3cdfc9";

    assertThat(service.get("/tickets?open=true&limit=2").text("next")).isEqualTo(cursor);
    assertThat(service.get("/tickets?open=true&cursor=" + cursor).ids()).containsExactly("t02");
  }

  @Test
  void theIdAndTheHashOfAnIdempotentCreate() {
    String body = "{'customerId':'acme','subject':'Help','openedAt':'1970-01-01T00:00:01.500Z'}";

    String id =
        service.send("POST", "/tickets", body, "Idempotency-Key", "order-1").text("ticketId");

    assertThat(id + " " + service.stored("tickets").get(id).get("leanindexInput").s())
        .isEqualTo("92c7c886dce6edc0917f8289e203353e 07caaddc9e7d27185e6bed82fc822fcd");
  }

  @Test
  void anEntityTag() {
    service.stored("posts").put("p", "title", "Hello", "flagged", true, "createdAt", 1500);

    assertThat(service.get("/posts/p").header("ETag"))
        .isEqualTo("\"be48b0c935ceea730110fae95108a60e\"");
  }
}
