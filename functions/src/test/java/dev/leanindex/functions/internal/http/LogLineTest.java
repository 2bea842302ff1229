package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogLineTest {
  private final Service service = Service.start("stage=dev");

  @Test
  void eachRequestIsOneLineWithoutItemContent() {
    service.send("POST", "/posts", "{'authorId':'secret','title':'secret\\nline'}").expect(201);
    service.send("POST", "/posts", "{'secret':secret}").expect(400);
    service.get("/posts?authorId=secret").expect(200);

    List<JsonNode> lines = service.logged();
    assertThat(lines)
        .map(line -> line.get("route").asText() + " " + line.get("status"))
        .containsExactly("POST /posts 201", "POST /posts 400", "GET /posts 200");
    assertThat(lines.toString()).doesNotContain("secret");
  }

  @Test
  void aRefusedBatchHasItsUnitsInTheMetric() {
    Given.posts(service, 1, "body", "x".repeat(20_000));
    List<?> keys = Collections.nCopies(400, Map.of("postId", "p00"));

    service.send("POST", "/posts/-/batch", Map.of("keys", keys)).expect(413);

    JsonNode line = service.logged().get(0);
    assertThat(line.at("/_aws/CloudWatchMetrics").findValuesAsText("Name")).contains("ReadUnits");
    assertThat(line.get("Plan").asText()).isEqualTo("refused");
    assertThat(line.get("ReadUnits").asDouble()).isEqualTo(2.5);
  }

  @Test
  void aReadEmbedsItsUnitsByPlanWithEveryNameThatItDeclares() {
    Given.posts(service, 2);

    service.get("/posts?authorId=alice");

    JsonNode line = service.logged().get(0);
    assertThat(line.at("/_aws/Timestamp").isIntegralNumber()).isTrue();
    assertThat(line.at("/_aws/CloudWatchMetrics"))
        .isEqualTo(
            Service.parse(
                """
                [{"Namespace":"leanindex","Dimensions":[["Stage","Plan"]],
                  "Metrics":[{"Name":"ReadUnits","Unit":"Count"}]},
                 {"Namespace":"leanindex","Dimensions":[["Stage"]],
                  "Metrics":[{"Name":"StaleRowsDropped","Unit":"Count"}]}]
                """));
    assertThat(
            Stream.of("Stage", "Plan", "ReadUnits", "StaleRowsDropped", "requestId")
                .map(name -> line.get(name).asText()))
        .containsExactly("dev", "two-hop", "1.5", "0", "r-1");
  }
}
