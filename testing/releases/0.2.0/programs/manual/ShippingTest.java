import static org.junit.jupiter.api.Assertions.assertEquals;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.example.orders.Orders;
import dev.leanindex.indexes.typed.Items;
import dev.leanindex.junit.LeanindexExtension;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShippingTest {
  record Order(String orderId) {}

  @RegisterExtension static final LeanindexExtension LEANINDEX = LeanindexExtension.of(Orders.class);

  private final Items<Order> orders = LEANINDEX.items("orders", Order.class);

  @Test
  void anotherProgramsOrderIsShippedToo() {
    var item =
        Map.of("orderId", fromS("o1"), "status", fromS("paid"), "placedAt", fromS("2026-06-23T08:00:00.000Z"));
    LEANINDEX.client().putItem(put -> put.tableName(LEANINDEX.tableName("orders")).item(item));

    LEANINDEX.drainStreams();

    assertEquals(List.of(new Order("o1")), orders.where("toShip").toList());
  }
}
