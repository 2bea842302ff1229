package dev.leanindex.local.internal.stream;

import static dev.leanindex.testkit.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.local.internal.lambda.LocalFunction;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.TestEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;

class StreamPollerTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final CreateTableRequest NOTES =
      CreateTableRequest.builder()
          .tableName("notes")
          .billingMode("PAY_PER_REQUEST")
          .attributeDefinitions(a -> a.attributeName("id").attributeType("S"))
          .keySchema(k -> k.attributeName("id").keyType("HASH"))
          .streamSpecification(s -> s.streamEnabled(true).streamViewType("NEW_IMAGE"))
          .build();

  private final TestEngine engine = TestEngine.shared();
  private final String table = engine.createTable(NOTES);
  private final Captured log = new Captured();
  private final List<JsonNode> events = new CopyOnWriteArrayList<>();
  private final AtomicInteger catchUps = new AtomicInteger();

  @Test
  void aRecordArrivesAsLambdaSendsIt() throws Exception {
    SdkBytes bytes = SdkBytes.fromUtf8String("hi");
    List<AttributeValue> values =
        List.of(
            AttributeValue.fromN("1.5"),
            AttributeValue.fromBool(false),
            AttributeValue.fromNul(true),
            AttributeValue.fromB(bytes),
            AttributeValue.fromBs(List.of(bytes)),
            AttributeValue.fromSs(List.of("x")),
            AttributeValue.fromNs(List.of("2")),
            AttributeValue.fromM(Map.of()));
    engine
        .client()
        .putItem(
            r ->
                r.tableName(table)
                    .item(Map.of("id", fromS("a"), "all", AttributeValue.fromL(values))));

    poller(event -> List.of()).drain();

    JsonNode record = events.get(0).at("/Records/0");
    assertThat(record.get("eventName").asText()).isEqualTo("INSERT");
    assertThat(record.get("eventSourceARN").asText()).isEqualTo(arn());
    assertThat(record.get("dynamodb").has("OldImage")).isFalse();
    assertThat(record.at("/dynamodb/NewImage/all"))
        .isEqualTo(
            JSON.readTree(
                """
                {"L":[{"N":"1.5"},{"BOOL":false},{"NULL":true},{"B":"aGk="},{"BS":["aGk="]},
                      {"SS":["x"]},{"NS":["2"]},{"M":{}}]}"""));
  }

  @Test
  void aRetryStartsAtTheFirstRecordReported() throws Exception {
    put("a", "b", "c", "d");

    poller(event -> events.size() == 1 ? sequenceNumbers(event, "d", "b") : List.of()).drain();

    assertThat(batches()).containsExactly("abcd", "bcd");
  }

  @Test
  void aRecordThatKeepsFailingIsSkippedAndBlocksNothing() throws Exception {
    put("a", "b", "c");

    deliver(event -> sequenceNumbers(event, "b"));

    assertThat(batches()).containsExactly("abc", "bc", "bc", "bc", "bc", "bc", "c");
    assertThat(log.text())
        .contains("Keeper failed 6 times on record " + sequenceNumbers(events.get(0), "b").get(0));
  }

  @Test
  void aBatchThatCrashesTheFunctionIsHalvedDownToTheCulprit() throws Exception {
    put("a", "b", "c", "d");

    deliver(
        event -> {
          if (ids(event).contains("b")) {
            throw new IllegalStateException("poison");
          }
          return List.of();
        });

    assertThat(batches()).containsExactly("abcd", "ab", "a", "b", "b", "b", "b", "b", "b", "cd");
  }

  @Test
  void anEmptyIdentifierFailsTheWholeBatch() throws Exception {
    put("a", "b");

    deliver(event -> events.size() == 1 ? List.of("") : List.of());

    assertThat(batches()).containsExactly("ab", "a", "b");
  }

  @Test
  void aReplacedStreamIsCaughtUpWithAndFollowed() throws Exception {
    try (StreamPoller poller = poller(event -> List.of())) {
      poller.start();
      assertThat(catchUps).hasValue(1);
      put("a");
      eventually(() -> assertThat(batches()).containsExactly("a"));

      engine.client().deleteTable(r -> r.tableName(table));
      eventually(() -> assertThat(log.text()).contains("The stream cannot be read"));
      engine.client().createTable(NOTES.toBuilder().tableName(table).build());
      put("b");

      eventually(() -> assertThat(batches()).containsExactly("a", "b"));
      assertThat(catchUps).hasValue(2);
    }
  }

  private void put(String... ids) {
    for (String id : ids) {
      engine.client().putItem(r -> r.tableName(table).item(Map.of("id", fromS(id))));
    }
  }

  private String arn() {
    return engine.client().describeTable(r -> r.tableName(table)).table().latestStreamArn();
  }

  private StreamPoller poller(Function<JsonNode, List<String>> failures) {
    return new StreamPoller(
        engine.streams(), this::arn, function(failures), catchUps::incrementAndGet);
  }

  private void deliver(Function<JsonNode, List<String>> failures) throws InterruptedException {
    new BatchDelivery(function(failures), Duration.ZERO).deliver(arn(), engine.tail(table).drain());
  }

  private LocalFunction function(Function<JsonNode, List<String>> failures) {
    return new LocalFunction(
        "Keeper",
        Duration.ofSeconds(5),
        (in, out, context) -> {
          JsonNode event = JSON.readTree(in);
          events.add(event);
          var reported =
              failures.apply(event).stream()
                  .map(number -> Map.of("itemIdentifier", number))
                  .toList();
          JSON.writeValue(out, Map.of("batchItemFailures", reported));
        },
        log);
  }

  private List<String> batches() {
    return events.stream().map(StreamPollerTest::ids).toList();
  }

  private static String ids(JsonNode event) {
    return event.findValues("Keys").stream()
        .map(key -> key.at("/id/S").asText())
        .collect(Collectors.joining());
  }

  private static List<String> sequenceNumbers(JsonNode event, String... ids) {
    List<String> numbers = new ArrayList<>();
    for (String id : ids) {
      int position = ids(event).indexOf(id);
      if (position >= 0) {
        numbers.add(event.findValuesAsText("SequenceNumber").get(position));
      }
    }
    return numbers;
  }
}
