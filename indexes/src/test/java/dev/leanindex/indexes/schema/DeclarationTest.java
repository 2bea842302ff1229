package dev.leanindex.indexes.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchIllegalArgumentException;

import dev.leanindex.indexes.internal.changes.KeyChanges;
import dev.leanindex.indexes.internal.placement.Placement;
import dev.leanindex.indexes.internal.placement.Placements;
import dev.leanindex.indexes.read.Selection;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class DeclarationTest {
  private static final Field ID = Field.id("id");
  private static final Field OWNER = Field.keyText("owner");
  private static final Field DUE = Field.time("due", TimeForm.EPOCH_MILLIS);
  private static final Field PAID = Field.flag("paid");
  private static final DerivedKey BUCKET = DerivedKey.bucket("bucket", "B");

  @Test
  void aMistakeThatWouldShowAsWrongRowsIsRefusedByName() {
    Index paid = Index.on("paid", BUCKET, DUE).when(Rule.isTrue(PAID)).selectedBy("paid");

    refused("partition key must be derived", Index.on("i", OWNER, DUE).when(Rule.isTrue(PAID)));
    refused("would overwrite a field", Index.on("i", DerivedKey.copy("owner", OWNER), DUE));
    refused("uses other, which is not declared", Index.on("i", Field.keyText("other"), DUE));
    refused("cannot have the flag paid as a key", Index.on("i", PAID, DUE));

    refused("cannot sort by a bucket", Index.on("i", OWNER, DerivedKey.bucket("b", ID)));
    assertThatThrownBy(() -> DerivedKey.bucket("b", OWNER)).hasMessageContaining("without #");

    refused("under another rule", paid, Index.on("all", BUCKET, DUE).selectedBy("all"));
    refused("declares paid twice", paid, paid);
  }

  @Test
  void whatStopsAFileStopsADeclarationInJava() {
    Field status = Field.choice("status", "open", "resolved");
    Field count = Field.number("count");
    Field to = Field.keyText("to");
    Field touched = Field.time("touched", TimeForm.ISO_TEXT).touchedByEveryWrite();
    Rule wrong = Rule.isNoneOf(status, "resovled").and(Rule.isOneOf(count, "1"));
    Table.Builder bills =
        Table.keyedBy("bills", ID, touched)
            .fields(status, count, to, DUE, Field.text("leanindexToken"))
            .indexes(
                Index.on("open", BUCKET, DUE).when(wrong).selectedBy("open"),
                Index.on("inbox", to, DUE));

    assertThat(catchIllegalArgumentException(bills::build).getMessage().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("touched is set by writes"),
            line -> assertThat(line).contains("Writes keep leanindexToken for themselves"),
            line -> assertThat(line).contains("'resovled'. Did you mean resolved?"),
            line -> assertThat(line).contains("count is no text", "Use Rule.is"),
            line -> assertThat(line).contains("inbox is selected by to", "storedAs"));
  }

  @Test
  void anIndexOnTheTablesPartitionKeyAnswersFirstIfItHoldsEveryItem() {
    Selection whole = bills(DUE.required());
    Selection sparse = bills(DUE);

    assertThat(whole.list().name()).isEqualTo("due");
    assertThat(whole.on("table").list().isTableItself()).isTrue();
    assertThat(sparse.list().isTableItself()).isTrue();
    assertThat(sparse.on("due").list().name()).isEqualTo("due");
  }

  private static Selection bills(Field due) {
    Table table =
        Table.keyedBy("bills", OWNER, ID).fields(due).indexes(Index.on("due", OWNER, due)).build();
    return Selection.of(table, "owner", "ann");
  }

  @Test
  void aSortKeyThatTwoIndexesShareStaysWhileEitherNeedsIt() {
    DerivedKey queued = DerivedKey.copy("queuedAt", DUE);
    Table table =
        table(
            Index.on("paid", BUCKET, queued).when(Rule.isTrue(PAID)).selectedBy("paid"),
            Index.on("owned", DerivedKey.copy("ownerKey", OWNER), queued));
    AttributeValue one = AttributeValue.fromN("1");
    AttributeValue ann = AttributeValue.fromS("ann");

    KeyChanges changes =
        KeyChanges.of(
            Deployment.of(table.physical(), "t"),
            Map.of("id", ann, "owner", ann, "due", one, "ownerKey", ann, "queuedAt", one));

    assertThat(changes.isEmpty()).isTrue();
  }

  @Test
  void aValueThatAnIndexWouldRejectIsFoundEvenOnAnItemThatDoesNotBelong() {
    Index paid = Index.on("paid", BUCKET, DUE).when(Rule.isTrue(PAID));

    assertThat(Placements.first(paid, Map.of("due", AttributeValue.fromNul(true))))
        .isEqualTo(new Placement.Unfit("due is of type NULL, not N", true));
    assertThat(Placements.first(paid, Map.of())).isEqualTo(new Placement.Out("paid is not true"));
  }

  private static void refused(String complaint, Index... indexes) {
    assertThatThrownBy(() -> table(indexes))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(complaint);
  }

  private static Table table(Index... indexes) {
    return Table.keyedBy("bills", ID).fields(OWNER, DUE, PAID).indexes(indexes).build();
  }
}
