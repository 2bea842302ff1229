package dev.leanindex.acceptance.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.acceptance.client.Credentials;
import dev.leanindex.acceptance.client.LocalServices;
import dev.leanindex.acceptance.client.Target;
import dev.leanindex.acceptance.http.BlackBoxSuite;
import dev.leanindex.cli.serve.LocalService;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/** The suite as it runs against a stack in use: other people's items, other settings, and lag. */
@Tag("slow")
class SmokeTestSafetyTest {
  private static final Duration LAG = Duration.ofMillis(25);

  private final AtomicInteger laggingQueries = new AtomicInteger();
  private volatile long lastWrite = System.nanoTime();

  @Test
  void itPassesAndLeavesTheTablesAsItFoundThem() throws Exception {
    var settings = Map.of("listingIndex", "include", "postShards", "4", "ticketShards", "4");
    try (LocalService service =
        LocalServices.with(settings)
            .sampleData(true)
            .wrapClients((function, client) -> lagging(client))
            .start()) {
      var before = allItems(service.client());
      String url = service.url().toString();

      BlackBoxSuite.assertPasses(
          new Target(url, url, Credentials.NONE, Duration.ofSeconds(3), Optional.empty()));

      assertThat(allItems(service.client())).isNotEmpty().isEqualTo(before);
      assertThat(laggingQueries).hasPositiveValue();
    }
  }

  /** Just after a write, every index seems empty. */
  private DynamoDbClient lagging(DynamoDbClient real) {
    return (DynamoDbClient)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {DynamoDbClient.class},
            (proxy, method, arguments) -> {
              Object result = ReflectionSupport.invokeMethod(method, real, arguments);
              if (method.getName().matches("(put|update|delete)Item")) {
                lastWrite = System.nanoTime();
              } else if (result instanceof QueryResponse rows
                  && System.nanoTime() - lastWrite < LAG.toNanos()) {
                laggingQueries.incrementAndGet();
                return rows.toBuilder().items(List.of()).count(0).lastEvaluatedKey(null).build();
              }
              return result;
            });
  }

  private static List<Map<String, AttributeValue>> allItems(DynamoDbClient client) {
    return Stream.of("posts", "tickets")
        .flatMap(table -> client.scanPaginator(scan -> scan.tableName(table)).items().stream())
        .toList();
  }
}
