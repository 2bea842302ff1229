package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.testkit.lambda.Invocation;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.IOException;
import java.time.Duration;

/** The answer of an HTTP function, which was a 200. */
public record Answer(Invocation invocation, JsonNode headers, JsonNode body) {
  public static Answer of(LambdaProcess function, byte[] event)
      throws IOException, InterruptedException {
    Invocation invocation = function.invoke(event);
    JsonNode envelope = Lab.JSON.readTree(invocation.body());
    if (envelope.path("statusCode").asInt() != 200) {
      throw new IllegalStateException("A function answered " + invocation.body());
    }
    return new Answer(
        invocation, envelope.path("headers"), Lab.JSON.readTree(envelope.path("body").asText()));
  }

  public Answer having(JsonNode data) {
    Check.same("data", data, body.path("data"));
    return this;
  }

  public double readUnits() {
    return Double.parseDouble(headers.required("X-Read-Units").asText());
  }

  public Duration duration() {
    return invocation.duration();
  }
}
