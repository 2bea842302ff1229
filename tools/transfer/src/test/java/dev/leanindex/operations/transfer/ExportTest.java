package dev.leanindex.operations.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  @TempDir Path folder;

  @Test
  void jsonLinesRestoreEveryField() {
    String lines =
        """
        {"ticketId":"t1","customerId":" e\u0301 ","subject":"=1+1","description":"","status":"resolved","priority":"low","assigneeId":"😀","openedAt":"1969-12-31T23:59:59.999Z","resolvedAt":"2020-01-02T03:04:05.006Z","updatedAt":"2021-01-02T03:04:05.006Z"}
        """;
    TestTable tickets = new TestTable("tickets");

    tickets.load(lines);

    assertThat(tickets.export().text()).isEqualTo(lines);
  }

  @ParameterizedTest
  @ValueSource(strings = {"all.jsonl", "all.csv", "all.tsv"})
  void anyTextAndNumberComesBackAsItWas(String fileName) throws IOException {
    String[] pieces = {
      "'", "=", "+", "-", "@", " ", "\t", "\r", "\n", "\"", ",", ";", "\\", "#", "a", "😀",
      "\uFEFF", "\u00A0", "\0"
    };
    Random random = new Random(5);
    TestTable original = new TestTable("ledger");
    for (int i = 0; i < 100; i++) {
      String text =
          random
              .ints(1 + i % 5, 0, pieces.length)
              .mapToObj(n -> pieces[n])
              .collect(Collectors.joining());
      original.put(
          Map.of(
              "account",
              fromS(text + "k"),
              "seq",
              fromN("-" + i + ".125"),
              "m",
              fromS(text),
              "amount",
              fromN("9".repeat(38)),
              "at",
              fromN("" + i)));
    }
    Path file = folder.resolve(fileName);
    TestTable copy = new TestTable("ledger");

    assertThat(original.export(file).exported()).isEqualTo(100);
    Loaded result = copy.load(file);

    assertThat(result.counts()).as(result.said()).contains("100 created");
    String[] fields = {"account", "seq", "memo", "amount", "at"};
    assertThat(copy.items(fields)).isEqualTo(original.items(fields));
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t1", "\r1", " =1", "＝1"})
  void csvGuardsTextButNotNumbers(String text) {
    TestTable ledger = new TestTable("ledger");
    ledger.put(Map.of("account", fromS("a"), "seq", fromN("-1"), "m", fromS(text)));

    assertThat(ledger.export(entries -> ExportJob.csv(entries, ',')).text())
        .isEqualTo("account,seq,amount,memo,at\r\n\"a\",-1,,\"'" + text + "\",\r\n");
  }

  @Test
  void readsPastTheFirstPage() {
    TestTable ledger = new TestTable("ledger");
    for (int i = 0; i < 8; i++) {
      ledger.put(
          Map.of("account", fromS("a"), "seq", fromN("" + i), "m", fromS("x".repeat(300_000))));
    }

    assertThat(ledger.export().text().lines().distinct().count()).isEqualTo(8);
  }

  @Test
  void saysWhatBecomesOfOtherWritersValues() {
    TestTable tickets = new TestTable("tickets");
    tickets.put(
        Map.of(
            "ticketId",
            fromS("odd"),
            "customerId",
            fromS("c"),
            "status",
            fromS("stalled"),
            "description",
            fromN("1"),
            "theirs",
            fromS("x")));

    TestTable.Exported result = tickets.export();

    assertThat(result.text())
        .isEqualTo("{\"ticketId\":\"odd\",\"customerId\":\"c\",\"status\":\"stalled\"}\n");
    assertThat(result.report().warnings())
        .asString()
        .contains(
            "'odd', subject is missing",
            "'odd', description is of a type",
            "'odd', status is not allowed");
  }

  @Test
  void aReplacedFileKeepsItsPermissionsAndItsLink() throws IOException {
    Path file = Files.writeString(folder.resolve("private.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("latest.csv"), file);

    new TestTable("ledger").export(link);

    assertThat(Files.readString(file)).isEqualTo("\uFEFFaccount,seq,amount,memo,at\r\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }
}
