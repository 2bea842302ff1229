package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.DeclaredTable.gzip;
import static dev.leanindex.operations.transfer.DeclaredTable.json;
import static dev.leanindex.operations.transfer.Loaded.Outcome.COMPLETE;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What AWS's own tools write, into an entity or its table. No stream handler runs. */
class AwsExportsTest {
  private static final String KEYS =
      "'GSI1PK':{'S':'SELLER#s'},'GSI1SK':{'S':'2026-06-23T09:14:00'},";
  private static final String ORDER =
      "{'GSI1PK':{'S':'SELLER#s'},'PK':{'S':'C#ann'},'SK':{'S':'ORDER#2026-06-23#0001'},"
          + "'kind':{'S':'orders'},'parcels':{'L':[{'M':{'kg':{'N':'2'}}}]},"
          + "'placedAt':{'S':'2026-06-23T09:14:00'},'theirs':{'NS':['7']}}";
  private static final String KEYED = ORDER.replace("'GSI1PK':{'S':'SELLER#s'},", KEYS);
  private static final String CUSTOMER =
      "{'PK':{'S':'C#ann'},'SK':{'S':'PROFILE'},'kind':{'S':'customers'}}";

  @TempDir Path folder;
  private DeclaredTable shop;

  @BeforeEach
  void createTable() throws IOException {
    shop = new DeclaredTable(DeclaredTable.SHOP, folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@",
        "[@]",
        "{'Item':@}",
        "{\n 'Item':@,\n 'ConsumedCapacity':{'TableName':'shop'}\n}",
        "{\n 'Items':[\n@],\n 'Count':1,'ScannedCount':1,'ConsumedCapacity':null}",
        "{'Items':[],'Count':0,'LastEvaluatedKey':{}}\n{'Items':[@],'Count':1}",
        "{'Responses':{'shop':[@]},'UnprocessedKeys':{},'ConsumedCapacity':[{'TableName':'s'}]}",
        "{'Responses':[{'Item':@}]}",
        "{'shop':[{'PutRequest':{'Item':@}}]}",
        "{'Metadata':{'WriteTimestampMicros':{'N':'1'}},'Keys':{'PK':{'S':'C#ann'}},'NewImage':@}"
      })
  void anItemKeepsItsAttributesAndGetsItsKeys(String wrapper) {
    String file = json(wrapper.replace("@", ORDER));

    for (String name : List.of("orders", "shop")) {
      Loaded result = shop.overwrite(name, file);

      assertThat(result.outcome()).as(result.said()).isEqualTo(COMPLETE);
      assertThat(result.report().rows()).isOne();
      assertThat(result.said()).contains("missing or wrong in the file: 1").doesNotContain("page");
      assertThat(shop.export("shop").text()).isEqualTo(line(KEYED));
    }
  }

  @Test
  void asIsKeepsTheDrift() {
    shop.entity("shop").run(line(ORDER), shop.job("shop", new ReadOptions()).asIs(true));

    assertThat(shop.export("shop").text()).isEqualTo(line(ORDER));
    ImportJob plain = shop.job("customers", new ReadOptions()).asIs(true);
    assertThat(shop.entity("customers").run("customerId\nann\n", plain).said()).contains("--as-is");
  }

  @Test
  void anEntityTakesOnlyItsOwnItems() {
    String file = line(CUSTOMER) + line(KEYED) + line("{'PK':{'S':'a'},'SK':{'S':'b'}}");

    Loaded result = shop.load("orders", file);

    assertThat(result.counts()).contains("1 created", "1 rejected");
    assertThat(result.said()).contains("1 of customers", "line 3: The item is of no entity");
    assertThat(shop.load("visits", line(KEYED)).said()).contains("No item is of visits");
    shop.load("customers", line(CUSTOMER));
    assertThat(shop.entity("orders").export(ExportJob::dynamoDbJsonOfEntity).text())
        .isEqualTo(line(KEYED));
  }

  @Test
  void anItemOfAnUndeclaredEntityIsNotConverted() {
    String invoice = line("{'PK':{'S':'I#1'},'SK':{'S':'I'},'kind':{'S':'bill'},'name':{'S':'a'}}");

    assertThat(shop.load("customers", invoice).said()).contains("The item is of no entity");
    assertThat(
            shop.load(
                    "customers",
                    invoice + line(CUSTOMER),
                    new ReadOptions().replacements(List.of("name:a=b")))
                .counts())
        .contains("1 created", "1 rejected");
    assertThat(shop.load("customers", invoice, new ReadOptions().maps(List.of("kind="))).counts())
        .contains("1 created");
  }

  @Test
  void aValueInAColumnOfNullsIsNotDropped() {
    String csv = "customerId (S),name (NULL)\nann,true\nbo,Bo\n";

    assertThat(shop.load("customers", csv).said()).contains("line 3: 'name'");
    assertThat(shop.items()).hasSize(1);
  }

  @Test
  void anEntityOverwritesNoItemOfAnother() {
    String foreign = line(CUSTOMER.replace("customers", "x"));
    shop.load("shop", foreign);

    assertThat(shop.overwrite("customers", line(CUSTOMER)).said()).contains("is taken");
    assertThat(shop.export("shop").text()).isEqualTo(foreign);
  }

  @Test
  void anItemOfAnotherLayoutIsMappedAndKeepsTheRest() {
    String file =
        line("{'id':{'N':'7'},'of':{'M':{'name':{'S':'Ann'}}},'b':{'B':'AA=='},'x':{'S':''}}");
    ReadOptions maps = new ReadOptions().maps(List.of("id=customerId", "of.name=name", "x="));

    assertThat(shop.overwrite("customers", file, maps).said()).contains("left out: 'x'.");
    shop.overwrite("customers", file.replace("AA==", "AQ=="), maps);

    assertThat(shop.export("shop").text())
        .contains(json("'PK':{'S':'C#7'},'SK':{'S':'PROFILE'},'b':{'B':'AQ=='}").strip())
        .contains(json("'name':{'S':'Ann'},'of':{'M':{'name':{'S':'Ann'}}}}}"));
  }

  @Test
  void anOptionReachesAFieldThatLivesInAKey() {
    shop.load("orders", line(ORDER), new ReadOptions().replacements(List.of("seller:s=t")));

    assertThat(shop.export("shop").text()).contains("SELLER#t", "ORDER#2026-06-23#0001", "theirs");
  }

  @Test
  void aMissingPageIsPointedOut() {
    String page = json("{'Items':[" + CUSTOMER + "],'Count':1,'NextToken':'abc'}");

    assertThat(shop.load("shop", page).said()).contains("next page");
    assertThat(shop.items()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders", "shop"})
  void theConsolesCsvHasEveryType(String name) {
    String csv =
        json(
            """
            'PK (S)','SK (S)','kind (S)','GSI1PK (S)','placedAt (S)','weight (N)','gift (BOOL)',\
            'tags (SS)','sizes (NS)','label (B)','parcels (L)','seals (BS)','m (M)','no (NULL)','gap (N)'
            'C#ann','ORDER#2026-06-23#0001','orders','SELLER#s','2026-06-23T09:14:00','1.5','TRUE',\
            '{ ''a, b'' } ','{ 2 }','AP8=','[ { ''M'' : { } } ]','{ ''AA=='' }','{ ''a'' : { ''SS'' : [ ''x'' ] } }','true',
            """);

    Loaded result = shop.load(name, csv);

    assertThat(shop.export("shop").text().replace('"', '\''))
        .as(result.said())
        .contains(KEYS, "'gift':{'BOOL':true}", "'weight':{'N':'1.5'}", "'label':{'B':'AP8='}")
        .contains("'tags':{'SS':['a, b']}", "'sizes':{'NS':['2']}", "'seals':{'BS':['AA==']}")
        .contains("'parcels':{'L':[{'M':{}}]}", "'m':{'M':{'a':{'SS':['x']}}},'no':{'NULL':true}")
        .doesNotContain("gap");
  }

  @Test
  void aTypedHeaderIsMappedWithOrWithoutItsTypes() {
    TestTable tickets = new TestTable("tickets");
    String csv = "no (N),who (S),subject (S),status\n1,c,s,Closed\n2,c,s,lost\n";

    assertThat(
            tickets
                .load(csv, new ReadOptions().maps(List.of("no (N)=ticketId", "who=customerId")))
                .said())
        .contains("line 3: status");
    assertThat(tickets.items("ticketId", "customerId", "status")).containsExactly("1|c|closed");
  }

  @Test
  void aTypedFileThatASpreadsheetSavedNeedsItsDecimalMark() {
    String csv = "customerId (S);credit (N)\nann;1.234\n";

    assertThat(shop.load("customers", csv).said()).contains("set --decimal");
    shop.load("customers", csv, new ReadOptions().decimalMark(DecimalMark.COMMA));
    assertThat(shop.export("shop").text()).contains(json("'credit':{'N':'1234'}").strip());
  }

  @ParameterizedTest
  @ValueSource(strings = {"bucket", "bucket/AWSDynamoDB/01", "bucket/AWSDynamoDB/01/data"})
  void readsTheFolderOfAFullExport(String named) throws IOException {
    Path export = export("01", "01/data", "a", "b", "c");
    Files.write(export.resolve("data/a.json.gz"), gzip(line(ORDER)));
    Files.write(export.resolve("data/b.json.gz"), gzip(""));
    Files.write(export.resolve("data/c.json.gz"), gzip(line(CUSTOMER) + line("{'PK':{'S':'a'}}")));

    Loaded result = shop.load("shop", folder.resolve(named));

    assertThat(result.report().rows()).isEqualTo(3);
    assertThat(result.counts()).startsWith("2 created");
    assertThat(result.said()).containsPattern("line 2 of .*c.json.gz: The item needs its key SK");
  }

  @Test
  void anIncrementalExportTakesOnlyItsOwnFilesOfTheSharedFolder() throws IOException {
    Path first = export("01", "data", "a");
    Path second = export("02", "data", "b");
    Files.write(first.resolveSibling("data/a.json.gz"), gzip(change(ORDER)));
    Files.write(first.resolveSibling("data/b.json.gz"), gzip(change(CUSTOMER)));

    assertThat(shop.load("shop", folder.resolve("bucket")).said()).contains("holds 2 exports");
    assertThat(shop.load("shop", first.resolveSibling("data")).said()).contains("holds 2 exports");
    shop.overwrite("shop", second);
    assertThat(shop.export("shop").text()).isEqualTo(line(CUSTOMER));
  }

  @Test
  void anIncompleteExportImportsNothing() throws IOException {
    Path export = export("01", "01/data", "a", "b");
    Files.write(export.resolve("data/a.json.gz"), gzip(line(CUSTOMER)));

    assertThat(shop.load("shop", export).said()).contains("lists 'b.json.gz', which is not");
    assertThat(shop.load("shop", export.resolve("data")).said()).contains("lists 'b.json.gz'");
    Files.createFile(export.resolve("data/b.json.gz"));
    assertThat(shop.load("shop", export).said()).contains("'b.json.gz', which is empty");
    Files.write(export.resolve("data/b.json.gz"), Arrays.copyOf(gzip(line(ORDER)), 40));
    assertThat(shop.load("shop", export).said()).contains("b.json.gz: the gzip file is damaged");
    assertThat(shop.load("shop", export.resolve("manifest-files.json")).said()).contains("folder");
    assertThat(shop.load("shop", "$ion_1_0 {Item:{PK:\"a\"}}").said()).contains("Amazon Ion");
    assertThat(shop.items()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "01/data, bucket",
    "01/data, bucket/AWSDynamoDB/01",
    "01/data, bucket/AWSDynamoDB/01/data",
    "data, bucket",
    "data, bucket/AWSDynamoDB/01",
    "data, bucket/AWSDynamoDB/data"
  })
  void anExportWithoutItsManifestIsRefused(String data, String named) throws IOException {
    Path export = export("01", data, "a");
    Files.write(export.resolveSibling(data + "/a.json.gz"), gzip(line(CUSTOMER)));
    Files.delete(export.resolve("manifest-files.json"));
    Files.delete(export.resolve(data.equals("data") ? "_started" : "manifest-summary.json"));

    Loaded result = shop.load("shop", folder.resolve(named));

    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).contains("nothing was imported", "has no manifest-files.json");
    assertThat(shop.items()).isEmpty();
  }

  @Test
  void anExportWithFewerItemsThanItCountsIsRefused() throws IOException {
    Path export = export("01", "01/data", "a", "b");
    Files.writeString(export.resolve("data/a.json"), line(CUSTOMER));
    Files.write(export.resolve("data/b.json.gz"), gzip(""));

    assertThat(shop.load("shop", export).said()).contains("counts 2 items, and its files hold 1");
    Files.writeString(export.resolve("manifest-files.json"), "");
    assertThat(shop.load("shop", export).said()).contains("counts 1 items, and its files hold 0");
    assertThat(shop.items()).isEmpty();
  }

  @Test
  void anExportOfNoChangesTakesNoOtherFile() throws IOException {
    Path export = export("01", "data");
    Files.writeString(export.resolve("manifest-summary.json"), json("{'itemCount':0}"));
    Files.write(export.resolveSibling("data/a.json.gz"), gzip(line(CUSTOMER)));

    assertThat(shop.load("shop", folder.resolve("bucket")).report().rows()).isZero();
  }

  private Path export(String id, String data, String... files) throws IOException {
    Path export = Files.createDirectories(folder.resolve("bucket/AWSDynamoDB/" + id));
    Files.createDirectories(export.resolveSibling(data));
    String entry = "{'itemCount':1,'dataFileS3Key':'AWSDynamoDB/" + data + "/%s.json.gz'}";
    Files.write(
        export.resolve("manifest-files.json"),
        Arrays.stream(files).map(name -> json(entry.formatted(name)).strip()).toList());
    Files.writeString(export.resolve("manifest-summary.json"), json("{'itemCount':1}"));
    Files.writeString(export.resolve("manifest-files.md5"), "sum");
    Files.createFile(export.resolve("_started"));
    return export;
  }

  private static String line(String item) {
    return json("{'Item':" + item + "}");
  }

  private static String change(String item) {
    return json("{'Keys':{},'NewImage':" + item + "}");
  }
}
