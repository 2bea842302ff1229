package dev.leanindex.functions.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Service;
import org.junit.jupiter.api.Test;

/** Events that are no request in payload format 1.0. */
class OtherEventsTest {
  private final Service service = Service.start();

  @Test
  void format2IsToldWhichFormatIsNeeded() {
    JsonNode answer =
        invoke(
            """
            {"version":"2.0","routeKey":"GET /posts","rawPath":"/posts",
             "requestContext":{"http":{"method":"GET","path":"/posts"},"requestId":"r"}}""");

    assertThat(answer.get("statusCode").asInt()).isEqualTo(400);
    assertThat(answer.get("body").asText()).contains("format 2.0", "PayloadFormatVersion to 1.0");
  }

  @Test
  void aKeepAliveDoesNothing() {
    assertThat(invoke("{\"httpMethod\":\"KEEP-ALIVE\"}").get("statusCode").asInt()).isEqualTo(204);
    assertThat(service.logged()).isEmpty();
    assertThat(service.operations()).isEmpty();
  }

  private JsonNode invoke(String event) {
    return Service.parse(new String(service.invoke("PostReader", event), UTF_8));
  }
}
