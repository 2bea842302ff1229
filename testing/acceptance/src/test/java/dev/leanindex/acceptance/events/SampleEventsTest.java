package dev.leanindex.acceptance.events;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.amazonaws.services.lambda.runtime.events.APIGatewayProxyRequestEvent;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.serialization.events.LambdaEventSerializers;
import com.amazonaws.services.lambda.runtime.tests.EventLoader;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.local.internal.lambda.LocalFunction;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SampleEventsTest {
  private interface Payload {
    byte[] of(SampleEvent event) throws IOException;
  }

  @TestFactory
  Stream<DynamicTest> asSaved() throws Exception {
    return runAll(event -> Files.readAllBytes(event.file()));
  }

  /** Only what AWS's own event classes hold reaches the handler. */
  @TestFactory
  Stream<DynamicTest> asLoadedByAwsLambdaJavaTests() throws Exception {
    return runAll(
        event -> {
          String file = event.file().toString();
          return event instanceof SampleEvent.Request
              ? written(
                  APIGatewayProxyRequestEvent.class, EventLoader.loadApiGatewayRestEvent(file))
              : written(DynamodbEvent.class, EventLoader.loadDynamoDbEvent(file));
        });
  }

  private static <T> byte[] written(Class<T> type, T event) {
    var json = new ByteArrayOutputStream();
    LambdaEventSerializers.serializerFor(type, type.getClassLoader()).toJson(event, json);
    return json.toByteArray();
  }

  private static Stream<DynamicTest> runAll(Payload payload) throws Exception {
    LocalService service = LocalServices.with(Map.of()).sampleData(true).stream(false).start();
    SampleEvent.Invoker invoker =
        event ->
            LocalFunction.of(
                    ServicePlan.function(Catalog.standard(), event.function()),
                    service.settings(),
                    service.client(),
                    Clock.systemUTC(),
                    new PrintStream(OutputStream.nullOutputStream()))
                .invoke(payload.of(event));
    return SampleEvents.inOrder().stream()
        .map(event -> dynamicTest(event.name(), () -> event.verify(service.client(), invoker)))
        .onClose(service::close);
  }

  @Test
  void everyEventHasACheck() throws IOException {
    try (Stream<Path> files = Files.list(Project.file("events"))) {
      assertThat(files.filter(f -> f.toString().endsWith(".json") && !f.endsWith("env.json")))
          .containsExactlyInAnyOrderElementsOf(
              SampleEvents.inOrder().stream().map(SampleEvent::file).toList());
    }
  }

  @Test
  void everyRouteHasARestApiEventForItsFunction() {
    assertThat(
            SampleEvents.inOrder().stream()
                .filter(event -> event.json().at("/requestContext/stage").asText().equals("prod"))
                .map(event -> event.function() + ": " + ((SampleEvent.Request) event).route())
                .collect(toSet()))
        .containsExactlyInAnyOrderElementsOf(
            ServicePlan.routes(Catalog.standard()).stream()
                .map(route -> route.function() + ": " + route.method() + " " + route.path())
                .toList());
  }
}
