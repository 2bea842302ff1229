package dev.leanindex.operations.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromL;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromM;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.DescribeTableResponse;

/** Samples a table whose entities differ in size and share an index. */
class SharedTableSampleTest {
  private static final String WIKI =
      """
      tables:
        wiki:
          key: [PK, SK]
          indexes:
            GSI1: {key: [GSI1PK, GSI1SK], projection: %s}
          collections:
            work: {index: GSI1, key: "USER#{user}"}
          entities:
            pages:
              key: ["SPACE#{space}", "PAGE#{id}"]
              fields:
                space: {type: keyText, stored: false}
                id: {type: id, stored: false}
                user: keyText
                outline: {type: list, of: map}
                body: text
              listing: [outline]
              indexes:
                GSI1: {key: ["USER#{user}", "PAGE#{id}"]}
            likes:
              key: ["SPACE#{space}", "LIKE#{id}"]
              fields:
                space: {type: keyText, stored: false}
                id: {type: id, stored: false}
                user: {type: keyText, stored: false}
              indexes:
                GSI1: {key: ["USER#{user}", "LIKE#{id}"]}
            files:
              key: ["SPACE#{space}", "FILE#{id}"]
              fields: {space: {type: keyText, stored: false}, id: {type: id, stored: false}}
      """;

  private final DynamoDbClient client = TestEngine.shared().client();
  @TempDir Path folder;
  private Catalog catalog;
  private Connection target;
  private String table;
  private Map<String, Object> selector = Map.of("user", "ann");

  @ParameterizedTest
  @CsvSource({"keys,", "all,", "[outline],", "[body],", "keys, gone", "[outline], gone"})
  void eachListCostsWhatTheEngineBillsItsReader(String projection, String ttl) throws IOException {
    fill(projection, ttl == null ? "" : "    ttl: " + ttl);

    assertPricedAsBilled("pages", "likes", "work");
  }

  /** Only a local index spares a consistent page its second hop. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[PK, user], local: true                        | keys",
        "[PK, user], local: true                        | [outline]",
        "[PK, user], local: true                        | all",
        "[[PK, user], [GSI1SK, SK]]                     | [outline]"
      })
  void soDoesALocalOrMultiAttributeIndex(String key, String projection) throws IOException {
    String yaml =
        """
        tables:
          wiki:
            key: [PK, SK]
            indexes: {GSI1: {key: %s, projection: %s}}
            entities:
              pages:
                key: ["{PK}", "PAGE#{id}"]
                fields:
                  PK: keyText
                  id: {type: id, stored: false}
                  user: keyText
                  GSI1SK: keyText
                  outline: {type: list, of: map}
                  body: text
                listing: [outline]
                indexes: {GSI1: {selectedBy: mine}}
        """;
    selector = new HashMap<>(Map.of("PK", "SPACE#a", "mine", true));
    if (!key.contains("local")) {
      selector.put("user", "ann");
    }
    fillAs(yaml.formatted(key, projection));

    assertPricedAsBilled("pages");
  }

  private void assertPricedAsBilled(String... names) {
    List<ListSample> lists = sample("wiki", 100).lists();

    assertThat(lists).extracting(ListSample::name).containsExactly(names);
    for (ListSample list : lists) {
      int rows = (int) list.shape().items();
      for (boolean consistent : List.of(false, true)) {
        assertThat(list.declaredPageUnits(new Traffic(1, rows, 0, consistent, 0, 0)))
            .as("%s, consistent: %s", list.name(), consistent)
            .isEqualTo(billed(list.name(), rows, consistent));
      }
    }
  }

  @Test
  void anEntityIsPricedByItsOwnItems() throws IOException {
    fill("keys");

    TableShape pages = sample("pages", 100).shape();
    assertThat(pages.items()).isEqualTo(10);
    assertThat(pages.indexes()).isEqualTo(0.8);
    assertThat(pages.indexed().readBlocks()).isEqualTo(2);
    assertThat(pages.item().readBlocks()).isEqualTo(2.6);
    // The attribute's name, a list of one element, and a map of one member.
    assertThat(pages.included().bytes() - pages.keys().bytes()).isEqualTo(7 + 4 + 4 + 1 + 900);
    assertThat(sample("likes", 100).shape().item().writeUnits()).isEqualTo(1);
    assertThat(sample("work", 100).describe()).endsWith("Of those, work has 16.");
  }

  @Test
  void aTablePaysForEveryRowWhoeverWroteItsKeys() throws IOException {
    fill("keys");
    put("FILE#own", Map.of("GSI1PK", fromS("TYPE#pdf"), "GSI1SK", fromS("own")));
    put("DRAFT#1", Map.of("GSI1PK", fromS("USER#ann"), "GSI1SK", fromS("DRAFT#1")));
    put("PAGE#unrepaired", Map.of("user", fromS("ann")));

    TableSample wiki = sample("wiki", 100);

    assertThat(wiki.undeclared()).isEqualTo(1);
    assertThat(wiki.shape().indexes()).isEqualTo(19.0 / 22);
    assertThat(wiki.lists())
        .extracting(list -> list.shape().items())
        .containsExactly(9.0, 8.0, 17.0);
  }

  @Test
  void aSampleSaysWhatItCannotKnow() throws IOException {
    fill("keys");

    assertThat(sample("wiki", 100).caveats(Workload.of(Map.of()))).isEmpty();
    assertThat(sample("wiki", 5).caveats(Workload.of(Map.of("items", "1M"))))
        .singleElement()
        .asString()
        .contains("only 1 of the table's partitions");
    assertThatThrownBy(() -> sample("pages", 5))
        .hasMessageEndingWith("A larger sample may find some.");
    assertThatThrownBy(() -> sample("files", 5)).hasMessageStartingWith("files has no index");
  }

  @Test
  void anEntityHasItsShareOfDynamoDbsCount() throws IOException {
    fill("keys");
    DynamoDbClient counting =
        (DynamoDbClient)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DynamoDbClient.class},
                (proxy, method, arguments) -> withCount(method.invoke(client, arguments)));
    target = Connection.of("a large table", counting, target.settings());

    // The first five items are a file and four likes.
    TableSample likes = sample("likes", 5);

    assertThat(likes.counted()).isTrue();
    assertThat(likes.shape().items()).isEqualTo(800_000);
    assertThat(likes.lists().get(0).shape().items()).isEqualTo(800_000);
  }

  /** The engine counts no items. */
  private static Object withCount(Object answer) {
    return answer instanceof DescribeTableResponse described
        ? described.toBuilder()
            .table(described.table().toBuilder().itemCount(1_000_000L).build())
            .build()
        : answer;
  }

  private TableSample sample(String name, int most) {
    SampleScope scope = SampleScope.of(target.settings().catalog(), name, null);
    return SampledItems.take(target, scope.table(), most).of(scope);
  }

  private double billed(String name, int pageSize, boolean consistent) {
    Resource resource = SampleScope.of(catalog, name, null).resource();
    Selection selection =
        resource
            .collection()
            .map(collection -> Selection.of(collection, selector))
            .orElseGet(() -> Selection.of(resource.table(), selector));
    View view =
        View.of(resource.listFields()).in(consistent ? View.Mode.CONSISTENT : View.Mode.CHEAPEST);
    Budget budget = Budget.of(Duration.ofSeconds(30));
    Reader reader =
        new Reader(
            client,
            target.settings().deployment(resource.physical()).entity(resource.entities().get(0)));
    assertThat(reader.list(selection, pageSize, null, view, budget).items()).hasSize(pageSize);
    return budget.readUnits();
  }

  /** Eight pages of 6 KB and eight likes in the index; two pages of 20 KB and a file outside it. */
  private void fill(String projection, String... lines) throws IOException {
    fillAs(WIKI.formatted(projection) + String.join("", lines));
  }

  private void fillAs(String yaml) throws IOException {
    catalog = DeclarationFile.read(Files.writeString(folder.resolve("w.yaml"), yaml));
    Deployment declared = Deployment.of(catalog.table("wiki"), "wiki");
    table = TestEngine.shared().createTable(declared.createTableRequest());
    target = Connection.of("the engine", client, Settings.of(catalog, Map.of("wikiTable", table)));
    AttributeValue ann = fromS("USER#ann");
    for (int i = 0; i < 8; i++) {
      put("LIKE#" + i, Map.of("GSI1PK", ann, "GSI1SK", fromS("LIKE#" + i)));
      put(
          "PAGE#" + i,
          Map.of(
              "GSI1PK", ann,
              "GSI1SK", fromS("PAGE#" + i),
              "user", fromS("ann"),
              "outline", fromL(List.of(fromM(Map.of("h", fromS("x".repeat(900)))))),
              "body", fromS("x".repeat(5000))));
    }
    for (String sort : List.of("PAGE#8", "PAGE#9", "FILE#1")) {
      put(sort, Map.of("body", fromS("x".repeat(20_000))));
    }
  }

  private void put(String sort, Map<String, AttributeValue> attributes) {
    Map<String, AttributeValue> item = new HashMap<>(attributes);
    item.putAll(Map.of("PK", fromS("SPACE#a"), "SK", fromS(sort)));
    client.putItem(r -> r.tableName(table).item(item));
  }
}
