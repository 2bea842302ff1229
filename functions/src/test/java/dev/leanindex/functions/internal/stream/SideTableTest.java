package dev.leanindex.functions.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.fixtures.Notes;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.testkit.faults.Faults;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SideTableTest {
  private final Notes notes = new Notes();
  private final Service service = notes.service;

  @Test
  void fiftyRecordsShareARead() {
    IntStream.range(0, 51).forEach(i -> notes.put("n" + i, i, "a"));
    notes.settle();
    IntStream.range(0, 51).forEach(i -> notes.table.set("n" + i, "text", "Edited"));

    service.settle("notes");

    assertThat(service.operations()).containsExactly("BatchGetItem", "BatchGetItem");
  }

  @Test
  void aLateRecordNeitherUndoesAChangeNorRevivesAnItem() {
    notes.put("n1", 1, "old");
    notes.put("n2", 2, "old");
    List<JsonNode> late = service.records("notes");
    notes.put("n1", 1, "new");
    notes.table.delete("n2");
    notes.settle();

    assertThat(service.deliver(late)).isEmpty();

    assertThat(service.operations()).containsExactly("BatchGetItem");
    assertThat(notes.rows()).containsExactly("new:n1");
  }

  @Test
  void aRemovalLeavesNothingBehind() {
    notes.put("n1", 1, "a", "b");
    notes.settle();
    notes.table.delete("n1");

    notes.settle();

    assertThat(notes.side.scan(null)).isEmpty();
  }

  @Test
  void tooManyMembersOfAnotherWriterAreUnfixableAndBlockNoOtherChange() {
    notes.put("n1", 1, "t0");
    notes.settle();
    notes.put("n1", 1, tags(101).toArray(String[]::new));
    service.logged();

    notes.settle();

    assertThat(service.logged().get(0).at("/unfixable/0").asText())
        .isEqualTo("notes/n1: byTag: tags must be a set of at most 100 members");
    assertThat(notes.side.scan(null)).isEmpty();
    service.send("PATCH", "/notes/n1", "{'text': 'Edited'}").expect(200);
  }

  @Test
  void aRecordWhoseRowsCannotBeWrittenIsRetried() {
    notes.put("n1", 1, "a");
    List<JsonNode> records = service.records("notes");
    service.network.inject(Faults.deny().on("BatchWriteItem", 1));

    assertThat(service.deliver(records)).hasSize(1);
    assertThat(service.deliver(records)).isEmpty();
  }

  @Test
  void withoutItsSideTableAListIsNotReadyAndItsRecordsAreRetried() {
    service.client().deleteTable(table -> table.tableName(notes.side.name()));
    notes.put("n1", 1, "a");

    service.get("/notes?tags=a").expectProblem(503, "index-not-ready");
    assertThat(service.deliver(service.records("notes"))).hasSize(1);
  }

  private static List<String> tags(int count) {
    return IntStream.range(0, count).mapToObj(i -> "t" + i).toList();
  }
}
