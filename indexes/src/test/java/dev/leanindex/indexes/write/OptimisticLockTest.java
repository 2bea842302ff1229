package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.Refusal.Reason.INVALID;
import static dev.leanindex.indexes.fixtures.LiveTable.READ_FIRST;
import static dev.leanindex.indexes.fixtures.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.typed.Items;
import dev.leanindex.indexes.typed.Patch;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbEnhancedClient;
import software.amazon.awssdk.enhanced.dynamodb.DynamoDbTable;
import software.amazon.awssdk.enhanced.dynamodb.TableSchema;
import software.amazon.awssdk.enhanced.dynamodb.extensions.annotations.DynamoDbVersionAttribute;
import software.amazon.awssdk.enhanced.dynamodb.mapper.annotations.DynamoDbBean;
import software.amazon.awssdk.enhanced.dynamodb.mapper.annotations.DynamoDbPartitionKey;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;

/** Beside an application on the SDK's enhanced client, whose lock is declared as a version. */
public class OptimisticLockTest {
  private static final Field ID = Field.id("id");
  private static final Field WORKER = Field.keyText("worker");
  private static final Field HELD = Field.flag("held");
  private static final Table.Builder ENTITY =
      Table.keyedBy("jobs", ID)
          .fields(Field.text("note", 20), WORKER, HELD, Field.number("version").version())
          .indexes(
              Index.on("free", DerivedKey.of("freeBucket", "FREE"), ID)
                  .when(Rule.isAbsent(WORKER))
                  .selectedByFlag("free"));
  private static final LiveTable OURS =
      LiveTable.of(
          PhysicalTable.named("jobs").ttl("expires").entity(ENTITY).build().entity("jobs"));
  private static final OtherWriter JOBS = OURS.stored;
  private static final DynamoDbTable<Job> APPLICATION =
      DynamoDbEnhancedClient.builder()
          .dynamoDbClient(TestEngine.shared().client())
          .build()
          .table(JOBS.name(), TableSchema.fromBean(Job.class));

  /** As the application has it. */
  @DynamoDbBean
  public static class Job {
    private String id;
    private String note;
    private Long version;

    @DynamoDbPartitionKey
    public String getId() {
      return id;
    }

    public void setId(String id) {
      this.id = id;
    }

    public String getNote() {
      return note;
    }

    public void setNote(String note) {
      this.note = note;
    }

    @DynamoDbVersionAttribute
    public Long getVersion() {
      return version;
    }

    public void setVersion(Long version) {
      this.version = version;
    }
  }

  record Note(String id, String note, Long version) {}

  private final Items<Note> notes = Items.of(OURS.client, OURS.deployed, Note.class);
  private Job held;

  @BeforeEach
  void theApplicationHasReadOurItem() {
    OURS.network.heal();
    JOBS.delete("j");
    OURS.create("id", "j", "note", "first");
    held = read();
    assertThat(held.getVersion()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"patch, 1", "removal, 1", "conditional patch, 2", "action, 1", "claim, 2"})
  void aStaleWriteFailsAfterOurs(String write, int calls) {
    Item written =
        switch (write) {
          case "patch" -> OURS.patch("j", "note", "ours");
          case "removal" -> OURS.patch("j", "note", null);
          case "conditional patch" -> OURS.patch("j", READ_FIRST, Map.of("note", "ours"));
          case "action" ->
              OURS.apply("j", Action.entering("hold", Rule.is(HELD, true), HELD, true));
          default -> OURS.claim(OURS.where("free", true), "worker", "ann").orElseThrow();
        };

    assertThat(written.values()).containsEntry("version", BigDecimal.valueOf(2));
    assertThat(OURS.spent().calls()).isEqualTo(calls);
    assertStale(2);
  }

  @Test
  void andAfterThoseOfRecordsAndARestore() {
    assertThat(notes.patch(notes.key("j"), Patch.of("note", "ours")).version()).isEqualTo(2);
    assertStale(2);

    OURS.writer().restore(Map.of("id", "j", "version", 1), true, OURS.budget());
    assertStale(3);
  }

  @Test
  void andAfterACreateOverTheExpiredItem() {
    JOBS.set("j", "expires", Instant.now().getEpochSecond() - 60);
    OURS.network.inject(Faults.loseReply().on("PutItem", 1));

    Item created = OURS.create("id", "j");

    assertThat(created.values()).containsEntry("version", BigDecimal.valueOf(2));
    assertStale(2);
  }

  @Test
  void anItemWithoutANumberThereGetsOne() {
    JOBS.set("j", "version", null);
    held = read();
    OURS.patch("j", "note", "ours");
    assertThat(OURS.spent().calls()).isEqualTo(1);
    assertStale(1);

    JOBS.set("j", "version", "none");
    OURS.patch("j", "note", "again");
    assertStale(1);
  }

  @Test
  void neitherARepairNorAWriteThatChangesNothingCounts() {
    JOBS.set("j", "freeBucket", null);
    Reconciler.Result repair = OURS.reconcile(JOBS.get("j"));
    OURS.patch("j", "note", "first");

    assertThat(repair.outcome()).isEqualTo(Reconciler.Outcome.REPAIRED);
    assertThat(APPLICATION.updateItem(held).getVersion()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriteOfTheApplicationJustBeforeOursIsCounted(boolean readsFirst) {
    OURS.network.inject(Faults.before(() -> APPLICATION.updateItem(held)).on("UpdateItem", 1));

    OURS.patch("j", readsFirst ? READ_FIRST : Precondition.NONE, Map.of("held", true));

    assertStale(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLostReplyAddsOne(boolean readsFirst) {
    OURS.network.inject(Faults.loseReply().on("UpdateItem", 1));

    OURS.patch("j", readsFirst ? READ_FIRST : Precondition.NONE, Map.of("note", "ours"));

    assertStale(2);
  }

  @Test
  void callersCannotSetIt() {
    assertRefused(INVALID, () -> OURS.create("version", 1));
    assertRefused(INVALID, () -> OURS.patch("j", "version", 9));
    assertRefused(INVALID, () -> OURS.patch("j", "version", null));
    assertRefused(INVALID, () -> notes.create(new Note("k", "copy", 9L)))
        .contains("version is kept by the service");
  }

  @Test
  void anEntityHasOneAtMost() {
    Table.Builder two =
        Table.keyedBy("jobs", Field.id("id"))
            .fields(Field.number("a").version(), Field.number("b").version());

    assertThatThrownBy(two::build).hasMessageContaining("b is a version, so it cannot be beside a");
  }

  private void assertStale(long version) {
    assertThatThrownBy(() -> APPLICATION.putItem(held))
        .isInstanceOf(ConditionalCheckFailedException.class);
    assertThatThrownBy(() -> APPLICATION.updateItem(held))
        .isInstanceOf(ConditionalCheckFailedException.class);
    assertThat(read().getVersion()).isEqualTo(version);
  }

  private static Job read() {
    return APPLICATION.getItem(get -> get.key(key -> key.partitionValue("j")).consistentRead(true));
  }
}
