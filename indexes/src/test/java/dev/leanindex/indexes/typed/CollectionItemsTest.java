package dev.leanindex.indexes.typed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.indexes.schema.DeployedTable;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CollectionItemsTest {

  sealed interface Entry {}

  record Customer(String customerId, String name) implements Entry {}

  record Purchase(int total) implements Entry {}

  sealed interface Wrong {}

  record Vague(String customerId) implements Wrong {}

  record Misspelt(int total, String nmae, UUID orderId) implements Wrong {}

  @DeclaredAs("invoices")
  record Unknown() implements Wrong {}

  @DeclaredAs("orders")
  record Lone() {}

  private final Shop shop = new Shop(1);

  @Test
  void eachItemComesAsTheRecordOfItsEntity() {
    shop.place(1);
    Customer acme = new Customer("acme", "Acme");
    DeployedTable customers =
        DeployedTable.of(Shop.TABLE.entity("customers"), shop.deployed.name());
    Items.of(shop.client, customers, Customer.class).create(acme);

    ItemQuery<Entry> account = accounts(Entry.class).where(Shop.CUSTOMER, "acme");

    assertThat(account.descending()).containsExactly(acme, new Purchase(1));
    assertThat(account.beginsWith("ORDER#")).containsExactly(new Purchase(1));
    assertThatThrownBy(() -> shop.orders.claim(account, Patch.of("packer", "ann")))
        .hasMessage("A claim needs a query of orders.");
  }

  @Test
  void oneMessageNamesEveryWrongRecord() {
    assertThatThrownBy(() -> accounts(Wrong.class))
        .hasMessageContainingAll(
            "Vague fits each of [customers, orders]",
            "Misspelt does not fit orders:\n    nmae: there is no such field",
            "Unknown is declared as 'invoices'");
    assertThatThrownBy(() -> accounts(Lone.class)).hasMessageContaining("no record for customers");
    assertThatThrownBy(() -> accounts(Runnable.class)).hasMessageContaining("nor sealed");
  }

  private <T> CollectionItems<T> accounts(Class<T> type) {
    return CollectionItems.of(shop.client, shop.deployed, "accounts", type);
  }
}
