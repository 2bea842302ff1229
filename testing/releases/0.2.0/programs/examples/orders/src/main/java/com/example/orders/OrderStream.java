package com.example.orders;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import com.example.orders.OrderService.Order;
import dev.leanindex.functions.runtime.Tables;
import dev.leanindex.functions.stream.StreamHandler;

/** Our own function: it keeps the sparse index right, and announces each change of an order. */
public class OrderStream implements RequestHandler<DynamodbEvent, StreamsEventResponse> {
  private final StreamHandler handler;

  public OrderStream() {
    this(Tables.fromEnvironment(new Orders().get()), System.out::println);
  }

  OrderStream(Tables tables, StreamHandler.Listener<Order> announce) {
    handler = StreamHandler.of(tables).onItem(tables.items("orders", Order.class), announce);
  }

  @Override
  public StreamsEventResponse handleRequest(DynamodbEvent event, Context context) {
    return handler.handleRequest(event, context);
  }
}
