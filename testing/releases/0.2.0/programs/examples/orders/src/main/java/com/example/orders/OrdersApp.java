package com.example.orders;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.infra.LeanindexApi;
import dev.leanindex.infra.LeanindexStreamHandler;
import dev.leanindex.infra.LeanindexTable;
import software.amazon.awscdk.App;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.lambda.Runtime;

/** The CDK app: a new table, its API, and our own function on its stream. */
public class OrdersApp {
  public static void main(String[] args) {
    App app = new App();
    Stack stack = new Stack(app, "Orders");
    Function own =
        Function.Builder.create(stack, "OrderStream")
            .runtime(Runtime.JAVA_25)
            .code(Code.fromAsset("target/orders-lambda.jar"))
            .handler(OrderStream.class.getName())
            .memorySize(1024)
            .timeout(Duration.seconds(30))
            .build();

    LeanindexTable table =
        LeanindexTable.Builder.create(stack, "Table").catalog(Catalog.of(Orders.class)).build();
    LeanindexStreamHandler.Builder.create(stack, "Keys").tables(table).existing(own).build();
    LeanindexApi.Builder.create(stack, "Api").tables(table).build();
    app.synth();
  }
}
