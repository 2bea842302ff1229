package com.example.orders;

import dev.leanindex.indexes.typed.Items;
import dev.leanindex.indexes.typed.Patch;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

record OrderService(Items<Order> orders) {
  enum Status {
    PAID,
    SHIPPED
  }

  record Order(UUID orderId, String customerId, BigDecimal total, Status status) {}

  /** The sparse index holds this field, so its lists take one hop. */
  record Amount(BigDecimal total) {}

  Order place(String customerId, BigDecimal total) {
    return orders.create(new Order(UUID.randomUUID(), customerId, total, Status.PAID));
  }

  Order ship(UUID orderId) {
    return orders.patch(orders.key(orderId), Patch.of(Orders.STATUS, Status.SHIPPED));
  }

  List<Order> latest(String customerId, Instant since) {
    return orders.where(Orders.CUSTOMER, customerId).after(since).descending().limit(20).toList();
  }

  BigDecimal valueToShip() {
    var amounts = orders.as(Amount.class).where("toShip").stream();
    return amounts.map(Amount::total).reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
