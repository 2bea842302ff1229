package dev.leanindex.functions.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.functions.runtime.Tables;
import dev.leanindex.indexes.typed.Items;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.lambda.LambdaProcess;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A function of the user's own, under AWS's runtime interface client. */
@Tag("slow")
class OwnFunctionTest {

  record Ticket(String ticketId) {}

  public static final class Own implements RequestHandler<DynamodbEvent, StreamsEventResponse> {
    private final Items<Ticket> tickets =
        Tables.fromEnvironment(Catalog.standard()).items("tickets", Ticket.class);
    private final StreamHandler handler =
        StreamHandler.of(Catalog.standard())
            .onItem(tickets, ticket -> tickets.get(ticket.ticketId()).orElseThrow());

    @Override
    public StreamsEventResponse handleRequest(DynamodbEvent event, Context context) {
      return handler.handleRequest(event, context);
    }
  }

  @Test
  void itsEnvironmentGivesTheTablesTheShardsAndTheEndpoint(@TempDir Path task) throws Exception {
    Service service = Service.start("ticketShards=32");
    List.of("a", "b", "c", "gone")
        .forEach(id -> service.stored("tickets").put(id, "openedAt", "2026-06-23T09:14:00Z"));
    List<JsonNode> records = service.records("tickets");
    service.stored("tickets").delete("gone");
    Settings settings = service.settings;
    String[] classPath = System.getProperty("java.class.path").split(File.pathSeparator, -1);

    try (LambdaProcess function =
        LambdaProcess.builder(Own.class.getName(), task)
            .classPath(Stream.of(classPath).map(Path::of).toList())
            .environment(
                ServicePlan.function(settings.catalog(), "SparseKeyKeeper").environment(settings))
            .environment(
                Map.of(SettingNames.ENDPOINT_VARIABLE, TestEngine.shared().endpoint().toString()))
            .start()) {
      String event = "{\"Records\":" + records + "}";
      // Lambda sends this time as a number.
      event = event.replaceAll("(ApproximateCreationDateTime\":)\"[^\"]+\"", "$11.4285376E9");
      String answer = function.invoke(event.getBytes(StandardCharsets.UTF_8)).body();

      assertThat(Service.parse(answer).findValues("itemIdentifier"))
          .as(answer + function.output())
          .containsExactly(records.get(3).at("/dynamodb/SequenceNumber"));
    }
    assertThat(service.walk("/tickets?open=true")).containsExactlyInAnyOrder("a", "b", "c");
    assertThat(
            Stream.of("a", "b", "c")
                .map(id -> service.stored("tickets").get(id).get("openBucket").s()))
        .anyMatch(bucket -> bucket.startsWith("OPEN#"));
  }
}
