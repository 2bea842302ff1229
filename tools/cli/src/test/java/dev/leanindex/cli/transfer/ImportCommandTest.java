package dev.leanindex.cli.transfer;

import static dev.leanindex.cli.transfer.DeclaredTable.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.Commands;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options of import, what it prints and how it exits. The job has its own tests. */
class ImportCommandTest {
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
  void rejectedRowsExitWithOneAndAreInTheJson() throws IOException {
    Commands.Result result =
        tickets.load("ticketId,customerId,subject\nt1,c,s\nt2,,s\nt3,c\n", "--json");

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).contains("line 3: customerId is required");
    JsonNode json = new ObjectMapper().readTree(result.out());
    assertThat(json.get("rejections").findValuesAsText("line")).containsExactly("3", "4");
    assertThat(json.at("/rejections/0/cause").asText()).contains("customerId is required");
    assertThat(json.get("created").asInt()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"--format=csv, empty", "--replace=subject:a=Caf\uFFFD, LC_ALL"})
  void aProblemOfTheWholeImportExitsWithTwoAndOneLine(String option, String words) {
    Commands.Result result = tickets.load("", option);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).hasLineCount(1).contains(words);
  }

  @Test
  void theSummaryCountsRowsAndSaysWhatReplacesSkippedOnes() {
    String csv = "ticketId,customerId,subject\nt1,c,First\n";
    Commands.Result first = tickets.load(csv + "t1,c,Second\n");

    assertThat(first.exitCode()).isZero();
    assertThat(first.out())
        .startsWith("2 rows for tickets: 1 created, 0 overwritten, 1 skipped, 0 rejected")
        .contains("earlier in the file, first at lines [3]", "--overwrite");
    assertThat(tickets.load(csv, "--overwrite").out())
        .startsWith("1 row for")
        .contains("1 overwritten");
    assertThat(tickets.load("[]").out()).startsWith("0 rows");
  }

  @Test
  void theTimeOfTheImportIsPointedOutWithTheMapThatMendsIt() {
    String csv = "customerId,subject,Created on\nc,s,2011-03-01T00:00Z\n";

    assertThat(tickets.load(csv).out())
        .contains("1 row had no openedAt", "--map 'Created on=openedAt' --overwrite");
    assertThat(tickets.load(csv, "--json").out()).contains("\"datedNow\":0");
    assertThat(tickets.load(csv, "--map=Created on=openedAt", "--overwrite").out())
        .doesNotContain("openedAt");
  }

  @Test
  void deletionsAndOtherEntitiesAreCounted() {
    String deletion = json("{'Keys':{'PK':{'S':'C#ann'},'SK':{'S':'PROFILE'}}}");
    String mixed = "kind,customerId,orderId\ncustomers,ann,\norders,ann,o1\n";

    assertThat(shop.load("customers", mixed, "--json").out())
        .contains("\"created\":1", "\"otherEntities\":1,\"madeIds\":0", "left out: 1 of orders");
    assertThat(shop.load("shop", deletion, "--overwrite", "--json").out())
        .contains("\"deleted\":1");
    assertThat(shop.load("shop", deletion, "--overwrite", "--json").out())
        .contains("\"skipped\":1");
    assertThat(shop.load("shop", deletion, "--overwrite").out()).doesNotContain("--overwrite");
  }

  @Test
  void theOptionsForColumnsAndTimesReachTheJob() {
    byte[] csv =
        "No;Topic;status;openedAt\n1;Zoë;new;1.2.2024\n".getBytes(Charset.forName("windows-1252"));

    tickets.load(
        csv,
        "--encoding=windows-1252",
        "--map=No=ticketId",
        "--map",
        "Topic=subject",
        "--replace=status:new=pending",
        "--replace=customerId:=walk-in",
        "--date-format=d.M.yyyy",
        "--zone=America/New_York");

    assertThat(tickets.items("ticketId", "subject", "status", "customerId", "openedAt"))
        .containsExactly("1|Zoë|pending|walk-in|2024-02-01T05:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "comma | dynamodb | 1234,'parcels':['x']",
        "point | plain | 1.234,'parcels':[{'S':'x'}]"
      })
  void soDoThoseForNumbersAndLists(String decimal, String nested, String read) {
    shop.load(
        "orders",
        json("customerId,weight,parcels\nann,1.234,'[{''S'':''x''}]'"),
        "--decimal=" + decimal,
        "--nested=" + nested);

    assertThat(shop.export("orders").out()).endsWith(json(read + "}"));
  }

  @Test
  void andThoseForRowsAndDerivedKeys() {
    String order =
        json("{'PK':{'S':'C#a'},'SK':{'S':'ORDER#1'},'kind':{'S':'orders'},'orderId':{'S':'1'}}");

    shop.load("shop", order, "--as-is");
    shop.load("customers", json("{'a':[{'name':'Ann'}],'b':[{'name':'Bo'}]}"), "--rows=/b");

    assertThat(shop.export("shop").out()).contains("ORDER#1", "Bo").doesNotContain("GSI1PK", "Ann");
  }

  @Test
  void aDraftIsRefusedBeforeItsTableIsAnnounced() throws IOException {
    shop = new DeclaredTable("draft: true\n" + DeclaredTable.SHOP, folder);

    Commands.Result result = shop.load("customers", "");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("is a draft").doesNotContain("About to change");
    assertThat(shop.load("shop", CUSTOMER).out()).contains("1 created");
  }

  @Test
  void takesTheLimitsOfARepair() {
    String csv = "customerId,subject\nc,s\n";

    assertThat(tickets.load(csv, "--max-write-units=0").err()).contains("not a number above 0");
    tickets.load(csv, "--max-write-units=100", "--max-read-units=100");
    assertThat(tickets.export("--max-read-units=100").out()).hasLineCount(1);
  }
}
