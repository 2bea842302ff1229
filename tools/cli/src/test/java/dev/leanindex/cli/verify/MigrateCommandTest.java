package dev.leanindex.cli.verify;

import static dev.leanindex.cli.LegacyTickets.CLIENT;
import static dev.leanindex.cli.LegacyTickets.ENDPOINT;
import static dev.leanindex.cli.LegacyTickets.ticket;
import static dev.leanindex.testkit.FakeCloudFormation.STACK;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.cli.Commands;
import dev.leanindex.cli.LegacyTickets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndexDescription;

class MigrateCommandTest {
  private static final String OPEN = "open-tickets-index";
  private static final String NOTES =
      """
      tables:
        notes:
          name: %s
          key: PK
          indexes: {%s}
          entities:
            notes:
              key: "N#{id}"
              fields: {id: id, owner: keyText, tags: set}
              indexes: {%s}
      """;

  @TempDir Path folder;
  private final LegacyTickets tickets = LegacyTickets.bare();
  private final String notes = tickets.name() + "-notes";

  @Test
  void withoutConsentItShowsThePlanAndChangesNothing() {
    tickets.put(ticket("t1", "open"));

    Commands.Result result = migrateTickets();

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).contains("Create " + OPEN);
    assertThat(result.err()).contains("no terminal", "--yes");
    assertThat(indexes(tickets.name())).isEmpty();
    assertThat(tickets.get("t1")).isEqualTo(ticket("t1", "open"));
  }

  @Test
  void keysComeFirstAndAnUndeclaredIndexStays() {
    tickets.put(ticket("t1", "open"));
    tickets.put(ticket("t2", "closed"));
    CLIENT.updateTable(
        r ->
            r.tableName(tickets.name())
                .attributeDefinitions(a -> a.attributeName("subject").attributeType("S"))
                .globalSecondaryIndexUpdates(
                    u ->
                        u.create(
                            c ->
                                c.indexName("theirs")
                                    .keySchema(k -> k.attributeName("subject").keyType("HASH"))
                                    .projection(p -> p.projectionType("KEYS_ONLY")))));

    Commands.Result result = migrateTickets("--yes");

    assertThat(result.exitCode()).as(result.err()).isZero();
    assertThat(result.err())
        .containsSubsequence("Turn on the stream", "repaired 1.", "Create " + OPEN);
    assertThat(result.out()).containsSubsequence(" 1 repaired", " 0 repaired");
    assertThat(tickets.ids(OPEN)).containsExactly("t1");
    assertThat(indexes(tickets.name())).contains("theirs");
    Commands.Result again = migrateTickets();
    assertThat(again.out()).contains("Nothing to migrate");
    assertThat(again.exitCode()).isZero();
  }

  /** DynamoDB would reject them whether or not they are declared, or belong in the index. */
  @ParameterizedTest
  @ValueSource(strings = {"N#1", "stranger"})
  void itStopsBeforeAnIndexThatWouldRejectWrites(String key) throws IOException {
    migrateNotes("", "");
    CLIENT.putItem(r -> r.tableName(notes).item(Map.of("PK", fromS(key), "owner", fromN("7"))));

    Commands.Result stopped = migrateNotes("byOwner: {key: owner}", "byOwner: {}");
    assertThat(stopped.exitCode()).isEqualTo(1);
    assertThat(stopped.out())
        .contains(key + ": owner is of type N, not S", "Stopped before byOwner");
    assertThat(indexes(notes)).isEmpty();

    CLIENT.putItem(r -> r.tableName(notes).item(Map.of("PK", fromS(key), "owner", fromS("7"))));
    assertThat(migrateNotes("byOwner: {key: owner}", "byOwner: {}").exitCode()).isZero();
    assertThat(indexes(notes)).containsExactly("byOwner");
  }

  @Test
  void aSideTableIsMadeAndFilledAlsoForAFurtherList() throws IOException {
    migrateNotes("", "");
    CLIENT.putItem(
        r ->
            r.tableName(notes)
                .item(
                    Map.of(
                        "PK",
                        fromS("N#1"),
                        "owner",
                        fromS("ann"),
                        "tags",
                        AttributeValue.fromSs(List.of("a")))));
    String first = "byTag: {each: tags}";

    assertThat(migrateNotes("", first).exitCode()).isZero();
    assertThat(sideLists()).containsExactly("notes/byTag#a");
    assertThat(
            migrateNotes("", first + ", owned: {each: tags, selectedBy: owned, when: {owner: ann}}")
                .exitCode())
        .isZero();
    assertThat(sideLists()).containsExactly("notes/byTag#a", "notes/owned#a");
  }

  @Test
  void aTableWithAnotherKeyIsLeftAsItIs() throws IOException {
    CLIENT.createTable(LegacyTickets.declared().toBuilder().tableName(notes).build());

    Commands.Result result = migrateNotes("", "");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("needs a person", "A table's key cannot change");
  }

  @Test
  void aStreamThatOthersMayReadIsNotTurnedOff() {
    CLIENT.updateTable(
        r ->
            r.tableName(tickets.name())
                .streamSpecification(s -> s.streamEnabled(true).streamViewType("KEYS_ONLY")));

    assertThat(migrateTickets("--yes").err()).contains("needs a person", "Turn off the stream");
    assertThat(indexes(tickets.name())).isEmpty();
  }

  @Test
  void distributedNeedsAStackAndSaysSoBeforeAnyChange() {
    assertThat(migrateTickets("--yes", "--distributed").err()).contains("give --stack");
    assertThat(migrateTickets("--yes", "--workers=2").err()).contains("goes with --distributed");
    assertThat(indexes(tickets.name())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "PostTable TicketTable CommentsTable | ''             | take CommentsTable out of the stack",
        "PostTable TicketTable PostSideTable | ''             | take PostSideTable out of the stack",
        "PostTable                           | ''             | a new, empty table in the place of",
        "PostTable TicketTable               | ticketsTable   | take TicketTable out of the stack",
        "PostTable TicketTable               | ticketShards   | also change the shards of tickets"
      })
  void noDeployThatWouldLoseATableOrItemsIsRun(String owned, String setting, String why)
      throws Exception {
    try (Rehearsal stack = new Rehearsal(folder)) {
      stack.run("npx cdk deploy -c skipIndexes=" + OPEN);
      stack.aws.outputs().put("OwnedTables", owned);
      stack.cdkJson(
          setting.isEmpty()
              ? Map.of()
              : Map.of(setting, setting.endsWith("Table") ? tickets.name() : "4"));

      Commands.Result result = onStack("migrate", "--yes");

      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.err()).contains(why, "Nothing was changed");
    }
  }

  @Test
  void aMistypedNameDoesNotBecomeAnEmptyTableInThePlaceOfAnAdoptedOne() throws Exception {
    try (Rehearsal stack = new Rehearsal(folder)) {
      stack.run("npx cdk deploy -c ticketsTable=" + tickets.name());
      stack.cdkJson(Map.of("ticketsTable", notes));

      Commands.Result result = onStack("migrate", "--yes");

      assertThat(result.exitCode()).isEqualTo(2);
      assertThat(result.err()).contains("there is no table " + notes, "Nothing was changed");
      assertThat(CLIENT.listTablesPaginator().tableNames()).doesNotContain(notes);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"verify", "migrate"})
  void aStackIsNotJudgedByTheDeclarationOfAnotherStage(String command) throws Exception {
    try (Rehearsal stack = new Rehearsal(folder)) {
      stack.run("npx cdk deploy -c stage=dev");
      Files.writeString(folder.resolve("notes.yaml"), NOTES.formatted(notes, "", ""));
      Files.writeString(
          folder.resolve("cdk.json"),
          "{\"context\": {\"stages\": {\"dev\": {\"declaration\": \"notes.yaml\"}}}}");

      Commands.Result refused = onStack(command);
      Commands.Result staged = onStack(command, "-c", "stage=dev");

      assertThat(refused.exitCode()).isEqualTo(2);
      assertThat(refused.err()).contains("another declaration", "add -c stage=dev");
      assertThat(staged.out() + staged.err())
          .contains(command.equals("verify") ? "notes-is-not-deployed" : "out of the stack");
    }
  }

  @Test
  void aStackThatRecordsNoRulesHasTheBuiltInOnes() throws Exception {
    try (Rehearsal stack = new Rehearsal(folder)) {
      String adopted = LegacyTickets.create(LegacyTickets.declared()).name();
      stack.run("npx cdk deploy -c ticketsTable=" + adopted);
      String builtIn = Files.readString(Path.of("../declaration/src/test/resources/built-in.yaml"));
      Path file =
          Files.writeString(
              folder.resolve("desk.yaml"),
              builtIn.replace("when: *open\n", "when: {status: open}\n"));

      Commands.Result result = onStack("verify", "-c", "declaration=" + file);

      assertThat(result.out()).as(result.err()).contains("unreadLists=tickets/" + OPEN + "\n");
    }
  }

  private Commands.Result onStack(String... words) {
    List<String> all = new ArrayList<>(List.of(words));
    all.addAll(List.of("--stack", STACK, "--region", "us-east-1"));
    return new Commands(folder).run(all.toArray(String[]::new));
  }

  private Commands.Result migrateTickets(String... options) {
    List<String> words = new ArrayList<>(List.of("migrate", "--endpoint", ENDPOINT));
    words.addAll(List.of("-c", "ticketsTable=" + tickets.name(), "-c", "postsTable=" + notes));
    words.addAll(List.of(options));
    return new Commands(folder).run(words.toArray(String[]::new));
  }

  private Commands.Result migrateNotes(String indexes, String lists) throws IOException {
    Path file =
        Files.writeString(folder.resolve("notes.yaml"), NOTES.formatted(notes, indexes, lists));
    return new Commands(folder)
        .run("migrate", "--yes", "--endpoint", ENDPOINT, "-c", "declaration=" + file);
  }

  private List<String> sideLists() {
    return CLIENT.scan(r -> r.tableName(notes + "-side")).items().stream()
        .map(row -> row.get("list").s())
        .filter(list -> !list.startsWith("#"))
        .sorted()
        .toList();
  }

  private static List<String> indexes(String table) {
    return CLIENT.describeTable(r -> r.tableName(table)).table().globalSecondaryIndexes().stream()
        .map(GlobalSecondaryIndexDescription::indexName)
        .toList();
  }
}
