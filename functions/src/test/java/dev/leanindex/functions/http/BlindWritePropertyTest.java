package dev.leanindex.functions.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.KeyChanges;
import dev.leanindex.testkit.OtherWriter;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/**
 * A write that does not read gives the same answer and the same item as one that does, which {@code
 * If-Match: *} forces, whatever another writer has left. {@code -Dleanindex.writes} runs longer.
 */
@Tag("slow")
class BlindWritePropertyTest {
  private static final int WRITES = Integer.getInteger("leanindex.writes", 300);

  private static final List<Object> ODD =
      List.of(
          " ",
          "\u3000",
          "OPEN",
          "Closed",
          "a#1",
          "2026-06-21T09:14:00Z",
          "2026-06-21T11:14:00+0200",
          "2026-06-21T09:14:00.0000",
          "21/06/2026",
          "soonish",
          "7",
          7,
          1.5,
          -1,
          true,
          AttributeValue.fromNul(true),
          AttributeValue.fromSs(List.of("hot", "retired")));

  private final Random random = new Random(14);

  @ParameterizedTest
  @ValueSource(strings = {"", "/plant.json", "/desk.json", "/rules.json"})
  void readingFirstMakesNoDifference(String declaration) throws IOException {
    Service service = start(declaration).at(Instant.parse("2026-07-01T00:00:00Z"));
    List<Resource> resources = new ArrayList<>(service.settings.catalog().resources());
    resources.removeIf(resource -> resource.collection().isPresent());
    int blind = 0;
    for (int i = 0; i < WRITES; i++) {
      blind += compare(service, pick(resources)) ? 1 : 0;
    }
    assertThat(blind).as("writes of one call").isGreaterThan(WRITES / 20);
  }

  /** Returns whether one call made a change. */
  private boolean compare(Service service, Resource resource) {
    Table table = resource.table();
    OtherWriter stored = service.stored(table.physical().name());
    Map<String, Object> input = new HashMap<>();
    for (Field field : table.fields()) {
      boolean needed = field.isRequired() || table.keyFields().contains(field);
      if (!field.isKept() && (needed || random.nextBoolean())) {
        input.put(field.name(), value(field));
      }
    }
    String path = service.send("POST", "/" + resource.name(), input).expect(201).header("Location");
    JsonNode created = service.network.takeCalls().get(0).body().get("Item");
    String id =
        stored.keyAttributes().stream()
            .map(key -> created.get(key).get("S").asText())
            .collect(joining(" "));
    spoil(service, resource, stored, id);
    Map<String, AttributeValue> before = stored.get(id);
    Map<String, Object> patch = new HashMap<>();
    for (int i = random.nextInt(3) / 2; i >= 0; i--) {
      Field field = pick(table.fields());
      patch.put(field.name(), random.nextInt(4) == 0 ? null : value(field));
    }
    boolean acts = !resource.actions().isEmpty() && random.nextInt(3) == 0;
    String url = acts ? path + "/" + pick(resource.actions()).name() : path;
    String method = acts ? "POST" : "PATCH";

    Answer blind = service.send(method, url, acts ? null : patch);
    Map<String, AttributeValue> afterBlind = stored.get(id);
    if (KeyChanges.of(service.settings.table(resource), before).isEmpty()) {
      assertThat(service.network.takeCalls())
          .as("a second write of keys after %s %s on %s", url, patch, before)
          .noneMatch(
              call -> call.body().has("UpdateExpression") && !call.body().has("ReturnValues"));
    }
    stored.put(before);
    Answer reading = service.send(method, url, acts ? null : patch, "If-Match", "*");

    assertThat(outcome(blind, before, afterBlind))
        .as("%s %s on %s", url, acts ? "" : patch, before)
        .isEqualTo(outcome(reading, before, stored.get(id)));
    stored.delete(id);
    service.operations();
    service.logged();
    return blind.writeCalls() == 1 && !afterBlind.equals(before);
  }

  /** Sets some attributes as another writer might, and may let the keeper see that. */
  private void spoil(Service service, Resource resource, OtherWriter stored, String id) {
    Table table = resource.table();
    List<String> attributes = new ArrayList<>();
    table.fields().stream().filter(Field::isStored).map(Field::attribute).forEach(attributes::add);
    table.indexes().stream().map(Index::attributes).forEach(attributes::addAll);
    table.physical().indexes().forEach(index -> attributes.addAll(index.key()));
    table.physical().ttl().ifPresent(attributes::add);
    attributes.removeAll(table.physical().key());
    for (int i = random.nextInt(4); i > 0; i--) {
      try {
        stored.set(id, pick(attributes), random.nextInt(4) == 0 ? null : pick(ODD));
      } catch (DynamoDbException notAnIndexKey) {
        assertThat(notAnIndexKey.getMessage()).containsIgnoringCase("index key");
      }
    }
    if (random.nextBoolean()) {
      Map<String, AttributeValue> item = stored.get(id);
      stored.put(KeyChanges.of(service.settings.table(resource), item).appliedTo(item));
    }
  }

  private static List<Object> outcome(
      Answer answer, Map<String, AttributeValue> before, Map<String, AttributeValue> after) {
    Map<String, AttributeValue> unsigned = new HashMap<>(after);
    boolean written = !unsigned.remove("leanindexToken").equals(before.get("leanindexToken"));
    return List.of(answer.status(), answer.body(), written, new TreeMap<>(unsigned));
  }

  private Object value(Field field) {
    return field.kind() != Field.Kind.CHOICE
        ? field.example(1 + random.nextInt(3))
        : pick(field.choices());
  }

  private <T> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private static Service start(String declaration) throws IOException {
    if (declaration.isEmpty()) {
      return Service.start("ticketShards=4", "postShards=4");
    }
    try (InputStream json = BlindWritePropertyTest.class.getResourceAsStream(declaration)) {
      // Without it, a write must also leave the keys that are disputed.
      return Service.declared(
          new String(json.readAllBytes(), UTF_8).replace("\"ownsKeys\": true,", ""));
    }
  }
}
