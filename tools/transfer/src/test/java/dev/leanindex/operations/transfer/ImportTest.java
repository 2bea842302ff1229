package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.Loaded.Outcome.COMPLETE;
import static dev.leanindex.operations.transfer.Loaded.Outcome.PARTIAL;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
  @TempDir Path folder;
  private final TestTable tickets = new TestTable("tickets");

  @Test
  void mapsReplacesAndDerivesKeys() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("help desk (1).CSV"),
            """
            Case No,Topic,Subject,Status,Priority,Team
            1,Lamp,x,Escalated,?,north
            2,Door,x,Closed,?,south
            """);

    Loaded result =
        tickets.load(
            file,
            new ReadOptions()
                .maps(List.of("case no=ticketId", "Topic=subject", "Priority="))
                .replacements(List.of("status:escalated=pending", "customerId:=walk-in")));

    assertThat(result.outcome()).isEqualTo(COMPLETE);
    assertThat(result.said()).hasLineCount(1).contains("'Subject', 'Priority', 'Team'");
    assertThat(tickets.items("ticketId", "subject", "status", "priority", "customerId"))
        .containsExactly("1|Lamp|pending|normal|walk-in", "2|Door|closed|normal|walk-in");
    assertThat(tickets.count("open-tickets-index")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void rejectedRowsAreNamedByPhysicalLineAndTheRestGoIn(String lineEnd) {
    String csv =
        """
        Tickets

        ticketId,customerId,subject,status
        t1,c,"Two
        lines",open

        t2,c,s,Stalled
        t3,,s,open
        t4,c,Hello, world,
        t5,c
        t6,c,Fine,open
        """;

    Loaded result = tickets.load(csv.replace("\n", lineEnd));

    assertThat(result.outcome()).isEqualTo(PARTIAL);
    assertThat(result.said())
        .contains(
            "line 7: status must be one of",
            "'Stalled'",
            "line 8: customerId is required",
            "line 9: Cells: 5 in this row, 4 in the header",
            "line 10: Cells: 2 in this row");
    assertThat(result.report().rejections())
        .map(ImportReport.Rejection::line)
        .containsExactly(7L, 8L, 9L, 10L);
    assertThat(result.report().counts().created()).isEqualTo(2);
    assertThat(tickets.items("ticketId", "subject"))
        .containsExactly("t1|Two" + lineEnd + "lines", "t6|Fine");
  }

  @Test
  void jsonIsHeldToTheRulesOfTheApi() {
    Loaded result =
        tickets.load(
            """
            {"ticketId":"t1","customerId":"c","subject":"s","status":"closed","openBucket":"OPEN","assigneeId":null}
            {"ticketId":"t2","customerId":[7],"subject":"s"}

            {"ticketId":"t3","customerId":"c","subject":"s","subject":"again"}
            {"ticketId":"t4","customerId":"c","subject":"s","assigneeId":true}
            {"ticketId":"t5","customerId":"c","subject":"s","description":"%s"}
            {"ticketId":"t6","customerId":"c","subject":"s","status":"\\u001b[2J"}
            {"ticketId":"t7","customerId":"c","subj
            """
                .formatted("x".repeat(360_000)));

    assertThat(result.said())
        .contains(
            "'openBucket'",
            "line 2: customerId",
            "line 4: ",
            "Duplicate",
            "line 5: assigneeId",
            "line 6: The item would be",
            "line 7: status",
            "line 8: The line is not")
        .doesNotContain("\u001b");
    assertThat(tickets.items("ticketId")).containsExactly("t1");
    assertThat(tickets.count("open-tickets-index")).isZero();
  }

  @Test
  void anExistingIdIsSkippedUnlessOverwritten() {
    tickets.load("ticketId,customerId,subject,description\nt1,c,First,Gone soon\n");
    String second = "ticketId,customerId,subject,status\nt1,c,Second,closed\n";

    assertThat(tickets.load(second).counts()).contains("0 created", "1 skipped");
    assertThat(tickets.items("subject")).containsExactly("First");

    assertThat(tickets.overwrite(second).counts()).contains("1 overwritten");
    assertThat(tickets.items("subject", "description")).containsExactly("Second|-");
    assertThat(tickets.count("open-tickets-index")).isZero();
  }

  @Test
  void rowsWithOneKeyAreWrittenInFileOrder() {
    TestTable ledger = new TestTable("ledger");
    String csv =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    "a,%s%s,%s\n"
                        .formatted(i % 2, ".0000000000000000000000".substring(0, i / 2 + 2), i))
            .collect(Collectors.joining("", "account,seq,amount\n", ""));

    ledger.load(csv);
    assertThat(ledger.items("seq", "amount")).containsExactly("0|0", "1|1");

    ledger.overwrite(csv);
    assertThat(ledger.items("seq", "amount")).containsExactly("0|38", "1|39");
  }

  @Test
  void everyBatchIsWrittenAndCounted() {
    String csv = "account,seq\n" + "a,none\n".repeat(999) + "a,1\na,2\na,1\n";

    Loaded result = new TestTable("ledger").load(csv);

    assertThat(result.report().rows()).isEqualTo(1002);
    assertThat(result.counts()).isEqualTo("2 created, 0 overwritten, 1 skipped, 999 rejected");
  }

  @Test
  void rowsWithoutAnIdAreSafeToRunAgainEvenAfterAnEdit() {
    String header = "customerId,subject,status,ref\n";
    String rows = "c,Twin,open,1\nc,Twin,open,1\nc,Twin,open,2\n";

    assertThat(tickets.load(header + rows + "c,Typo,opn,3\n").counts())
        .contains("3 created", "1 rejected");
    assertThat(tickets.load(header + "c,Typo,open,3\n" + rows).counts())
        .contains("1 created", "3 skipped");
    assertThat(tickets.items("subject")).containsExactly("Twin", "Twin", "Twin", "Typo");
  }

  @Test
  void madeIdsStayTheSameFromReleaseToRelease() {
    tickets.load("customerId,subject\nc,s\n");

    assertThat(tickets.items("ticketId")).containsExactly("010da8d023d4ff8f99c88ee8295a8949");
  }

  @Test
  void aMissingTableIsNamed() {
    TestEngine.shared().client().deleteTable(table -> table.tableName(tickets.name()));

    assertThat(tickets.load("customerId,subject\nc,s\n").said())
        .contains("there is no table " + tickets.name());
  }

  @Test
  void aFailureOfTheTableStopsTheImport() {
    // An index that wants a number for a subject makes DynamoDB refuse every row.
    TestEngine.shared()
        .client()
        .updateTable(
            table ->
                table
                    .tableName(tickets.name())
                    .attributeDefinitions(key -> key.attributeName("subject").attributeType("N"))
                    .globalSecondaryIndexUpdates(
                        update ->
                            update.create(
                                index ->
                                    index
                                        .indexName("by-subject")
                                        .keySchema(
                                            key -> key.attributeName("subject").keyType("HASH"))
                                        .projection(
                                            projection ->
                                                projection.projectionType("KEYS_ONLY")))));

    Loaded result = tickets.load("customerId,subject\n" + "c,s\n".repeat(100));

    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).hasLineCount(1).contains("stopped (0 created", tickets.name());
  }

  @Test
  void overwritingKeepsAFixedTimeThatTheRowLacks() {
    tickets.load("ticketId,customerId,subject,openedAt\nt1,c,First,2011-03-01T00:00:00Z\n");

    tickets.overwrite("ticketId,customerId,subject\nt1,c,Second\n");

    assertThat(tickets.items("subject", "openedAt")).containsExactly("Second|2011-03-01T00:00:00Z");
  }

  @Test
  void anIdThatTheFileRepeatsIsPointedOut() {
    Loaded result = tickets.load("ticketId,customerId,subject\nt1,c,First\nt1,c,Second\n");

    assertThat(result.counts()).contains("1 skipped");
    assertThat(result.report().skippedLines()).containsExactly(3L);
  }

  @Test
  void aJsonNumberThatLooksLikeSecondsNeedsItsUnit() {
    String row = "{\"customerId\":\"c\",\"subject\":\"s\",\"openedAt\":1782206040}\n";

    assertThat(tickets.load(row).said()).contains("--date-format", "epoch-seconds");
    tickets.load(row, new ReadOptions().dateFormats(List.of("epoch-seconds")));

    assertThat(tickets.items("openedAt")).containsExactly("2026-06-23T09:14:00Z");
  }

  @Test
  void rowsThatGetTheTimeOfTheImportAreCountedWithTheMapThatMendsThem() {
    String csv =
        "customerId,subject,Due,Créé l'an,Created on\nc,s,2031-01-01,soon,2011-03-01T00:00Z\n";

    assertThat(tickets.load(csv).report().datedNow())
        .containsExactly(new ImportReport.DatedNow("openedAt", 1, Optional.of("Created on")));
    assertThat(tickets.load(csv).report().datedNow()).isEmpty();
    assertThat(
            tickets
                .overwrite(csv, new ReadOptions().maps(List.of("Created on=openedAt")))
                .report()
                .datedNow())
        .isEmpty();
    assertThat(tickets.items("openedAt")).containsExactly("2011-03-01T00:00:00Z");
  }

  @Test
  void aReplacementThatMatchesNothingIsNoted() {
    String csv = "customerId,subject,status\nc,s,New\n";

    assertThat(
            tickets
                .load(
                    csv,
                    new ReadOptions().replacements(List.of("status:new=open", "status:don=closed")))
                .said())
        .isEqualToIgnoringNewLines("--replace 'status:don=closed' matches no value.");
  }
}
