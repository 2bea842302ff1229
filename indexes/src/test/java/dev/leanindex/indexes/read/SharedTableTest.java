package dev.leanindex.indexes.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Writer;
import dev.leanindex.testkit.TestEngine;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Several entities in one table, declared and used from Java. */
class SharedTableTest {

  private static final DynamoDbClient CLIENT = TestEngine.shared().client();
  private static final Field CUSTOMER = Field.keyText("customerId").keyOnly();
  private static final Field ORDER = Field.sortableId("orderId").keyOnly();
  private static final IndexKey ACCOUNT = DerivedKey.of("PK", "CUSTOMER#{customerId}", CUSTOMER);

  @Test
  void anEntityAndACollectionAreListed() {
    PhysicalTable shop =
        PhysicalTable.named("shop")
            .entity(Table.keyedBy("customers", ACCOUNT, DerivedKey.of("SK", "PROFILE")))
            .entity(Table.keyedBy("orders", ACCOUNT, DerivedKey.of("SK", "ORDER#{orderId}", ORDER)))
            .collection("accounts", "CUSTOMER#{customerId}")
            .build();
    Map<String, String> acme = Map.of("customerId", "acme");
    String name = create(shop, acme);

    assertThat(
            list(name, shop, Selection.of(shop.entity("orders"), acme), View.Mode.CHEAPEST).items())
        .singleElement()
        .satisfies(order -> assertThat(order.values()).containsOnlyKeys("customerId", "orderId"));
    assertThat(
            list(name, shop, Selection.of(shop.collection("accounts"), acme), View.Mode.CHEAPEST)
                .items())
        .map(item -> item.values().get(Item.ENTITY))
        .containsExactly("orders", "customers");
  }

  @Test
  void whereOnlyTheTypeTellsEntitiesApartEvenAReadOfTheFirstHopAsksTheTable() {
    IndexKey sort = DerivedKey.of("SK", "{orderId}", ORDER);
    Index byCustomer = Index.on("byCustomer", ACCOUNT);
    PhysicalTable shop =
        PhysicalTable.named("shop")
            .typeAttribute("type")
            .entity(Table.keyedBy("quotes", ACCOUNT, sort).indexes(byCustomer))
            .entity(Table.keyedBy("orders", ACCOUNT, sort).indexes(byCustomer))
            .build();
    String name = create(shop, Map.of("customerId", "acme"));

    Page page =
        list(
            name,
            shop,
            Selection.of(shop.entity("orders"), "customerId", "acme").on("byCustomer"),
            View.Mode.FIRST_HOP);

    assertThat(page.items()).hasSize(1);
    assertThat(page.plan().hops()).isEqualTo(Hops.TWO_HOP);
  }

  @Test
  void oneReaderAnswersEachViewAsANewReaderWould() {
    List<Field> fields = Stream.of("a", "b", "c").map(Field::keyText).toList();
    PhysicalTable shop =
        PhysicalTable.named("shop")
            .entity(
                Table.keyedBy("orders", ACCOUNT, DerivedKey.of("SK", "ORDER#{orderId}", ORDER))
                    .fields(fields.toArray(Field[]::new))
                    .indexes(Index.on("byA", fields.get(0)), Index.on("byB", fields.get(1))))
            .collection("accounts", "CUSTOMER#{customerId}")
            .build();
    Table orders = shop.entity("orders");
    DeployedTable deployed =
        DeployedTable.of(
            orders, create(shop, Map.of("customerId", "acme", "a", "1", "b", "2", "c", "3")));
    Reader reused = new Reader(CLIENT, deployed);

    // More views than a reader keeps prepared.
    for (int count = 0; count <= fields.size(); count++) {
      for (View.Mode mode : View.Mode.values()) {
        View view = View.of(fields.subList(0, count)).in(mode);
        for (Selection selection :
            List.of(
                Selection.of(orders, "a", "1"),
                Selection.of(orders, "b", "2"),
                Selection.of(orders, "customerId", "acme"),
                Selection.of(shop.collection("accounts"), Map.of("customerId", "acme")))) {
          Page expected = new Reader(CLIENT, deployed).list(selection, 20, null, view, budget());

          Page page = reused.list(selection, 20, null, view, budget());

          assertThat(page.plan()).isEqualTo(expected.plan());
          assertThat(page.items())
              .map(Item::values)
              .containsExactly(expected.items().get(0).values());
        }
      }
    }
  }

  /** A table with one item of each entity. */
  private static String create(PhysicalTable table, Map<String, String> input) {
    String name =
        TestEngine.shared()
            .createTable(DeployedTable.of(table.entities().get(0), "shop").createTableRequest());
    for (Table entity : table.entities()) {
      new Writer(CLIENT, DeployedTable.of(entity, name), Clock.systemUTC())
          .create(input, null, budget());
    }
    return name;
  }

  private static Page list(String name, PhysicalTable table, Selection selection, View.Mode mode) {
    return new Reader(CLIENT, DeployedTable.of(table.entity("orders"), name))
        .list(selection, 20, null, View.of(List.of()).in(mode), budget());
  }

  private static Budget budget() {
    return Budget.of(Duration.ofSeconds(20));
  }
}
