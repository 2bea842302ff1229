package dev.leanindex.operations.transfer;

import static dev.leanindex.operations.transfer.DeclaredTable.gzip;
import static dev.leanindex.operations.transfer.DeclaredTable.json;
import static dev.leanindex.operations.transfer.Loaded.Outcome.COMPLETE;
import static dev.leanindex.operations.transfer.Loaded.Outcome.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON as other systems write it: in arrays, wrapped, nested, and with types of their own. */
class JsonFilesTest {
  private static final String ONE = "{'ticketId':'t1','customerId':'顧客','subject':'s'}";
  private static final String TWO =
      "{'ticketId':'t2','customerId':'c','subject':'s','notes':[{'status':'x'}]}";

  @TempDir Path folder;
  private final TestTable tickets = new TestTable("tickets");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[@1,@2]",
        "\uFEFF[\r\n  @1,\r\n  @2\r\n]\r\n",
        "[@1][@2]",
        "@2\n@1",
        "{\n'ticketId':'t1',\n'customerId':'顧客','subject':'s'}\n@2",
        "{'tickets':[@1,@2],'count':2}",
        "{\n 'status':'ok','errors':[],'fields':['a'],\n 'data':{'a/b':[\n@1,\n@2\n]}}",
        "{'tickets':[]}\n{'tickets':[@1,@2]}",
        "{'page':1,'results':[@1]}\n{'page':2,'results':[@2]}"
      })
  void findsTheRows(String layout) {
    Loaded result = tickets.load(file(layout));

    assertThat(result.outcome()).as(result.said()).isEqualTo(COMPLETE);
    assertThat(tickets.items("ticketId", "customerId")).containsExactly("t1|顧客", "t2|c");
  }

  @Test
  void severalArraysNeedAPointer() {
    String file = file("{'users':[{'id':1}],'pages':[{'of':[@2]}],'my tickets':[@1]}");

    assertRefused(tickets.load(file), "--rows /users or --rows /pages or --rows '/my tickets'");
    assertRefused(tickets.load(file, new ReadOptions().rows("/tickets")), "no rows at '/tickets'");
    assertRefused(tickets.load(file, new ReadOptions().rows("users")), "such as '/users'");
    tickets.load(file, new ReadOptions().rows("/my tickets"));
    tickets.load(file, new ReadOptions().rows("/pages/0/of"));
    assertThat(tickets.items("ticketId")).containsExactly("t1", "t2");
  }

  @Test
  void aRowIsNotTakenForTheRowsThatItHolds() {
    String file = file("{'customerId':'c','subject':'Parent','children':[@1]}");

    assertRefused(tickets.load(file), "--rows /children, or --rows ''");
    tickets.load(file, new ReadOptions().rows(""));
    tickets.load(file(TWO));
    assertThat(tickets.items("subject")).containsExactly("Parent", "s");
  }

  @Test
  void aRowWithItemsAndACountIsNoScan() {
    tickets.load(json("{'CustomerId':'c','Subject':'Order','Items':[{'Sku':1}],'Count':1}"));

    assertThat(tickets.items("subject")).containsExactly("Order");
  }

  @Test
  void aFolderGivesItsOwnJsonFilesAndNamesAnyOther() throws IOException {
    Path parts = Files.createDirectories(folder.resolve("parts/old")).getParent();
    Files.writeString(parts.resolve("a.json"), file("[@1]"));
    Files.write(parts.resolve("b.jsonl.gz"), gzip(file("@2")));
    Files.writeString(parts.resolve("old/c.json"), file("@1").replace("t1", "t3"));

    assertThat(tickets.load(parts).said()).contains("such as 'c.json'");
    assertThat(tickets.items("ticketId")).containsExactly("t1", "t2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "{'tickets':[],'count':0}", "{'Items':[],'Count':0}"})
  void anEmptyArrayHasNoRows(String file) {
    assertThat(tickets.load(json(file)).report().rows()).isZero();
  }

  @Test
  void aBadElementRejectsOnlyItself() {
    Loaded result = tickets.load(file("[@1,7,\n{'customerId':'c'},@2]"));

    assertThat(result.said())
        .contains("line 1 (row 2): The row must be one JSON object", "line 2: subject is required");
    assertThat(result.counts()).startsWith("2 created");
    assertThat(result.report().rejections()).asString().contains("line 1 (row 2)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[@1,\n@2", "{'tickets':[@1,\n@2,]}", "{\n'a' 1}"})
  void aBrokenDocumentImportsNothing(String layout) {
    assertRefused(tickets.load(file(layout).strip()), "line 2 is not valid JSON");
  }

  @Test
  void aBrokenFirstLineSpoilsNoOther() {
    assertThat(tickets.load(file("{'notes':[{'a':1}],'subject':\n@1\n@2")).counts())
        .contains("2 created", "1 rejected");
    assertThat(tickets.load(file("{'notes':[{'a':1}],'subject':\n{'subject':\n@1")).counts())
        .contains("1 skipped", "2 rejected");
  }

  @Test
  void mapsNestedMembers() {
    String rows =
        json(
                "{'no':1,'by':{'Log in':'ann'},'f':{'a.b':{'t':'One'}},'to':null,'tags':[{'n':'low'}]}")
            + json("{'no':2,'by.login':'bo','f':{'a':{'b':{'t':'Two'}}},'to':null,'tags':[]}");
    ReadOptions maps =
        new ReadOptions()
            .maps(
                List.of(
                    "no=ticketId",
                    "by.login=customerId",
                    "f.a.b.t=subject",
                    "to.login=assigneeId",
                    "tags[0].n=priority"));

    assertRefused(
        tickets.load(rows, new ReadOptions().maps(List.of("by.name=customerId"))),
        "names no column");
    assertThat(tickets.load(rows, maps).said()).isEmpty();
    assertThat(tickets.items("ticketId", "customerId", "subject", "assigneeId", "priority"))
        .containsExactly("1|ann|One|-|low", "2|bo|Two|-|normal");
  }

  @Test
  void aMemberThatIsSpelledAsTheMapSaysComesBeforeOneLikeIt() {
    String row = json("{'user_id':'flat','user':{'_id':'inner','id':'meant'},'subject':'s'}");

    assertThat(tickets.load(row, new ReadOptions().maps(List.of("user.id=customerId"))).said())
        .contains("left out: 'user_id'");
    assertThat(tickets.items("customerId")).containsExactly("meant");
  }

  @Test
  void aWrapperIsNoRowThoughTheEntityNeedsNoField() throws IOException {
    DeclaredTable shop = new DeclaredTable(DeclaredTable.SHOP, folder);

    assertThat(shop.load("customers", json("{'name':'All','customers':[{'name':'Ann'}]}")).said())
        .contains("--rows /customers");
    assertThat(shop.load("customers", json("{'customers':[],'staff':[{'name':'Bo'}]}")).said())
        .contains("several arrays");
    assertThat(shop.load("customers", json("[{'page':[{'name':'Ann'}]}]")).said())
        .contains("no column goes into a field");
    assertThat(shop.items()).isEmpty();
  }

  @Test
  void wholeNumbersBecomeText() {
    Loaded result =
        tickets.load(
            json("{'ticketId':10,'customerId':12345678901234567890,'subject':404,'assigneeId':''}")
                + json("{'ticketId':20.0,'customerId':-1,'subject':'s','status':' Closed '}")
                + json("{'ticketId':3.5,'customerId':'c','subject':'s'}")
                + json("{'ticketId':4,'customerId':1.2345678901234567E19,'subject':'s'}"));

    assertThat(result.said()).contains("line 3: ticketId", "line 4: customerId");
    assertThat(tickets.items("ticketId", "customerId", "subject", "status", "assigneeId"))
        .containsExactly("10|12345678901234567890|404|open|-", "20|-1|s|closed|-");
  }

  @Test
  void textIsReadAsACellIs() throws IOException {
    DeclaredTable shop = new DeclaredTable(DeclaredTable.SHOP, folder);

    shop.load(
        "orders",
        json(
            "{'customerId':7,'day':'2026-06-23','line':'1','seller':'s','placedAt':'23.6.2026',"
                + "'total':'1.234,5','gift':1,'tags':[1,{'S':'x'}],'sizes':'{ 2, 3 }','extra':'1'}"),
        new ReadOptions()
            .dateFormats(List.of("d.M.yyyy"))
            .decimalMark(DecimalMark.COMMA)
            .zone(ZoneId.of("UTC")));

    assertThat(shop.export("orders").text())
        .isEqualTo(
            json(
                "{'customerId':'7','day':'2026-06-23','line':1,'seller':'s',"
                    + "'placedAt':'2026-06-23T00:00:00.000Z','total':1234.5,'gift':true,"
                    + "'tags':['1','x'],'sizes':[2,3],'extra':'1'}"));
  }

  @Test
  void rowsWithoutAnIdAreTheSameInAnArrayAndInLines() {
    String row = "{'customerId':'c','subject':'s'}";

    tickets.load(json(row));

    assertThat(tickets.load(json("[" + row + "]")).counts()).contains("0 created", "1 skipped");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          customerId,subject\\n | a,     | 3900000 | more than 500000 delimiters
          customerId,subject\\n | aaaaaa | 2000000 | longer than 8000000 characters
          {'a':[                | 1,     | 3900000 | JSON names, values and brackets
          [{'a':[               | {},    | 2600000 | JSON names, values and brackets
          [{'a':[               | {'':1},| 250000  | more than 210000 JSON names
          {'rows':[{'a':'       | aaaaaa | 2000000 | longer than 8000000 characters
          @1                    | \\n    | 3000000 | rows on end are empty
          """)
  void aRowPastALimitStopsTheImportThoughItIsPacked(
      String start, String part, int times, String limit) throws IOException {
    String file = file(start + part.repeat(times));

    assertRefused(tickets.load(gzip(file.replace("\\n", "\n"))), limit);
  }

  @Test
  void theLimitsOfARowAreNotThoseOfAnArray() throws IOException {
    String row = "{'customerId':'c','pad':'" + "x".repeat(1_000_000) + "'},";
    String file = file("{'users':[" + row.repeat(9) + "{}],'rows':[" + row.repeat(9) + "@1]}");

    assertRefused(tickets.load(file), "several arrays");
    assertThat(tickets.load(gzip(file), new ReadOptions().rows("/rows")).counts())
        .contains("1 created", "9 rejected");
  }

  @Test
  void gzipFilesThatWereJoinedAreReadToTheEnd() throws IOException {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    joined.write(gzip("ticketId,customerId,subject\nt1,c,s\n"));
    joined.write(gzip("t2,c,s\n"));
    byte[] whole = joined.toByteArray();
    int second = whole.length - gzip("t2,c,s\n").length;

    assertRefused(tickets.load(Arrays.copyOf(whole, second + 1)), "cut short");
    assertRefused(tickets.load(Arrays.copyOf(whole, second + 12)), "cut short");
    assertThat(tickets.load(whole).counts()).contains("2 created");
    whole[second] = 0;
    assertThat(tickets.load(whole).said()).contains("damaged");
  }

  private static String file(String layout) {
    return json(layout.replace("@1", ONE).replace("@2", TWO));
  }

  private void assertRefused(Loaded result, String words) {
    assertThat(result.outcome()).isEqualTo(STOPPED);
    assertThat(result.said()).hasLineCount(1).contains(words);
    assertThat(tickets.items("ticketId")).isEmpty();
  }
}
