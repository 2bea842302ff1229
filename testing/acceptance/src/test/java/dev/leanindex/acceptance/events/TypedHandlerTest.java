package dev.leanindex.acceptance.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyResponseEvent;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import com.amazonaws.services.lambda.runtime.tests.EventLoader;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.http.HttpHandler;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.runtime.FixedContext;
import dev.leanindex.functions.internal.start.Handlers;
import dev.leanindex.testkit.Captured;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Sends each sample request through both methods of its handler, each on tables of its own. */
class TypedHandlerTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2026-06-23T09:14:00Z"), ZoneOffset.UTC);

  @TestFactory
  Stream<DynamicTest> theTypedAnswerEqualsTheStreamedOne() throws Exception {
    LocalService typed = start();
    LocalService streamed = start();
    return SampleEvents.inOrder().stream()
        .filter(SampleEvent.Request.class::isInstance)
        .map(
            event ->
                dynamicTest(
                    event.name(),
                    () ->
                        assertThat(withoutRandomId(typed(typed, event)))
                            .isEqualTo(withoutRandomId(streamed(streamed, event)))))
        .onClose(typed::close)
        .onClose(streamed::close);
  }

  private static LocalService start() throws IOException, InterruptedException {
    return LocalServices.with(Map.of()).clock(CLOCK).sampleData(true).stream(false).start();
  }

  private static APIGatewayProxyResponseEvent typed(LocalService service, SampleEvent event) {
    return handler(service, event)
        .handleRequest(
            EventLoader.loadApiGatewayRestEvent(event.file().toString()), context(event));
  }

  private static APIGatewayProxyResponseEvent streamed(LocalService service, SampleEvent event)
      throws IOException {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    try (InputStream in = Files.newInputStream(event.file())) {
      handler(service, event).handleRequest(in, answer, context(event));
    }
    return LambdaEventSerializers.serializerFor(
            APIGatewayProxyResponseEvent.class, TypedHandlerTest.class.getClassLoader())
        .fromJson(answer.toString(UTF_8));
  }

  /** The id of a new item differs between the two, and so does the ETag that covers it. */
  private static APIGatewayProxyResponseEvent withoutRandomId(APIGatewayProxyResponseEvent answer) {
    Map<String, String> headers = new HashMap<>(answer.getHeaders());
    String location = headers.get("Location");
    if (location != null) {
      String id = location.substring(location.lastIndexOf('/') + 1);
      headers.put("Location", location.replace(id, "ID"));
      headers.replace("ETag", "ETAG");
      answer.setBody(answer.getBody().replace(id, "ID"));
    }
    return answer.withHeaders(headers);
  }

  private static HttpHandler handler(LocalService service, SampleEvent event) {
    FunctionSpec function = ServicePlan.function(Catalog.standard(), event.function());
    return (HttpHandler)
        Handlers.create(function, service.settings(), service.client(), CLOCK, new Captured());
  }

  private static Context context(SampleEvent event) {
    return new FixedContext(event.function(), "request", Duration.ofSeconds(30));
  }
}
