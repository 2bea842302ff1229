package dev.leanindex.functions.internal.start;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.runtime.DynamoClients;
import dev.leanindex.functions.internal.runtime.FixedContext;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.write.Writer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * Runs a function's whole path before the SnapStart snapshot, so that the first real request finds
 * its code loaded. It has a client of its own that reaches no network, and its log goes nowhere.
 */
public final class Priming {
  private static final int ROUNDS = 60;

  private Priming() {}

  /** Returns the answers of the last round. */
  public static List<String> rehearse(FunctionSpec function, Settings settings) {
    EchoingDynamoDb echo = new EchoingDynamoDb();
    List<String> answers = new ArrayList<>();
    try (DynamoDbClient client = client(echo)) {
      PrintStream nowhere =
          new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
      RequestStreamHandler handler =
          Handlers.create(function, settings, client, Clock.systemUTC(), nowhere);
      // Entities run the same code, so many of them need no more rounds in all than two.
      List<Resource> resources =
          function.handlesStreams()
              ? function.tables().stream()
                  .map(table -> settings.catalog().resourcesOf(table).get(0))
                  .toList()
              : function.resources();
      int rounds = Math.min(ROUNDS, 2 * ROUNDS / resources.size());
      for (Resource resource : resources) {
        DeployedTable entity =
            settings.deployment(resource.physical()).entity(resource.entities().get(0));
        List<byte[]> events =
            sample(client, entity, function).stream()
                .flatMap(
                    item -> SampleEvents.of(function, entity, resource, item, echo.item()).stream())
                .map(event -> Json.text(event).getBytes(StandardCharsets.UTF_8))
                .toList();
        for (int round = 1; round < rounds; round++) {
          events.forEach(event -> invoke(handler, function, event));
        }
        events.forEach(event -> answers.add(invoke(handler, function, event)));
      }
    }
    return answers;
  }

  /**
   * A declaration may refuse the sample. That costs a warm start, and must not cost the function.
   */
  private static Optional<Item> sample(
      DynamoDbClient client, DeployedTable table, FunctionSpec function) {
    try {
      return Optional.of(
          new Writer(client, table, Clock.systemUTC())
              .create(SampleEvents.input(table.table()), null, Budget.of(function.timeout())));
    } catch (Refusal refused) {
      return Optional.empty();
    }
  }

  private static DynamoDbClient client(EchoingDynamoDb echo) {
    return DynamoClients.builder(echo)
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsSessionCredentials.create("none", "none", "none")))
        .build();
  }

  private static String invoke(RequestStreamHandler handler, FunctionSpec function, byte[] event) {
    ByteArrayOutputStream answer = new ByteArrayOutputStream();
    try {
      handler.handleRequest(
          new ByteArrayInputStream(event),
          answer,
          new FixedContext(function.name(), "priming", function.timeout()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return answer.toString(StandardCharsets.UTF_8);
  }
}
