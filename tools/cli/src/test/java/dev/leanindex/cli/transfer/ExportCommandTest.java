package dev.leanindex.cli.transfer;

import static dev.leanindex.cli.transfer.DeclaredTable.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.cli.Commands;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The names and options that export takes, and what it prints. The job has its own tests. */
class ExportCommandTest {
  private static final String CUSTOMER =
      json("{'Item':{'PK':{'S':'C#ann'},'SK':{'S':'PROFILE'},'kind':{'S':'customers'}}}");

  @TempDir Path folder;
  private TestTable tickets;
  private DeclaredTable shop;

  @BeforeEach
  void createTables() throws IOException {
    tickets = new TestTable("tickets", folder);
    shop = new DeclaredTable(DeclaredTable.SHOP, folder);
  }

  @Test
  void theSummaryNeverMixesWithTheItems() {
    assertThat(shop.export("customers").err()).startsWith("Exported 0 items of customers");
    shop.load("shop", CUSTOMER);

    Commands.Result toFile = shop.export("customers", "-o", folder.resolve("a.jsonl").toString());

    assertThat(toFile.out()).startsWith("Exported 1 item of customers");
    assertThat(toFile.err()).isEmpty();
    assertThat(shop.export("shop").err()).startsWith("Exported 1 item of shop");
  }

  @Test
  void theFormatIsThatOfTheOptionsOrOfTheFilesName() {
    shop.load("shop", CUSTOMER);
    shop.load("orders", "customerId\nann\n");
    Path file = folder.resolve("a.csv");

    shop.export("customers", "--output", file.toString());

    assertThat(file).content(UTF_8).startsWith("\uFEFFcustomerId,name\r\n");
    assertThat(shop.export("customers", "--format=csv", "--delimiter=;").out())
        .startsWith("customerId;name\r\n");
    assertThat(shop.export("customers", "--format=dynamodb").out()).isEqualTo(CUSTOMER);
  }

  @Test
  void warningsGoToStandardError() {
    tickets.load(json("{'ticketId':{'S':'odd'}}"));

    assertThat(tickets.export().err()).contains("'odd', subject is missing");
  }

  @Test
  void noWorkbookIsWrittenUnderAFalseName() {
    assertThat(tickets.export("-o", folder.resolve("t.xlsx").toString()).err()).contains(".csv");
    assertThat(folder.resolve("t.xlsx")).doesNotExist();
  }

  @Test
  void saysWhichNameAFormatNeeds() {
    assertStops(shop.export("shop", "--format=csv"), "customers, visits, orders");
    assertStops(shop.export("shop", "-o", folder.resolve("a.csv").toString()), "customers");
    assertStops(shop.export("shopp"), "Unknown table or entity 'shopp'. Did you mean shop?");
  }

  @Test
  void aNameThatBothHaveIsTheEntityUnlessTheFormatSaysOtherwise() {

    String item = json("{'Item':{'other':{'N':'1'},'ticketId':{'S':'t1'}}}");

    assertThat(tickets.load(item).err()).contains("as they are: 1", "customerId is missing");
    assertThat(tickets.load(item, "--format=dynamodb").out()).contains("1 skipped");
    assertThat(tickets.export().out()).isEqualTo(json("{'ticketId':'t1'}"));
    assertThat(tickets.export("--format=dynamodb").out()).isEqualTo(item);
  }

  @Test
  void anExportOfOnesOwnEntitySaysThatItIsNotTheTableOfThatName() throws IOException {
    shop = new DeclaredTable(DeclaredTable.SHOP.replace("visits:", "shop:"), folder);

    assertThat(shop.export("shop").err()).contains("add --format dynamodb");
    assertThat(shop.export("shop", "--format=jsonl").err()).doesNotContain("--format");
    assertThat(shop.export("orders").err()).doesNotContain("--format");
  }

  @Test
  void aTableAlsoGoesByItsNameInDynamoDb() throws IOException {
    shop =
        new DeclaredTable(DeclaredTable.SHOP.replace("ttl:", "name: Old-Shop\n    ttl:"), folder);

    assertThat(shop.load("Old-Shop", CUSTOMER).out()).contains("1 created");
    assertThat(shop.export("Old-Shop").out()).hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({"shop, a.json.gz, {\"Item\":", "customers, a.TSV.GZ, \uFEFFcustomerId\tname"})
  void aFileNamedGzIsCompressed(String subject, String name, String start) throws IOException {
    shop.load("shop", CUSTOMER);
    Path file = folder.resolve(name);

    shop.export(subject, "-o", file.toString());

    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).startsWith(start);
    }
    assertThat(shop.load(subject, file).out()).contains("1 skipped");
  }

  private void assertStops(Commands.Result result, String cause) {
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains(cause);
    assertThat(shop.items()).isEmpty();
  }
}
