package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.fixtures.LiveTable.READ_FIRST;
import static dev.leanindex.indexes.fixtures.Tickets.REOPEN;
import static dev.leanindex.indexes.fixtures.Tickets.RESOLVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.fixtures.Designs;
import dev.leanindex.indexes.fixtures.Internals;
import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Posts;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.indexes.fixtures.Tokens;
import dev.leanindex.indexes.internal.values.FieldKind;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.testkit.OtherWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/**
 * A write that does not read gives the same answer and the same item as one that does, whatever
 * another writer has left. {@code -Dleanindex.writes} runs longer.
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

  private record Entity(LiveTable live, List<Action> actions) {}

  @ParameterizedTest
  @ValueSource(strings = {"posts and tickets", "plant", "desk", "rules"})
  void readingFirstMakesNoDifference(String design) {
    List<Entity> entities =
        switch (design) {
          case "plant" -> entities(Designs.plant());
          case "desk" -> entities(Designs.desk());
          case "rules" -> entities(Designs.rules());
          default ->
              List.of(
                  new Entity(Posts.table().withShards(4, 4), List.of()),
                  new Entity(Tickets.table().withShards(4, 4), List.of(RESOLVE, REOPEN)));
        };
    int blind = 0;
    for (int i = 0; i < WRITES; i++) {
      Entity entity = pick(entities);
      blind +=
          compare(entity.live().at(Instant.parse("2026-07-01T00:00:00Z")), entity.actions())
              ? 1
              : 0;
    }

    assertThat(blind).as("writes of one call").isGreaterThan(WRITES / 20);
  }

  /** Returns whether one call made a change. */
  private boolean compare(LiveTable live, List<Action> actions) {
    Table table = live.deployed.table();
    Map<String, Object> input = new HashMap<>();
    for (Field field : table.fields()) {
      boolean needed = field.isRequired() || table.keyFields().contains(field);
      if (!field.isKept() && (needed || random.nextBoolean())) {
        input.put(field.name(), value(field));
      }
    }
    String id = live.idOf(live.create(input));
    live.operations();
    spoil(live, id);
    Map<String, AttributeValue> before = live.stored.get(id);

    Map<String, Object> patch = new HashMap<>();
    for (int i = random.nextInt(3) / 2; i >= 0; i--) {
      Field field = pick(table.fields());
      patch.put(field.name(), random.nextInt(4) == 0 ? null : value(field));
    }
    Action action = !actions.isEmpty() && random.nextInt(3) == 0 ? pick(actions) : null;
    Function<Precondition, Object> write =
        precondition -> {
          try {
            return action == null
                ? live.patch(id, precondition, patch)
                : live.apply(id, precondition, action);
          } catch (Refusal refusal) {
            return refusal.reason() + ": " + refusal.getMessage();
          }
        };
    Object what = action == null ? patch : action.name();

    Object blind = write.apply(Precondition.NONE);
    int calls = live.spent().calls();
    Map<String, AttributeValue> afterBlind = live.stored.get(id);
    if (!Internals.judge(live.deployed, before).writes()) {
      assertThat(live.network.takeCalls())
          .as("a second write of keys after %s on %s", what, before)
          .noneMatch(
              call -> call.body().has("UpdateExpression") && !call.body().has("ReturnValues"));
    }
    live.stored.put(before);
    Object reading = write.apply(READ_FIRST);

    assertThat(outcome(blind, before, afterBlind))
        .as("%s on %s", what, before)
        .isEqualTo(outcome(reading, before, live.stored.get(id)));
    live.stored.delete(id);
    return calls == 1 && !afterBlind.equals(before);
  }

  /** Sets some attributes as another writer might, and may let the stream handler see that. */
  private void spoil(LiveTable live, String id) {
    Table table = live.deployed.table();
    OtherWriter stored = live.stored;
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
      stored.put(Internals.judge(live.deployed, stored.get(id)).repaired());
    }
  }

  private static List<Object> outcome(
      Object answer, Map<String, AttributeValue> before, Map<String, AttributeValue> after) {
    Map<String, AttributeValue> unsigned = new HashMap<>(after);
    boolean written = !unsigned.remove(Tokens.NAME).equals(before.get(Tokens.NAME));
    return List.of(answer, written, new TreeMap<>(unsigned));
  }

  private Object value(Field field) {
    return field.kind() != FieldKind.CHOICE
        ? Internals.example(field, 1 + random.nextInt(3))
        : pick(field.choices());
  }

  private <T> T pick(List<T> values) {
    return values.get(random.nextInt(values.size()));
  }

  private static List<Entity> entities(Designs.Design design) {
    LiveTable table = LiveTable.of(design.table().entities().get(0));
    return design.table().entities().stream()
        .map(Table::name)
        .map(name -> new Entity(table.entity(name), design.actions().getOrDefault(name, List.of())))
        .toList();
  }
}
