package dev.leanindex.functions.model;

import static dev.leanindex.functions.model.Values.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Writes an entity through the API, and does the same to the model. */
record Caller(ModelledTable table, Shape shape) {

  void create(Map<String, Object> key, Random random) {
    Map<String, Object> item = new HashMap<>(key);
    for (Field field : shape.fields) {
      if (field.required || field.fixed || random.nextBoolean()) {
        item.put(field.name, pick(field.values, random));
      }
    }
    Answer answer = table.service.send("POST", "/" + shape.route, Values.body(item));
    String id = shape.id(key);
    if (table.items.containsKey(id) || table.undeclared.containsKey(id)) {
      assertThat(answer.text("type"))
          .as("%s", answer)
          .matches(".*:(already-exists|outcome-unknown)");
      return;
    }
    for (Field field : shape.fields) {
      item.compute(
          field.name,
          (name, given) -> given == null ? field.byDefault : Values.unlessEmptySet(given));
    }
    shape.home().ifPresent(home -> item.put(home.attribute(), home.spelling().apply(item)));
    table.items.put(id, new ModelledTable.Item(shape, item));
    check(answer.expect(201), id);
  }

  void patch(Map<String, Object> key, Random random) {
    List<Field> patchable = shape.fields.stream().filter(field -> !field.fixed).toList();
    Map<String, Object> patch = new TreeMap<>();
    for (int i = random.nextInt(2); i < 2; i++) {
      Field field = pick(patchable, random);
      boolean remove = !field.required && random.nextInt(3) == 0;
      patch.put(field.name, remove ? null : pick(field.values, random));
    }
    Answer answer = change("PATCH", shape.path(key), Values.body(patch));
    String id = shape.id(key);
    Map<String, Object> before = table.fields(id);
    if (before == null) {
      answer.expect(404);
      return;
    }
    Map<String, Object> after = new HashMap<>(before);
    for (Field field : patchable) {
      if (patch.containsKey(field.name)) {
        Object value = patch.get(field.name);
        after.compute(
            field.name,
            (name, old) ->
                value == null ? field.byDefault : Values.unlessEmptySet(Values.merged(old, value)));
      }
    }
    if (shape.home().map(home -> rehouse(home, before, after)).orElse(true)) {
      table.items.put(id, new ModelledTable.Item(shape, after));
      check(answer.expect(200), id);
    } else {
      answer.expect(400);
    }
  }

  void act(Map<String, Object> key, Random random) {
    Shape.Action action = pick(shape.actions, random);
    Map<String, Object> item = table.fields(shape.id(key));
    Answer answer = change("POST", shape.path(key) + "/" + action.name(), null);
    answer.expect(item == null ? 404 : 200);
    if (item != null) {
      if (action.applies().test(item)) {
        item.put(action.field(), action.value());
      }
      check(answer, shape.id(key));
    }
  }

  /**
   * A lagging index may offer any item or none, but what is taken must have been free, and due.
   * Returns its id, or null.
   */
  String claim() {
    Answer answer = change("POST", "/" + shape.route + "/-/claim", Map.of("assigneeId", "dana"));
    if (answer.status() == 204) {
      return null;
    }
    String id = new Rows(table, shape.route).id(answer.expect(200).body());
    assertThat(table.fields(id))
        .as("a claimed item")
        .isNotNull()
        .matches(shape.claimable)
        .matches(item -> shape.queue == null || shape.queue.isDue(item, table.service.now()));
    table.fields(id).put("assigneeId", "dana");
    check(answer, id);
    return id;
  }

  void delete(Map<String, Object> key) {
    boolean existed = table.items.remove(shape.id(key)) != null;
    Answer answer = change("DELETE", shape.path(key), null);
    // Once the reply is lost, no read can tell whether there was an item to delete.
    answer.expect(existed || answer.writeCalls() == 2 ? 204 : 404);
  }

  /**
   * The reply to a failed condition may be lost too. Nobody else writes meanwhile, so a write that
   * does not find its token must have changed nothing, and is sent again.
   */
  private Answer change(String method, String path, Object body) {
    Set<Object> before = Set.copyOf(table.stored.scan(null));
    Answer answer = table.service.send(method, path, body);
    if (answer.status() != 503) {
      return answer;
    }
    answer.expectProblem(503, "outcome-unknown");
    assertThat(Set.<Object>copyOf(table.stored.scan(null))).isEqualTo(before);
    return table.service.send(method, path, body);
  }

  /** A change to any part remakes the whole key. False if that would lose the value it houses. */
  private static boolean rehouse(
      IndexKey home, Map<String, Object> before, Map<String, Object> after) {
    boolean changed =
        home.requiredSources().stream()
            .anyMatch(field -> !Objects.equals(before.get(field.name), after.get(field.name)));
    if (!changed || !after.containsKey(home.resident().name)) {
      return true;
    }
    if (home.hasLostSource(after)) {
      return false;
    }
    after.put(home.attribute(), home.spelling().apply(after));
    return true;
  }

  private void check(Answer answer, String id) {
    Rows rows = new Rows(table, shape.route);
    assertThat(rows.id(answer.body())).isEqualTo(id);
    rows.checkWhole(answer.body());
  }
}
