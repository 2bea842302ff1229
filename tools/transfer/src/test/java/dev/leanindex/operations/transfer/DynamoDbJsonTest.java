package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.DeclaredTable.json;
import static dev.leanindex.operations.transfer.Loaded.Outcome.PARTIAL;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A whole table, out and in. */
class DynamoDbJsonTest {
  private static final String CUSTOMER =
      json("{'Item':{'PK':{'S':'C#ann'},'SK':{'S':'PROFILE'},'kind':{'S':'customers'}}}");

  /** It lacks the keys of its index, and what they are made from. */
  private static final String DEFECTIVE =
      json(
          "{'Item':{'PK':{'S':'C#ann'},'SK':{'S':'ORDER#2026-06-23#0001'},'kind':{'S':'orders'},"
              + "'placedAt':{'S':'yesterday'}}}");

  private static final String UNDECLARED =
      json(
          "{'Item':{'PK':{'S':'Ünï 😀'},'SK':{'S':'x'},'b':{'B':'AP8='},'bs':{'BS':['AA==','AQ==']},"
              + "'empty':{'L':[{'S':''},{'B':''},{'M':{}},{'L':[]}]},'expires':{'N':'1'},"
              + "'m':{'M':{'in':{'SS':['a','b']}}},'n':{'N':'12345678901234567890.123456789012345678'},"
              + "'no':{'BOOL':false},'ns':{'NS':['1','2.5']},'null':{'NULL':true},'s':{'S':'a\\nb'}}}");

  private static final String ALL = CUSTOMER + DEFECTIVE + UNDECLARED;

  @TempDir Path folder;
  private DeclaredTable shop;

  @BeforeEach
  void createTable() throws IOException {
    shop = new DeclaredTable(DeclaredTable.SHOP, folder);
  }

  @Test
  void everyItemComesBackUnchanged() {
    assertThat(shop.load("shop", ALL).counts()).contains("3 created");

    TestTable.Exported export = shop.export("shop");

    assertThat(export.text().lines()).containsExactlyInAnyOrderElementsOf(ALL.lines().toList());
    assertThat(export.report().exported()).isEqualTo(3);
  }

  @Test
  void onlyOverwriteReplacesAnItem() {
    shop.load("shop", ALL);
    String bare = json("{'PK':{'S':'Ünï 😀'},'SK':{'S':'x'},'new':{'N':'1'}}");
    String more = bare + json("{'PK':{'S':'another'},'SK':{'S':'x'}}");

    assertThat(shop.load("shop", bare).counts()).contains("0 created, 0 overwritten, 1 skipped");
    assertThat(shop.export("shop").text()).contains(UNDECLARED);

    assertThat(shop.overwrite("shop", more + CUSTOMER).counts())
        .contains("1 created, 2 overwritten, 0 skipped");
    assertThat(shop.export("shop").text()).contains("{\"Item\":" + bare.strip() + "}\n");
  }

  @Test
  void readsAFileAsAnExportToS3HasIt() throws IOException {
    Path file = folder.resolve("3kq2.json.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(ALL.getBytes(UTF_8));
    }
    Path cut =
        Files.write(folder.resolve("cut.json.gz"), Arrays.copyOf(Files.readAllBytes(file), 60));

    assertThat(shop.load("shop", cut).said()).contains("nothing was imported", "cut short");
    assertThat(shop.load("shop", file).counts()).contains("3 created");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'a':'text'                | 'a' is not DynamoDB JSON: a value is an object with one type
          'a':{'S':'x','N':'1'}     | one type
          'a':{'s':'x'}             | 's' is no type
          'a':{'N':1}               | written in quotes
          'a':{'N':'1e200'}         | '1e200' is no number
          'a':{'B':'!'}             | '!' is not base64
          'a':{'SS':[]}             | at least one member
          'a':{'SS':['x','x']}      | each member once
          'a':{'NULL':false}        | NULL takes true
          'a':{'BOOL':'true'}       | BOOL takes true or false
          'a':{'L':[{'M':[]}]}      | M takes an object
          'a':{'S':'\\ud800'}       | lone surrogate
          'GSI1PK':{'N':'1'}        | DynamoDb answered
          """)
  void rejectsALineThatDynamoDbWouldNotTake(String attribute, String cause) {
    Loaded result =
        shop.load("shop", json("{'PK':{'S':'a'},'SK':{'S':'b'}," + attribute + "}") + CUSTOMER);

    assertThat(result.outcome()).isEqualTo(PARTIAL);
    assertThat(result.said()).contains("line 1: ", cause);
    assertThat(shop.items()).hasSize(1);
  }

  @Test
  void stopsAtAFileOfAnotherKind() {
    assertStops(shop.load("shop", json("{'customerId':'ann'}")), "for plain rows, name an entity");
    assertStops(shop.load("shop", json("{'id':{'S':'a'}}")), "needs its key PK, of type S");
    assertStops(shop.load("shop", "PK,SK\na,b\n"), "for plain rows, name an entity");
    assertStops(shop.load("shop", ALL, new ReadOptions().maps(List.of("a=b"))), "takes no option");
  }

  @Test
  void aDraftTakesStoredItemsAndDerivesNoKeys() throws IOException {
    shop = new DeclaredTable("draft: true\n" + DeclaredTable.SHOP, folder);

    assertStops(shop.load("customers", json("{'customerId':'ann'}")), "is a draft");

    assertThat(shop.load("shop", ALL).counts()).contains("3 created");
    assertThat(shop.export("customers").text()).isEqualTo(json("{'customerId':'ann'}"));
  }

  private void assertStops(Loaded result, String cause) {
    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).contains(cause);
    assertThat(shop.items()).isEmpty();
  }
}
