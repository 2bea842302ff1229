package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.DeclaredTable.json;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One entity of a table that holds several. */
class EntityTransferTest {
  private static final String ORDERS =
      json(
              "{'customerId':'=ann, \\'A\\'','day':'2026-06-23','line':7,'seller':' bö ',"
                  + "'placedAt':'2026-06-23T09:14:00.000Z','total':-12345678901234567890.123456789012345678,"
                  + "'weight':0.000000001,'gift':false,'tags':['a,b','c;d'],'sizes':[2,10.5],"
                  + "'seals':['AA==','/w=='],'stops':['2026-06-24T00:00:00.001Z'],"
                  + "'parcels':[{'kg':1.25},{}],'address':{'a':{'b':[1,'1',null,true]},'e':''},"
                  + "'extra':-1,'label':'+/8='}")
          + json(
              "{'customerId':'bob','day':'2026-06-23','line':0,'seller':'s',"
                  + "'placedAt':'2026-06-23T09:14:00.000Z','weight':1.234,'stops':[],'address':{},'extra':'007','label':''}");

  @TempDir Path folder;
  private DeclaredTable shop;

  @BeforeEach
  void createTable() throws IOException {
    shop = new DeclaredTable(DeclaredTable.SHOP, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"orders.jsonl", "orders.csv", "orders.tsv"})
  void anExportHoldsOnlyItsEntityAndImportsWhole(String name) throws IOException {
    String orders = name.endsWith("sv") ? ORDERS.replace(",\"label\":\"\"", "") : ORDERS;
    assertThat(shop.load("orders", orders).counts()).contains("2 created");
    List<Map<String, AttributeValue>> stored = shop.items();
    shop.load("customers", json("{'customerId':'bob'}"));
    shop.load("shop", json("{'PK':{'S':'C#bob'},'SK':{'S':'ORDER#2026-06-23#0009'}}"));
    Path file = folder.resolve(name);

    ExportReport export = shop.entity("orders").export(file);
    DeclaredTable copy = new DeclaredTable(DeclaredTable.SHOP, folder);
    copy.load("orders", file);

    assertThat(export.exported()).isEqualTo(2);
    assertThat(export.warnings()).isEmpty();
    assertThat(copy.items()).containsExactlyInAnyOrderElementsOf(stored);
    assertThat(copy.export("orders").text().lines())
        .containsExactlyInAnyOrderElementsOf(orders.lines().toList());
  }

  @Test
  void aFieldsNameStaysOneColumnAndIsNoFormula() throws IOException {
    String yaml = DeclaredTable.SHOP.replace("name: text", "'=a;\"b\" c': text");
    String row = json("{'customerId':'ann','=a;\\'b\\' c':'x'}");
    shop = new DeclaredTable(yaml, folder);
    shop.load("customers", row);

    String csv = shop.entity("customers").export(customers -> ExportJob.csv(customers, ';')).text();
    DeclaredTable copy = new DeclaredTable(yaml, folder);
    copy.load("customers", csv);

    assertThat(csv).startsWith("customerId;\"'=a;\"\"b\"\" c\"\r\n");
    assertThat(copy.export("customers").text()).isEqualTo(row);
  }

  @Test
  void overwritingMovesAFieldThatLivesInAKey() {
    shop.load("orders", ORDERS);

    Loaded result = shop.overwrite("orders", ORDERS.replace("\"s\"", "\"t\""));

    assertThat(result.counts()).contains("2 overwritten");
    assertThat(shop.items()).extracting(item -> item.get("GSI1PK").s()).contains("SELLER#t");
  }

  @Test
  void overwritingLeavesAnItemOfAnotherKind() {
    String foreign = json("{'Item':{'PK':{'S':'C#ann'},'SK':{'S':'PROFILE'},'kind':{'S':'x'}}}");
    shop.load("shop", foreign);

    Loaded result = shop.overwrite("customers", "customerId,name\nann,Ann\nbob,Bob\n");

    assertThat(result.said()).contains("line 2: Its key is taken by an item of another entity");
    assertThat(result.counts()).contains("1 created, 0 overwritten, 0 skipped, 1 rejected");
    assertThat(shop.export("shop").text()).contains(foreign);
  }

  @Test
  void anExpiredItemIsNotExportedAndOneThatNeverExpiresIs() {
    String item =
        "{'PK':{'S':'C#%s'},'SK':{'S':'PROFILE'},'kind':{'S':'customers'},'expires':{'N':'%d'}}";
    long lastYear = Instant.now().minus(Duration.ofDays(365)).getEpochSecond();
    shop.load("shop", json(item.formatted("a", lastYear)));
    assertThat(shop.export("customers").report().exported()).isZero();

    shop.load("shop", json(item.formatted("b", 86_400)));
    assertThat(shop.export("customers").report().exported()).isOne();
  }

  @Test
  void theTimesOfAListAreReadAsAnyOthers() {
    String row =
        json(
            "{'customerId':'a','day':'2026-01-01','line':1,'seller':'s','placedAt':'2026-01-01T00:00:00Z','stops':[45355]}");

    assertThat(shop.load("orders", row).said()).contains("stops", "has no unit");
    assertThat(shop.items()).isEmpty();
    shop.load(
        "orders",
        row,
        new ReadOptions().dateFormats(List.of("spreadsheet")).zone(ZoneId.of("UTC")));
    assertThat(shop.export("orders").text()).contains("[\"2024-03-04T00:00:00.000Z\"]");
  }

  @Test
  void warnsOfWhatPlainRowsCannotKeep() {
    shop.load(
        "shop",
        json("{'PK':{'S':'C#a'},'SK':{'S':'VISIT#2026-06-23T09:14:00Z'},'kind':{'S':'visits'}}")
            + json(
                "{'PK':{'S':'C#a'},'SK':{'S':'ORDER#2026-06-23#0001'},'kind':{'S':'orders'},"
                    + "'seals':{'BS':['AA==']},'parcels':{'L':[{'M':{'a':{'SS':['x']}}}]}}"));

    assertThat(shop.export("visits").report().warnings())
        .asString()
        .contains("at is spelt in another writer's way");
    assertThat(shop.export("orders").report().warnings())
        .asString()
        .contains("parcels holds a set or binary")
        .doesNotContain("seals");
  }
}
