package dev.leanindex.operations.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.report.Tally;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.operations.JobOptions;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** Which checkpoint a job resumes from, and which it leaves alone. */
class CheckpointsTest {
  @TempDir Path folder;

  private final OtherWriter table = create();

  @Test
  void aCheckpointThatWasMadeUnderOtherRulesIsRefused() throws IOException {
    Path file = checkpoint(1, Instant.EPOCH);
    Files.writeString(
        file, Files.readString(file).replace("\"command\"", "\"rules\": \"older\", \"command\""));

    assertRefused(() -> run(repair().checkpointFile(file)), "another declaration");
  }

  @Test
  void aCheckpointOfFormatOneIsResumed() throws IOException {
    table.put("t1", "status", "open", "openedAt", "2026-06-23T09:14:00.000Z");
    Path file = checkpoint(1, Instant.EPOCH);
    Captured log = new Captured();

    Tally tally =
        run(repair().checkpointFile(file).options(JobOptions.DEFAULT.withLog(log::println)));

    assertThat(log.text()).contains("Resuming from 1970-01-01T00:00:00Z, after 900 items");
    assertThat(List.of(tally.scanned(), tally.drifted(), tally.repaired()))
        .containsExactly(900L, 8L, 8L);
    assertThat(table.scan("open-tickets-index")).map(table::id).containsExactly("t1");
    assertThat(file).doesNotExist();
  }

  @Test
  void aCheckpointThatNobodyNamedIsFoundAgainForADay() throws IOException {
    Path own = Files.createDirectory(folder.resolve("checkpoints")).resolve(fileName("repair"));

    Files.move(checkpoint(1, Instant.now()), own);
    assertThat(run(audit()).scanned()).isZero();
    assertThat(run(repair()).scanned()).isEqualTo(900);

    Files.move(checkpoint(1, Instant.now()), own);
    assertThat(run(repair().restart(true)).scanned()).isZero();

    Files.move(checkpoint(1, Instant.now().minus(Duration.ofHours(25))), own);
    assertThat(run(repair()).scanned()).isZero();
  }

  @Test
  void aCheckpointForSomethingElseIsRefusedAndKept() throws IOException {
    Path file = checkpoint(1, Instant.now());
    SweepJob repair = repair().checkpointFile(file);

    assertRefused(() -> run(audit().checkpointFile(file)), "was made for the command repair");
    assertRefused(() -> repair.run(target(table, 2)), "was made for other settings");
    assertRefused(() -> repair.run(target(create(), 1)), "another table");
    Files.writeString(file, Files.readString(file).replace("\"drifted\": 8,", ""));
    assertRefused(() -> run(repair), "is damaged");
    checkpoint(2, Instant.now());
    assertRefused(() -> run(repair), "has format version 2");
    assertThat(repair.restart(true).run(target(table, 1)).isClean()).isTrue();
  }

  @Test
  void aFileThatIsNoCheckpointIsNeverReplaced() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes");

    assertRefused(() -> run(repair().checkpointFile(notes).restart(true)), "is not a checkpoint");
    assertRefused(() -> run(repair().checkpointFile(folder)), "is a folder");
    assertThat(notes).hasContent("my notes");
  }

  @Test
  void aRepairDiscardsWhatAnInterruptedAuditHadFound() throws IOException {
    Path saved = Files.createDirectory(folder.resolve("checkpoints")).resolve(fileName("audit"));
    Files.writeString(saved, "{}");

    run(repair());

    assertThat(saved).doesNotExist();
  }

  private SweepJob audit() {
    return SweepJob.audit(Tickets.RESOURCE).checkpointFolder(folder.resolve("checkpoints"));
  }

  private SweepJob repair() {
    return SweepJob.repair(Tickets.RESOURCE).checkpointFolder(folder.resolve("checkpoints"));
  }

  private Tally run(SweepJob job) throws IOException {
    return job.run(target(table, 1)).tally();
  }

  /** It has the engine's shared client, and so stays open. */
  private static Target target(OtherWriter tickets, int shards) {
    Map<String, String> settings =
        Map.of("ticketsTable", tickets.name(), "ticketShards", "" + shards);
    return Target.of(
        "the test engine", tickets.client(), Settings.of(Catalog.standard(), settings));
  }

  private static OtherWriter create() {
    CreateTableRequest request =
        DeployedTable.of(Tickets.RESOURCE.table(), "tickets").createTableRequest();
    return new OtherWriter(TestEngine.shared().createTable(request), List.of("ticketId"));
  }

  private String fileName(String command) {
    return command + "-" + Digest.hex(scope(), 8) + ".json";
  }

  /** The table, its stream, the settings and the digest that 0.1.0 made of the declaration. */
  private List<String> scope() {
    TableDescription live = table.client().describeTable(r -> r.tableName(table.name())).table();
    return List.of(
        live.tableArn() + " " + live.creationDateTime(),
        live.latestStreamArn(),
        "shards written: 1, left out: []",
        "33dfa9268d7f399f");
  }

  /** Written out by hand, so that renaming a record's component cannot change the format unseen. */
  private Path checkpoint(int version, Instant savedAt) throws IOException {
    List<String> scope = scope();
    return Files.writeString(
        folder.resolve("progress.json"),
        """
        {"format": "leanindex-checkpoint", "version": %d, "savedAt": %d,
         "binding": {"command": "repair", "table": "%s", "stream": "%s",
                     "settings": "shards written: 1, left out: []", "declaration": "%s"},
         "progress": {
           "segments": [{"scanned": true, "after": [], "pending": [["t1"]]}],
           "tally": {"scanned": 900, "drifted": 8, "repaired": 7, "overtaken": 0, "unfixable": 0,
             "rejected": {"count": 0, "examples": []},
             "findings": [{"index": "open-tickets-index", "kind": "MISSING",
               "cases": {"count": 8, "examples": [{"key": ["t1"], "reason": "openBucket is missing"}]}}],
             "consumed": {"readUnits": 9, "writeUnits": 7, "failedWrites": 0, "indexWriteUnits": 14}}}}
        """
            .formatted(version, savedAt.toEpochMilli(), scope.get(0), scope.get(1), scope.get(3)));
  }

  private static void assertRefused(ThrowingCallable run, String message) {
    assertThatThrownBy(run).isInstanceOf(OperationFailure.class).hasMessageContaining(message);
  }
}
