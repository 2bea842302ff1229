package dev.leanindex.engine;

import static dev.leanindex.engine.Notes.note;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConsumedCapacity;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.LocalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;

/** Global indexes with several attributes on a side of their key, and local indexes. */
class KeyShapesTest {
  private static final Engine ENGINE = Engine.builder().start();
  private static final DynamoDbClient CLIENT = Notes.connect(ENGINE.endpoint());

  private final String table = "games-" + UUID.randomUUID();

  @AfterAll
  static void stop() {
    ENGINE.close();
  }

  @BeforeEach
  void createTable() {
    CLIENT.createTable(
        r ->
            r.tableName(table)
                .billingMode("PAY_PER_REQUEST")
                .attributeDefinitions(defined("p id a b c n d"))
                .keySchema(key("p > id"))
                .globalSecondaryIndexes(
                    GlobalSecondaryIndex.builder()
                        .indexName("tuple")
                        .keySchema(key("a b > c n d"))
                        .projection(p -> p.projectionType("KEYS_ONLY"))
                        .build())
                .localSecondaryIndexes(
                    LocalSecondaryIndex.builder()
                        .indexName("local")
                        .keySchema(key("p > n"))
                        .projection(p -> p.projectionType("INCLUDE").nonKeyAttributes("c"))
                        .build()));
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1 2 3 4 5 6 7 8",
    "AND c = :x, 1 2 3 4 5",
    "AND c > :x, 6 7 8",
    "AND c <= :x, 1 2 3 4 5",
    "'AND begins_with(c, :x)', 1 2 3 4 5 6",
    "AND c = :x AND n < :0, 1 2",
    "AND c = :x AND n >= :2, 4 5",
    "AND c = :x AND n BETWEEN :0 AND :2, 3 4",
    "AND c = :x AND n = :2 AND d = :x, 4",
    "AND c = :x AND n = :2 AND d > :x, ''"
  })
  void rowsAreInTheOrderOfTheirTuples(String sort, String ids) {
    List<String> rows =
        List.of("x -10", "x -1.5", "x 0.25", "x 2", "x 10", "x! -99", "\uFFFD 1", "😀 0");
    for (int i = 0; i < rows.size(); i++) {
      String[] row = rows.get(i).split(" ", -1);
      put("" + (i + 1), row[1], "c", row[0]);
    }
    put("elsewhere", "1", "b", "xx");
    QueryRequest request = query("tuple", "a = :x AND b = :x " + sort).limit(2).build();

    assertThat(String.join(" ", ids(request))).isEqualTo(ids);
    assertThat(String.join(" ", ids(request.toBuilder().scanIndexForward(false).build())))
        .isEqualTo(new StringBuilder(ids).reverse().toString());
  }

  @ParameterizedTest
  @CsvSource({
    "a = :x, HASH key attributes b must have equality",
    "a = :x AND b > :x, HASH key attributes b must have equality",
    "a = :x AND b = :x AND d = :x, 'RANGE key attributes c, n must have equality'",
    "a = :x AND b = :x AND c > :x AND n = :2, present on key attribute n",
    "a = :x AND b = :x AND c = :x AND n = :x, type does not match",
    "a = :x AND b = :x AND id = :x, missed key schema element: c"
  })
  void aConditionThatSkipsAnAttributeIsRefused(String condition, String message) {
    assertThatThrownBy(() -> ids(query("tuple", condition).build())).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "a b c d n > p, at most 4 HASH",
    "p > a b c d n, at most 4 HASH",
    "a b > c a, the same name",
    "a > b > c, must come first",
    "a b > z, not defined"
  })
  void aKeyThatDynamoDbRefusesIsRefused(String key, String message) {
    assertThatThrownBy(() -> addIndex(key)).hasMessageContaining(message);
  }

  @Test
  void anItemThatLacksOneAttributeHasNoRow() {
    put("1", "1");
    put("2", "2");
    update("1", "REMOVE d");
    update("2", "REMOVE n");
    put("3", "3");

    assertThat(CLIENT.scanPaginator(r -> r.tableName(table).indexName("tuple").limit(1)).items())
        .singleElement()
        .satisfies(row -> assertThat(row).containsOnlyKeys("p", "id", "a", "b", "c", "n", "d"));
    assertThat(ids(query("local", "p = :x").consistentRead(true).build()))
        .containsExactly("1", "3");
  }

  @Test
  void everyAttributeOfAKeyIsChecked() {
    assertThatThrownBy(() -> put("1", "1", "n", "one")).hasMessageContaining("Type mismatch");
    assertThatThrownBy(() -> put("1", "1", "d", "")).hasMessageContaining("IndexKey: d");
    assertThatThrownBy(() -> put("1", "1", "c", "x".repeat(600), "d", "x".repeat(600)))
        .hasMessageContaining("1202 bytes");

    put("1", "1", "b", "x".repeat(2047));
    assertThat(CLIENT.scanPaginator(r -> r.tableName(table).indexName("tuple").limit(1)).items())
        .hasSize(1);
  }

  @Test
  void aPageEndsWithAllKeysAndTheNextMustStartWithinTheConditions() {
    put("1", "1");
    QueryRequest.Builder request = query("tuple", "a = :x AND b = :x").limit(1);
    Map<String, AttributeValue> last =
        new HashMap<>(CLIENT.query(request.build()).lastEvaluatedKey());
    assertThat(last).containsOnlyKeys("p", "id", "a", "b", "c", "n", "d");

    last.put("b", fromS("y"));
    assertThatThrownBy(() -> CLIENT.query(request.exclusiveStartKey(last).build()))
        .hasMessageContaining("outside query boundaries");
    last.remove("d");
    assertThatThrownBy(() -> CLIENT.query(request.exclusiveStartKey(last).build()))
        .hasMessageContaining("starting key is invalid");
  }

  @Test
  void anIndexAddedLaterIsFilledAndDescribed() {
    put("1", "1");
    put("2", "2");
    addIndex("a n d");

    assertThat(ids(query("added", "d = :x AND n = :2 AND a = :x").build())).containsExactly("2");
    var described = CLIENT.describeTable(r -> r.tableName(table)).table();
    assertThat(described.globalSecondaryIndexes().get(1).keySchema()).isEqualTo(key("a n d"));
    assertThat(described.localSecondaryIndexes().get(0).indexArn()).endsWith("/index/local");
  }

  @Test
  void aLocalIndexFetchesWhatItLacksAndBillsEachItem() {
    Stream.of("1", "2", "3").forEach(id -> put(id, id, "note", "n" + id));
    QueryRequest.Builder request =
        query("local", "p = :x").limit(2).consistentRead(true).returnConsumedCapacity("INDEXES");

    QueryResponse held = CLIENT.query(request.projectionExpression("id, c").build());
    assertThat(held.consumedCapacity().capacityUnits()).isEqualTo(1);

    QueryResponse fetched = CLIENT.query(request.projectionExpression("id, note").build());
    assertThat(fetched.items()).containsExactly(note("1", "note", "n1"), note("2", "note", "n2"));
    ConsumedCapacity bill = fetched.consumedCapacity();
    assertThat(bill.capacityUnits()).isEqualTo(3);
    assertThat(bill.table().capacityUnits()).isEqualTo(2);
    assertThat(ids(request.build())).containsExactly("1", "2", "3");
    assertThat(CLIENT.scan(r -> r.tableName(table).indexName("local").select("ALL_ATTRIBUTES")))
        .satisfies(all -> assertThat(all.items()).hasSize(3).allMatch(i -> i.containsKey("note")));
  }

  @Test
  void aQueryCannotFilterByWhatTheIndexLacks() {
    assertThatThrownBy(() -> ids(query("local", "p = :x").filterExpression("note = :x").build()))
        .hasMessageContaining("does not project one or more filter attributes: [note]");
  }

  /** Every text attribute is "x" unless it is given. */
  private void put(String id, String n, String... namesAndValues) {
    Map<String, AttributeValue> item = note(id, namesAndValues);
    Stream.of("p", "a", "b", "c", "d").forEach(name -> item.putIfAbsent(name, fromS("x")));
    item.putIfAbsent("n", fromN(n));
    CLIENT.putItem(r -> r.tableName(table).item(item));
  }

  private void update(String id, String expression) {
    CLIENT.updateItem(r -> r.tableName(table).key(note(id, "p", "x")).updateExpression(expression));
  }

  /** A placeholder stands for its own name. */
  private QueryRequest.Builder query(String index, String condition) {
    Map<String, AttributeValue> values = new HashMap<>();
    Pattern.compile(":(.)")
        .matcher(condition)
        .results()
        .forEach(
            m -> values.put(m.group(), m.group(1).equals("x") ? fromS("x") : fromN(m.group(1))));
    return QueryRequest.builder()
        .tableName(table)
        .indexName(index)
        .keyConditionExpression(condition)
        .expressionAttributeValues(values);
  }

  private static List<String> ids(QueryRequest request) {
    return CLIENT.queryPaginator(request).items().stream().map(row -> row.get("id").s()).toList();
  }

  private void addIndex(String key) {
    CLIENT.updateTable(
        r ->
            r.tableName(table)
                .globalSecondaryIndexUpdates(
                    u ->
                        u.create(
                            c ->
                                c.indexName("added")
                                    .keySchema(key(key))
                                    .projection(p -> p.projectionType("ALL")))));
  }

  private static List<AttributeDefinition> defined(String names) {
    return Stream.of(names.split(" "))
        .map(
            name ->
                AttributeDefinition.builder()
                    .attributeName(name)
                    .attributeType(name.equals("n") ? "N" : "S")
                    .build())
        .toList();
  }

  /** Each ">" changes between partition and sort attributes. */
  private static List<KeySchemaElement> key(String text) {
    List<KeySchemaElement> key = new ArrayList<>();
    String[] sides = text.split(" > ", -1);
    for (int side = 0; side < sides.length; side++) {
      for (String name : sides[side].split(" ", -1)) {
        String type = side == 1 ? "RANGE" : "HASH";
        key.add(KeySchemaElement.builder().attributeName(name).keyType(type).build());
      }
    }
    return key;
  }
}
