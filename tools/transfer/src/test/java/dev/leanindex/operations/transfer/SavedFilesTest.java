package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.Loaded.Outcome.COMPLETE;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them give what a clean one gives, or one message and no change. */
class SavedFilesTest {
  private static final String CSV =
      """
      ticketId,customerId,subject,status,openedAt
      t1,Zoë,"Printer, again",open,2026-03-14T09:14:00Z
      t2,007,"He said ""no""\",closed,2026-03-02T10:00:00Z
      """;
  private static final String JSONL =
      """
      {"ticketId":"t1","customerId":"Zoë","subject":"Printer, again","openedAt":"2026-03-14T09:14:00Z"}
      {"ticketId":"t2","customerId":"007","subject":"He said \\"no\\"","status":"closed","openedAt":1772445600000}
      """;

  private final TestTable tickets = new TestTable("tickets");

  static Stream<Named<String>> sameAsClean() {
    return Stream.of(
        named("clean", CSV),
        named("mark, CRLF", "\uFEFF" + CSV.replace("\n", "\r\n")),
        named("mark, quoted header", "\uFEFF" + CSV.replace("ticketId", "\"ticketId\"")),
        named("CR, no last line end", CSV.strip().replace('\n', '\r')),
        named("semicolons", "sep=;\n" + separatedBy(";")),
        named("tabs", separatedBy("\t")),
        named("spaces around cells", separatedBy(" , ")),
        named("header in words", CSV.replace("ticketId,customerId", " Ticket ID ,CUSTOMER_ID")),
        named("header over two lines", CSV.replace("openedAt", "\"Opened\nat\"")),
        named("title", "\"Open; by status, 2026\n\nStatus,all\n,,,,\n" + CSV),
        named("empty rows", CSV.replace("\nt2", "\n\n  \n,,,,\nt2") + "\n\n"),
        named("trailing delimiter", CSV.replace("\n", ",\n")),
        named(
            "nameless first column",
            CSV.replaceAll("(?m)^t(?=\\d)", "9,t").replace("ticketId", ",ticketId")),
        named(
            "two files joined",
            CSV.replace("\nt2", "\n\uFEFF" + CSV.lines().findFirst().orElseThrow() + "\nt2")),
        named("choice in capitals", CSV.replace("closed", "CLOSED")),
        named(
            "other offsets",
            CSV.replace("T09:14:00Z", " 10:14:00+0100").replace("T10:00:00Z", " 05:00:00.000-05")),
        named("named zone", CSV.replace(":00Z", " UTC")),
        named("JSON Lines", JSONL),
        named("JSON Lines from Windows", "\uFEFF" + JSONL.replace("\n", "\r\n \r\n")));
  }

  private static String separatedBy(String delimiter) {
    return CSV.replaceAll(",(?! )", delimiter);
  }

  @ParameterizedTest
  @MethodSource
  void sameAsClean(String file) {
    assertBothRowsGoIn(tickets.load(file));
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16"})
  void anotherEncodingNeedsItsName(String encoding) {
    byte[] file = CSV.getBytes(Charset.forName(encoding));

    assertRefused(tickets.load(file), "is not UTF-8", "--encoding");
    assertBothRowsGoIn(tickets.load(file, new ReadOptions().encoding(Charset.forName(encoding))));
  }

  @Test
  void aFileMarkedAsUtf8IsNotReadAsAnythingElse() {
    assertRefused(
        tickets.load("\uFEFF" + CSV, new ReadOptions().encoding(Charset.forName("windows-1252"))),
        "marked as UTF-8");
  }

  @Test
  void oneBadByteFarIntoAFileIsNamedByLine() {
    byte[] file = (CSV + "t,c,🐀,open,\r\n".repeat(30_000) + "t3,c,?,open,\n").getBytes(UTF_8);
    file[file.length - "?,open,\n".length()] = (byte) 0xE9;

    assertRefused(tickets.load(file), "line 30004 is not UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "t4,c,\"Fine\",open,\n"})
  void anUnclosedQuoteIsNamedByLine(String rest) {
    assertRefused(
        tickets.load(CSV + "t3,c,\"Oops,open,\nt5,c,Swallowed,open,\n" + rest),
        "line 4 has a quote");
  }

  @Test
  void anUnclosedQuoteDoesNotReadALargeFileIntoMemory() {
    assertRefused(
        tickets.load(CSV + "t3,c,\"Oops,open,\n" + "t,c,s,open,\n".repeat(700_000)),
        "line 4 has more than",
        "unclosed quote");
  }

  @Test
  void twoStrayQuotesThatJoinRowsArePointedOut() {
    assertThat(tickets.load(CSV + "t3,c,\"Oops,open,\nt4,c,Screen 24\",open,\n").said())
        .contains("line 4", "stray quote");
  }

  @Test
  void aProblemOfTheWholeFileGetsOneMessage() {
    assertRefused(
        tickets.load(CSV.replace("subject", "Topic")), "--map 'COLUMN=subject'", "'Topic'");
    assertRefused(
        tickets.load(JSONL.replace("subject", "topic")), "--map 'COLUMN=subject'", "'topic'");
    assertRefused(tickets.load("A title\nNo,Who,What\n1,2,3\n"), "'No', 'Who', 'What'");
    assertRefused(tickets.load(CSV.replace("status", "Subject")), "both go into subject");
    assertRefused(
        tickets.load(CSV, new ReadOptions().maps(List.of("Topik=description"))),
        "'Topik=description' names no column");
    assertRefused(
        tickets.load(CSV, new ReadOptions().maps(List.of("status=openBucket"))),
        "Unknown field 'openBucket'");
    assertRefused(
        tickets.load(CSV, new ReadOptions().replacements(List.of("status:new=fresh"))),
        "one of open, pending");
    assertRefused(tickets.load("[\n" + JSONL + "]"), "line 3 is not valid JSON");
    assertRefused(tickets.load("{subject: 1}\n{subject: 2}\n"), "no row can be read");
    assertRefused(tickets.load("", new ReadOptions().format(Format.CSV)), "empty");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t,c,,open,", "#1,c,s,open,", "t,c,s,offen,"})
  void aColumnThatIsWrongInEveryRowGetsOneMessage(String row) {
    assertRefused(
        tickets.load("ticketId,customerId,subject,status,openedAt\n" + (row + "\n").repeat(50)),
        "in every row",
        "line 2");
  }

  @Test
  void aRowOfTotalsIsPointedOut() {
    assertThat(new TestTable("ledger").load("account,seq,amount\na,1,5\nTotal:,1,5\n").said())
        .contains("line 3", "totals");
  }

  private void assertBothRowsGoIn(Loaded result) {
    assertThat(result.outcome()).as(result.said()).isEqualTo(COMPLETE);
    assertThat(tickets.items("ticketId", "customerId", "subject", "status", "openedAt"))
        .containsExactly(
            "t1|Zoë|Printer, again|open|2026-03-14T09:14:00Z",
            "t2|007|He said \"no\"|closed|2026-03-02T10:00:00Z");
  }

  private void assertRefused(Loaded result, String... words) {
    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).hasLineCount(1).contains(words);
    assertThat(tickets.items("ticketId")).isEmpty();
  }
}
