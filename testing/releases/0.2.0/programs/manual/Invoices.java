import static dev.leanindex.indexes.schema.DerivedKey.bucket;
import static dev.leanindex.indexes.schema.TimeForm.ISO_TEXT;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Action;
import java.util.function.Supplier;
public final class Invoices implements Supplier<Catalog> {
  private static final Field CUSTOMER = Field.keyText("customerId");
  private static final Field NUMBER = Field.number("number");
  private static final Field AMOUNT = Field.number("amount").required();
  private static final Field STATUS = Field.choice("status", "due", "paid").byDefault("due");
  private static final Field DUE = Field.time("dueAt", ISO_TEXT).required();
  private static final Rule UNPAID = Rule.isNoneOf(STATUS, "paid");

  private static final Table TABLE =
      Table.keyedBy("invoices", CUSTOMER, NUMBER)
          .fields(AMOUNT, STATUS, DUE)
          .indexes(
              Index.on("unpaid-invoices-index", bucket("unpaidBucket", "UNPAID"), DUE)
                  .when(UNPAID)
                  .selectedBy("unpaid")
                  .including(AMOUNT, STATUS))
          .build();

  @Override
  public Catalog get() {
    Action pay = Action.leaving("pay", UNPAID, STATUS, "paid");
    return Catalog.of(Resource.of("Invoice", TABLE).action(pay).build());
  }
}
