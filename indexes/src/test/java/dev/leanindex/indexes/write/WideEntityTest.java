package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.NOT_FOUND;
import static dev.leanindex.indexes.Refusal.Reason.PRECONDITION_FAILED;
import static dev.leanindex.indexes.fixtures.LiveTable.values;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Entities, rules and choices that are more than one of DynamoDB's expressions can name. */
class WideEntityTest {
  private static final int FIELDS = 700;
  private static final LiveTable FORMS = LiveTable.of(forms());
  private static final OtherWriter STORED = FORMS.stored;

  @AfterEach
  void heal() {
    FORMS.network.heal();
  }

  @Test
  void aPreconditionHoldsForAPatchAndADelete() {
    create("a", 150);
    STORED.set("a", "note", AttributeValue.fromNul(true));
    Precondition first = FORMS.unchanged("a");

    Item patched = FORMS.patch("a", first, values("f0", "y", "f1", null));

    assertThat(FORMS.spent().calls()).isEqualTo(2);
    assertThat(STORED.get("a")).containsEntry("f0", OtherWriter.value("y")).doesNotContainKey("f1");
    assertRefused(PRECONDITION_FAILED, () -> FORMS.delete("a", first));
    FORMS.delete("a", Precondition.hasVersion(patched.version()));
    assertThat(STORED.get("a")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"patch, f149", "patch, f699", "delete, f149", "delete, meta"})
  void aPreconditionSeesAnyFieldChangeJustBeforeTheWrite(String write, String field) {
    String id = write + field;
    Precondition unchanged = Precondition.hasVersion(create(id, 150).version());
    FORMS.network.inject(
        Faults.before(() -> STORED.set(id, field, "theirs"))
            .when(call -> !call.operation().equals("GetItem")));

    assertRefused(
        PRECONDITION_FAILED,
        write.equals("patch")
            ? () -> FORMS.patch(id, unchanged, Map.of("f0", "y"))
            : () -> FORMS.delete(id, unchanged));

    assertThat(STORED.get(id)).containsEntry("f0", OtherWriter.value("x"));
  }

  @Test
  void aWidePatchDoesNotReviveAnItem() {
    create("gone", 1);
    FORMS.network.inject(Faults.before(() -> STORED.delete("gone")).on("UpdateItem"));

    assertRefused(NOT_FOUND, () -> FORMS.patch("gone", Precondition.NONE, filled(FIELDS, "y")));

    assertThat(STORED.get("gone")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 120, FIELDS})
  void aPatchOfAnyWidthKeepsTheKeys(int fields) {
    String id = "p" + fields;
    create(id, FIELDS - 1);

    Item patched = FORMS.patch(id, Precondition.NONE, filled(fields, "y"));

    assertThat(patched.values()).containsEntry("f" + (fields - 1), "y");
    assertThat(FORMS.walk(FORMS.where("blank", true)).contains(id)).isEqualTo(fields < FIELDS);
  }

  @Test
  void aRepairAndEveryReadTakeAllFields() {
    STORED.put("r", "f699", "last", "step", "s150");
    FORMS.settle();

    for (String list : List.of("blank", "early")) {
      assertThat(FORMS.page(FORMS.where(list, true)).items())
          .filteredOn(item -> FORMS.idOf(item).equals("r"))
          .extracting(item -> item.values().get("f699"))
          .containsExactly("last");
    }
  }

  private static Item create(String id, int fields) {
    Map<String, Object> item = filled(fields, "x");
    item.putAll(Map.of("id", id, "meta", Map.of("a", List.of(1)), "tags", List.of("b", "a")));
    return FORMS.create(item);
  }

  private static Map<String, Object> filled(int fields, String value) {
    return IntStream.range(0, fields).boxed().collect(toMap(i -> "f" + i, i -> value));
  }

  private static Table forms() {
    Field id = Field.id("id");
    Field step =
        Field.choice("step", IntStream.range(0, 400).mapToObj(i -> "s" + i).toArray(String[]::new));
    Field[] many =
        IntStream.range(0, FIELDS).mapToObj(i -> Field.text("f" + i, 9)).toArray(Field[]::new);
    return Table.keyedBy("forms", id)
        .fields(Field.map("meta"), Field.text("tags").set(), Field.text("note"), step)
        .fields(many)
        .indexes(
            Index.on("blank", DerivedKey.of("blankBucket", "BLANK"), id)
                .when(Rule.anyOf(Stream.of(many).map(Rule::isAbsent).toArray(Rule[]::new)))
                .selectedByFlag("blank")
                .includingAll(),
            Index.on("early", DerivedKey.of("earlyBucket", "EARLY"), id)
                .when(Rule.isLessThan(step, "s200"))
                .selectedByFlag("early"))
        .build();
  }
}
