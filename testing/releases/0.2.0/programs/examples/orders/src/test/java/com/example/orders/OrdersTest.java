package com.example.orders;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromN;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.example.orders.OrderService.Order;
import com.example.orders.OrderService.Status;
import dev.leanindex.junit.LeanindexExtension;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OrdersTest {
  private final List<Order> announced = new ArrayList<>();

  @RegisterExtension
  final LeanindexExtension leanindex =
      LeanindexExtension.of(Orders.class)
          .withStreamHandler(tables -> new OrderStream(tables, announced::add))
          .withManualStreams();

  private final OrderService service = new OrderService(leanindex.items("orders", Order.class));

  @Test
  void aShippedOrderLeavesTheSparseIndex() {
    Order first = service.place("acme", new BigDecimal("40"));
    service.place("acme", new BigDecimal("19.99"));

    Order shipped = service.ship(first.orderId());

    assertEquals(Status.SHIPPED, shipped.status());
    assertEquals(new BigDecimal("19.99"), service.valueToShip());
  }

  @Test
  void theLatestOrdersOfACustomerComeFirst() {
    putAsAnotherProgram("acme", "2026-05-01T08:00:00.000Z");
    Order june = putAsAnotherProgram("acme", "2026-06-01T08:00:00.000Z");
    Order july = putAsAnotherProgram("acme", "2026-07-01T08:00:00.000Z");
    putAsAnotherProgram("globex", "2026-07-01T08:00:00.000Z");

    List<Order> latest = service.latest("acme", Instant.parse("2026-05-15T00:00:00Z"));

    assertEquals(List.of(july, june), latest);
  }

  @Test
  void theStreamIndexesAndAnnouncesTheOrderOfAnotherProgram() {
    Order order = putAsAnotherProgram("acme", "2026-06-01T08:00:00.000Z");
    assertEquals(BigDecimal.ZERO, service.valueToShip());

    leanindex.drainStreams();

    assertEquals(order.total(), service.valueToShip());
    // Once as it was put, and once with the key that the handler added.
    assertEquals(List.of(order, order), announced);
  }

  @Test
  void theApiServesTheSameOrders() throws Exception {
    Order order = service.place("acme", BigDecimal.TEN);
    URI url = URI.create(leanindex.url() + "/orders/" + order.orderId());

    HttpResponse<String> answer =
        HttpClient.newHttpClient()
            .send(HttpRequest.newBuilder(url).build(), HttpResponse.BodyHandlers.ofString());

    assertEquals(200, answer.statusCode(), answer.body());
  }

  /** That program knows nothing of the sparse index. */
  private Order putAsAnotherProgram(String customerId, String placedAt) {
    Order order = new Order(UUID.randomUUID(), customerId, new BigDecimal("15"), Status.PAID);
    var item =
        Map.of(
            "orderId", fromS(order.orderId().toString()),
            "customerId", fromS(customerId),
            "total", fromN("15"),
            "status", fromS("paid"),
            "placedAt", fromS(placedAt));
    leanindex.client().putItem(put -> put.tableName(leanindex.tableName("orders")).item(item));
    return order;
  }
}
