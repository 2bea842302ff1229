package dev.leanindex.indexes.typed;

import static dev.leanindex.indexes.typed.Shop.PACKER;
import static dev.leanindex.indexes.typed.Shop.STATUS;
import static dev.leanindex.indexes.typed.Shop.TOTAL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.Refusal.Reason;
import dev.leanindex.indexes.schema.Key;
import dev.leanindex.indexes.typed.Shop.NewOrder;
import dev.leanindex.indexes.typed.Shop.Order;
import dev.leanindex.indexes.typed.Shop.Status;
import dev.leanindex.indexes.write.Action;
import dev.leanindex.indexes.write.Precondition;
import dev.leanindex.testkit.faults.Faults;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Writes, and reads by key. */
class ItemsTest {

  private final Shop shop = new Shop(1);
  private final Items<Order> orders = shop.orders;

  @Test
  void createFillsInWhatIsLeftOutAndGetFindsIt() {
    Order order = orders.create(new NewOrder("acme", 40, null));

    assertThat(order.status()).isEqualTo(Status.PAID);
    assertThat(order.packer()).isEmpty();
    assertThat(order.placedAt()).isNotNull();
    assertThat(orders.get("acme", order.orderId())).contains(order);
    assertThat(orders.get("acme", UUID.randomUUID())).isEmpty();
    assertThat(shop.calls()).containsExactly("PutItem", "GetItem", "GetItem");
    assertRefused(() -> orders.create(order), Reason.ALREADY_EXISTS);
    assertThatThrownBy(() -> orders.get("acme")).hasMessageContaining("[customerId, orderId]");
  }

  @Test
  void anIdempotencyKeyMakesOneItemAndIsRefusedWhereItsIdCouldNotBeRead() {
    record Receipt(String orderId) {}
    NewOrder order = new NewOrder("acme", 40, Shop.START);

    assertRefused(() -> orders.create(order, "k"), Reason.INVALID);
    assertThat(shop.calls()).isEmpty();

    Items<Receipt> receipts = orders.as(Receipt.class);
    assertThat(receipts.create(order, "k")).isEqualTo(receipts.create(order, "k"));
  }

  @Test
  void aBatchAnswersInTheOrderAskedWithACallForEveryHundred() {
    List<Order> placed = shop.place(2);
    List<Key> keys = new ArrayList<>(List.of(orders.keyOf(placed.get(1))));
    IntStream.range(0, 150).forEach(i -> keys.add(orders.key("acme", "none" + i)));
    keys.add(orders.keyOf(placed.get(0)));

    List<Optional<Order>> found = orders.getAll(keys);

    assertThat(found).hasSize(152).startsWith(Optional.of(placed.get(1)), Optional.empty());
    assertThat(found.get(151)).contains(placed.get(0));
    assertThat(orders.getAll(List.of())).isEmpty();
    assertThat(shop.calls()).containsExactly("BatchGetItem", "BatchGetItem");
  }

  @Test
  void aPatchSetsAndRemoves() {
    Key key = orders.keyOf(shop.place(1).get(0));

    Order moving = orders.patch(key, Patch.of(STATUS, Status.IN_TRANSIT).set("packer", "ann"));
    Order back = orders.patch(key, Patch.empty().remove(STATUS).set(PACKER, Optional.empty()));

    assertThat(List.of(moving.status(), back.status()))
        .containsExactly(Status.IN_TRANSIT, Status.PAID);
    assertThat(List.of(moving.packer(), back.packer()))
        .containsExactly(Optional.of("ann"), Optional.empty());
    assertRefused(() -> orders.patch(key, Patch.of("totl", 1)), Reason.INVALID);
  }

  @Test
  void aVersionCoversTheFieldsThatItsRecordLeavesOut() {
    record Total(String customerId, UUID orderId, int total) {}
    Order order = shop.place(1).get(0);
    Items<Versioned<Total>> totals = orders.as(Total.class).versioned();
    Versioned<Total> seen = totals.where("toPack").first().orElseThrow();
    Key key = totals.keyOf(seen);

    Versioned<Total> next =
        totals.patch(key, Patch.of(TOTAL, 2), Precondition.hasVersion(seen.version()));
    assertThat(totals.get(key)).contains(next);
    shop.set(order, "packer", AttributeValue.fromS("ann"));

    Precondition outdated = Precondition.hasVersion(next.version());
    assertRefused(
        () -> totals.patch(key, Patch.of(TOTAL, 3), outdated), Reason.PRECONDITION_FAILED);
    assertRefused(() -> totals.delete(key, outdated), Reason.PRECONDITION_FAILED);
    totals.delete(key, Precondition.hasVersion(totals.get(key).orElseThrow().version()));
    assertRefused(() -> totals.delete(key), Reason.NOT_FOUND);
  }

  @Test
  void actionsAndClaimsTakeItemsOutOfTheirQueue() {
    List<Order> placed = shop.place(2);
    Action ship = Action.leaving("ship", Shop.TO_PACK, STATUS, Status.SHIPPED);
    Patch mine = Patch.of(PACKER, "ann");

    assertThat(orders.apply(orders.keyOf(placed.get(0)), ship).status()).isEqualTo(Status.SHIPPED);
    assertThat(orders.claim(orders.where("toPack"), mine).map(Order::total)).contains(2);
    assertThat(orders.claim(orders.where("toPack"), mine)).isEmpty();
  }

  @Test
  void aWriteWhoseResultCannotBeReadSaysThatItWasApplied() {
    shop.set(shop.place(1).get(0), "total", AttributeValue.fromN("1.5"));

    UnreadableItem failure =
        catchThrowableOfType(
            UnreadableItem.class,
            () -> orders.claim(orders.where("toPack"), Patch.of(PACKER, "ann")));

    assertThat(failure).hasMessageStartingWith("The write was applied.");
    assertThat(failure.item().values()).containsEntry("packer", "ann");
  }

  @Test
  void aCallEndsAtItsDeadline() {
    shop.network.inject(Faults.delay(Duration.ofSeconds(5)));
    Items<Order> hurried = orders.withDeadline(Duration.ofMillis(50));

    assertRefused(() -> hurried.get("acme", "o"), Reason.UNAVAILABLE);
    assertRefused(() -> hurried.where("toPack").page(), Reason.UNAVAILABLE);
    assertThatThrownBy(() -> orders.withDeadline(Duration.ZERO)).hasMessageContaining("deadline");
  }

  private static void assertRefused(Runnable call, Reason reason) {
    assertThat(catchThrowableOfType(Refusal.class, call::run).reason()).isEqualTo(reason);
  }
}
