package com.example.orders;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Catalogs;
import dev.leanindex.indexes.schema.DerivedKey;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.schema.TimeForm;
import java.util.function.Supplier;

/** The declaration: a keys-only index by customer, and a sparse one of the orders to ship. */
public class Orders implements Supplier<Catalog> {
  static final Field CUSTOMER = Field.keyText("customerId").required();
  static final Field TOTAL = Field.number("total").required();
  static final Field STATUS = Field.choice("status", "paid", "shipped").byDefault("paid");
  static final Field PLACED = Field.time("placedAt", TimeForm.ISO_TEXT).nowByDefault().fixed();

  @Override
  public Catalog get() {
    return Catalogs.of(
        Table.keyedBy("orders", Field.id("orderId"))
            .fields(CUSTOMER, TOTAL, STATUS, PLACED)
            .indexes(
                Index.on("by-customer", CUSTOMER, PLACED),
                Index.on("to-ship", DerivedKey.bucket("shipBucket", "TO_SHIP"), PLACED)
                    .when(Rule.is(STATUS, "paid"))
                    .selectedBy("toShip")
                    .including(TOTAL))
            .build());
  }
}
