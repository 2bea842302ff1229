package dev.leanindex.cli.audit;

import static dev.leanindex.cli.LegacyTickets.ticket;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.Commands;
import dev.leanindex.cli.LegacyTickets;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

class AuditCommandsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;
  private final LegacyTickets table = LegacyTickets.indexed();

  @Test
  void anAuditFindsWhatARepairFixes() throws IOException {
    table.put(ticket("t1", "open"));
    table.put(ticket("t2", "resolved"));

    Commands.Result audit = run("audit");
    Commands.Result repair = run("repair", "--json", "--max-write-units=100", "--segments=1");

    assertThat(audit.exitCode()).isEqualTo(1);
    assertThat(audit.out())
        .startsWith(table.name() + ": 2 scanned, 1 drifted, 0 unfixable\n")
        .contains("open-tickets-index\n  1 missing\n    t1: openBucket is missing\n");
    assertThat(repair.exitCode()).isZero();
    JsonNode json = JSON.readTree(repair.out());
    assertThat(
            Stream.of("scanned", "drifted", "repaired", "unfixable").map(m -> json.get(m).asInt()))
        .containsExactly(2, 1, 1, 0);
    assertThat(json.at("/indexes/open-tickets-index/missing").toString())
        .isEqualTo(
            "{\"count\":1,\"examples\":[{\"id\":\"t1\",\"reason\":\"openBucket is missing\"}]}");
    assertThat(json.get("consumed").toString())
        .isEqualTo(
            "{\"readUnits\":0.5,\"writeUnits\":1.0,\"failedWrites\":0,\"calculatedIndexWriteUnits\":2}");
    assertThat(table.ids("open-tickets-index")).containsExactly("t1");
    assertThat(run("audit").exitCode()).isZero();
    assertThat(folder.resolve("checkpoints")).isEmptyDirectory();
  }

  @Test
  void anItemThatWouldMakeALeftOutIndexRejectWritesIsAFinding() {
    LegacyTickets bare = LegacyTickets.bare();
    Map<String, AttributeValue> odd = ticket("t1", "resolved");
    odd.put("customerId", fromN("42"));
    bare.put(odd);

    Commands.Result repair =
        new Commands(folder).run(bare.command("repair", "-c", "skipIndexes=tickets-by-customer"));

    assertThat(repair.exitCode()).isEqualTo(1);
    assertThat(repair.out())
        .contains("tickets-by-customer (left out)", "rejects", "t1: customerId is of type N, not S")
        .contains("Index write units, calculated: 0");
  }

  @Test
  void idsCannotDriveTheTerminal() throws IOException {
    String id = "a\u001b[2J\r\n\u009b\u007f\u202e\\é";
    table.put(ticket(id, "open"));

    String json = run("audit", "--json").out().strip();

    assertThat(run("audit").out())
        .contains(
            String.join(
                "\\", "a", "u001B[2J", "u000D", "u000A", "u009B", "u007F", "u202E", "u005Cé: "));
    assertThat(json).matches("[ -~]+");
    assertThat(JSON.readTree(json).findValue("id").asText()).isEqualTo(id);
  }

  @Test
  void aCheckpointThatWasMadeUnderOtherRulesIsRefused() throws IOException {
    Path file = checkpoint(1, Instant.EPOCH);
    Files.writeString(
        file, Files.readString(file).replace("\"command\"", "\"rules\": \"older\", \"command\""));

    assertRefused(run("repair", "--checkpoint", file.toString()), "another declaration");
  }

  @Test
  void aCheckpointOfFormatOneIsResumed() throws IOException {
    table.put(ticket("t1", "open"));
    Path file = checkpoint(1, Instant.EPOCH);

    Commands.Result repair = run("repair", "--json", "--checkpoint", file.toString());

    assertThat(repair.err()).contains("Resuming from 1970-01-01T00:00:00Z, after 900 items");
    assertThat(repair.out()).contains("\"scanned\":900,\"drifted\":8,\"repaired\":8");
    assertThat(table.ids("open-tickets-index")).containsExactly("t1");
    assertThat(file).doesNotExist();
  }

  @Test
  void aCheckpointThatNobodyNamedIsFoundAgainForADay() throws IOException {
    Path own = Files.createDirectory(folder.resolve("checkpoints")).resolve(fileName("repair"));

    Files.move(checkpoint(1, Instant.now()), own);
    assertThat(run("audit").out()).contains(": 0 scanned");
    assertThat(run("repair").out()).contains(": 900 scanned");

    Files.move(checkpoint(1, Instant.now()), own);
    assertThat(run("repair", "--restart").out()).contains(": 0 scanned");

    Files.move(checkpoint(1, Instant.now().minus(Duration.ofHours(25))), own);
    assertThat(run("repair").out()).contains(": 0 scanned");
  }

  @Test
  void aCheckpointForSomethingElseIsRefusedAndKept() throws IOException {
    Path file = checkpoint(1, Instant.now());
    String option = "--checkpoint=" + file;

    assertRefused(run("audit", option), "was made for the command repair");
    assertRefused(run("repair", option, "-c", "ticketShards=2"), "was made for other settings");
    assertRefused(
        new Commands(folder).run(LegacyTickets.indexed().command("repair", option)),
        "another table");
    Files.writeString(file, Files.readString(file).replace("\"drifted\": 8,", ""));
    assertRefused(run("repair", option), "is damaged");
    checkpoint(2, Instant.now());
    assertRefused(run("repair", option), "has format version 2");
    assertThat(run("repair", option, "--restart").exitCode()).isZero();
  }

  @Test
  void aFileThatIsNoCheckpointIsNeverReplaced() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes");

    assertRefused(run("repair", "--checkpoint=" + notes, "--restart"), "is not a checkpoint");
    assertRefused(run("repair", "--checkpoint=" + folder), "is a folder");
    assertThat(notes).hasContent("my notes");
  }

  @ParameterizedTest
  @CsvSource({
    "--segments=0,--segments must be from 1 to 32",
    "--segments=33,--segments must be from 1 to 32",
    "--max-read-units=0,not a number above 0",
    "--max-write-units=NaN,not a number above 0",
    "-c=ticketsTable=absent,there is no table absent"
  })
  void mistakesAreNamed(String option, String message) {
    assertRefused(run("repair", option), message);
  }

  @Test
  void aTableWithAnotherKeyIsNotTouched() {
    LegacyTickets posts =
        LegacyTickets.create(
            DeployedTable.of(Posts.RESOURCE.table(), "posts").createTableRequest());

    assertRefused(
        new Commands(folder).run(posts.command("repair")),
        "is keyed by postId (S), but tickets is declared with ticketId (S)");
  }

  @Test
  void aRepairDiscardsWhatAnInterruptedAuditHadFound() throws IOException {
    Path saved = Files.createDirectory(folder.resolve("checkpoints")).resolve(fileName("audit"));
    Files.writeString(saved, "{}");

    run("repair");

    assertThat(saved).doesNotExist();
  }

  private Commands.Result run(String command, String... options) {
    return new Commands(folder).run(table.command(command, options));
  }

  private String fileName(String command) {
    return command + "-" + Digest.hex(scope(), 8) + ".json";
  }

  /** The table, its stream, the settings and the digest that 0.1.0 made of the declaration. */
  private List<String> scope() {
    TableDescription live =
        LegacyTickets.CLIENT.describeTable(r -> r.tableName(table.name())).table();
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

  private static void assertRefused(Commands.Result result, String message) {
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
  }
}
