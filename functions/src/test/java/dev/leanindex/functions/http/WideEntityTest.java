package dev.leanindex.functions.http;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.schema.Attributes;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Entities, rules and choices that are more than one of DynamoDB's expressions can name. */
class WideEntityTest {
  private static final int FIELDS = 700;
  private static final Service SERVICE =
      Service.declared(
          """
          {'tables': {'forms': {'key': ['id'],
            'indexes': {'blank': {'key': ['blankBucket', 'id'], 'projection': 'all'},
                        'early': {'key': ['earlyBucket', 'id']}},
            'entities': {'forms': {'key': ['{id}'],
              'fields': {'id': 'id', 'meta': 'map', 'tags': 'set', 'note': 'text',
                         'step': {'type': 'choice', 'of': [%s]}, %s},
              'indexes': {
                'blank': {'key': ['BLANK', '{id}'], 'selectedBy': 'blank', 'when': {'anyOf': [%s]}},
                'early': {'key': ['EARLY', '{id}'], 'selectedBy': 'early',
                          'when': {'step': {'lt': 's200'}}}}}}}}}
          """
              .formatted(
                  each(400, i -> "'s" + i + "'"),
                  each(FIELDS, i -> "'f" + i + "': {'type': 'text', 'max': 9}"),
                  each(FIELDS, i -> "{'f" + i + "': {'present': false}}")));
  private static final OtherWriter FORMS = SERVICE.stored("forms");

  @AfterEach
  void heal() {
    SERVICE.network.heal();
  }

  @Test
  void ifMatchHoldsForAPatchAndADelete() {
    create("a", 150);
    FORMS.set("a", "note", Attributes.NULL);
    String first = SERVICE.get("/forms/a").expect(200).header("ETag");

    Answer patched = SERVICE.send("PATCH", "/forms/a", "{'f0':'y','f1':null}", "If-Match", first);

    assertThat(patched.expect(200).writeCalls()).isEqualTo(2);
    assertThat(FORMS.get("a")).containsEntry("f0", OtherWriter.value("y")).doesNotContainKey("f1");
    SERVICE.send("DELETE", "/forms/a", null, "If-Match", first).expect(412);
    SERVICE.send("DELETE", "/forms/a", null, "If-Match", patched.header("ETag")).expect(204);
    assertThat(FORMS.get("a")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"PATCH, f149", "PATCH, f699", "DELETE, f149", "DELETE, meta"})
  void ifMatchSeesAnyFieldChangeJustBeforeTheWrite(String method, String field) {
    String id = method + field;
    String tag = create(id, 150).header("ETag");
    SERVICE.network.inject(
        Faults.before(() -> FORMS.set(id, field, "theirs"))
            .when(call -> !call.operation().equals("GetItem")));

    SERVICE
        .send(method, "/forms/" + id, method.equals("PATCH") ? "{'f0':'y'}" : null, "If-Match", tag)
        .expect(412);

    assertThat(FORMS.get(id)).containsEntry("f0", OtherWriter.value("x"));
  }

  @Test
  void aWidePatchDoesNotReviveAnItem() {
    create("gone", 1);
    SERVICE.network.inject(Faults.before(() -> FORMS.delete("gone")).on("UpdateItem"));

    SERVICE.send("PATCH", "/forms/gone", filled(FIELDS, "y")).expect(404);

    assertThat(FORMS.get("gone")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 120, FIELDS})
  void aPatchOfAnyWidthKeepsTheKeys(int fields) {
    String id = "p" + fields;
    create(id, FIELDS - 1);

    Answer patched = SERVICE.send("PATCH", "/forms/" + id, filled(fields, "y")).expect(200);

    assertThat(patched.text("f" + (fields - 1))).isEqualTo("y");
    assertThat(SERVICE.walk("/forms?blank=true").contains(id)).isEqualTo(fields < FIELDS);
  }

  @Test
  void theKeeperAndEveryReadTakeAllFields() {
    FORMS.put("r", "f699", "last", "step", "s150");

    SERVICE.settle("forms");

    for (String list : List.of("blank", "early")) {
      assertThat(SERVICE.get("/forms?fields=*&" + list + "=true").rows())
          .filteredOn(row -> Answer.id(row).equals("r"))
          .extracting(row -> row.path("f699").asText())
          .containsExactly("last");
    }
  }

  private static Answer create(String id, int fields) {
    Map<String, Object> item = filled(fields, "x");
    item.putAll(Map.of("id", id, "meta", Map.of("a", List.of(1)), "tags", List.of("b", "a")));
    return SERVICE.send("POST", "/forms", item).expect(201);
  }

  private static Map<String, Object> filled(int fields, String value) {
    return IntStream.range(0, fields).boxed().collect(toMap(i -> "f" + i, i -> value));
  }

  private static String each(int count, IntFunction<String> one) {
    return IntStream.range(0, count).mapToObj(one).collect(joining(", "));
  }
}
