package dev.leanindex.functions.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.typed.Items;
import dev.leanindex.indexes.typed.Patch;
import dev.leanindex.indexes.write.Reconciler;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Faults;
import java.time.Clock;
import java.time.Duration;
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
  private static final Service SERVICE =
      Service.declared(
          """
          {'tables': {'jobs': {'key': ['id'], 'ttl': 'expires',
            'indexes': {'free': {'key': ['freeBucket', 'id']}},
            'entities': {'jobs': {'key': ['{id}'],
              'fields': {'id': 'id', 'note': {'type': 'text', 'max': 20}, 'worker': 'keyText',
                         'held': 'flag', 'version': {'type': 'number', 'version': true}},
              'indexes': {'free': {'key': ['FREE', '{id}'], 'selectedBy': 'free',
                                   'when': {'worker': {'present': false}}}},
              'actions': {'hold': {'enters': {'held': true}, 'set': {'held': true}}},
              'claim': {'selectedBy': 'free', 'field': 'worker'}}}}}}
          """);
  private static final OtherWriter JOBS = SERVICE.stored("jobs");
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

  private final Items<Note> notes =
      Items.of(SERVICE.client(), SERVICE.deployed("jobs"), Note.class);
  private Job held;

  @BeforeEach
  void theApplicationHasReadOurItem() {
    SERVICE.network.heal();
    JOBS.delete("j");
    SERVICE.send("POST", "/jobs", "{'id':'j','note':'first'}").expect(201);
    held = read();
    assertThat(held.getVersion()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      textBlock =
          """
          PATCH, /jobs/j, {'note':'ours'}, Accept, 1
          PATCH, /jobs/j, {'note':null}, Accept, 1
          PATCH, /jobs/j, {'note':'ours'}, If-Match, 2
          POST, /jobs/j/hold, , Accept, 1
          POST, /jobs/-/claim, {'worker':'ann'}, Accept, 2
          """)
  void aStaleWriteFailsAfterOurs(
      String method, String path, String body, String header, int calls) {
    Answer answer = SERVICE.send(method, path, body, header, "*").expect(200);

    assertThat(answer.body().get("version").asInt()).isEqualTo(2);
    assertThat(answer.writeCalls()).isEqualTo(calls);
    assertStale(2);
  }

  @Test
  void andAfterThoseOfTheLibrary() {
    assertThat(notes.patch(notes.key("j"), Patch.of("note", "ours")).version()).isEqualTo(2);
    assertStale(2);

    new Writer(SERVICE.client(), SERVICE.deployed("jobs"), Clock.systemUTC())
        .restore(Map.of("id", "j", "version", 1), true, Budget.of(Duration.ofMinutes(1)));
    assertStale(3);
  }

  @Test
  void andAfterACreateOverTheExpiredItem() {
    JOBS.set("j", "expires", Instant.now().getEpochSecond() - 60);
    SERVICE.network.inject(Faults.loseReply().on("PutItem", 1));

    Answer answer = SERVICE.send("POST", "/jobs", "{'id':'j'}").expect(201);

    assertThat(answer.body().get("version").asInt()).isEqualTo(2);
    assertStale(2);
  }

  @Test
  void anItemWithoutANumberThereGetsOne() {
    JOBS.set("j", "version", null);
    held = read();
    assertThat(SERVICE.send("PATCH", "/jobs/j", "{'note':'ours'}").writeCalls()).isEqualTo(1);
    assertStale(1);

    JOBS.set("j", "version", "none");
    SERVICE.send("PATCH", "/jobs/j", "{'note':'again'}").expect(200);
    assertStale(1);
  }

  @Test
  void neitherARepairNorAWriteThatChangesNothingCounts() {
    JOBS.set("j", "freeBucket", null);
    Reconciler.Result repair =
        new Reconciler(SERVICE.client(), SERVICE.deployed("jobs"))
            .reconcile(JOBS.get("j"), Budget.of(Duration.ofMinutes(1)));
    SERVICE.send("PATCH", "/jobs/j", "{'note':'first'}").expect(200);

    assertThat(repair.outcome()).isEqualTo(Reconciler.Outcome.REPAIRED);
    assertThat(APPLICATION.updateItem(held).getVersion()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Accept", "If-Match"})
  void aWriteOfTheApplicationJustBeforeOursIsCounted(String header) {
    SERVICE.network.inject(Faults.before(() -> APPLICATION.updateItem(held)).on("UpdateItem", 1));

    SERVICE.send("PATCH", "/jobs/j", "{'held':true}", header, "*").expect(200);

    assertStale(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Accept", "If-Match"})
  void aLostReplyAddsOne(String header) {
    SERVICE.network.inject(Faults.loseReply().on("UpdateItem", 1));

    SERVICE.send("PATCH", "/jobs/j", "{'note':'ours'}", header, "*").expect(200);

    assertStale(2);
  }

  @Test
  void callersCannotSetIt() {
    SERVICE.send("POST", "/jobs", "{'version':1}").expect(400);
    SERVICE.send("PATCH", "/jobs/j", "{'version':9}").expect(400);
    SERVICE.send("PATCH", "/jobs/j", "{'version':null}").expect(400);
    assertThatThrownBy(() -> notes.create(new Note("k", "copy", 9L)))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("version is kept by the service");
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
