package dev.leanindex.functions.catalog;

import static dev.leanindex.indexes.schema.DerivedKey.bucket;
import static dev.leanindex.indexes.schema.DerivedKey.copy;
import static dev.leanindex.indexes.schema.TimeForm.ISO_TEXT;

import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Rule;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.indexes.write.Action;
import java.util.List;

/** The tickets table. Few of its items are open, so its queues are sparse indexes. */
public final class Tickets {
  private static final Field ID = Field.id("ticketId");
  private static final Field CUSTOMER = Field.keyText("customerId").required();
  private static final Field SUBJECT = Field.text("subject", 500).required();
  private static final Field DESCRIPTION = Field.text("description");
  private static final Field STATUS =
      Field.choice("status", "open", "pending", "resolved", "closed").byDefault("open");
  private static final Field PRIORITY =
      Field.choice("priority", "low", "normal", "high", "urgent").byDefault("normal");
  private static final Field ASSIGNEE = Field.keyText("assigneeId");
  private static final Field OPENED = Field.time("openedAt", ISO_TEXT).nowByDefault().fixed();
  private static final Field UPDATED = Field.time("updatedAt", ISO_TEXT).touchedByEveryWrite();

  private static final Rule OPEN = Rule.isNoneOf(STATUS, "resolved", "closed");
  private static final Field RESOLVED = Field.time("resolvedAt", ISO_TEXT).stampedOnLeaving(OPEN);
  private static final List<Field> QUEUE_ROW =
      List.of(SUBJECT, STATUS, PRIORITY, CUSTOMER, ASSIGNEE);

  private static final Table TABLE =
      Table.keyedBy("tickets", ID)
          .fields(CUSTOMER, SUBJECT, DESCRIPTION, STATUS, PRIORITY, ASSIGNEE)
          .fields(OPENED, RESOLVED, UPDATED)
          .indexes(
              Index.on("open-tickets-index", bucket("openBucket", "OPEN"), OPENED)
                  .when(OPEN)
                  .selectedBy("open")
                  .including(QUEUE_ROW),
              Index.on("tickets-by-customer", CUSTOMER, OPENED).descending(),
              Index.on("unassigned-tickets-index", bucket("unassignedBucket", "UNASSIGNED"), OPENED)
                  .when(OPEN.and(Rule.isAbsent(ASSIGNEE)))
                  .selectedBy("unassigned")
                  .including(QUEUE_ROW),
              Index.on("open-tickets-by-assignee", copy("openAssigneeId", ASSIGNEE), OPENED)
                  .when(OPEN)
                  .including(QUEUE_ROW))
          .ownsKeys()
          .build();

  public static final Resource RESOURCE =
      Resource.of("Ticket", TABLE)
          .listing(CUSTOMER, SUBJECT, STATUS, PRIORITY, ASSIGNEE, OPENED)
          .action(Action.leaving("resolve", OPEN, STATUS, "resolved"))
          .action(Action.entering("reopen", OPEN, STATUS, "open"))
          .claim("unassigned", ASSIGNEE)
          .build();

  private Tickets() {}
}
