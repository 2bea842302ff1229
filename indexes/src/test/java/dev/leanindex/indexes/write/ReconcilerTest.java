package dev.leanindex.indexes.write;

import static dev.leanindex.indexes.fixtures.Tickets.QUEUE;
import static dev.leanindex.indexes.fixtures.Tickets.REOPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.indexes.fixtures.LiveTable;
import dev.leanindex.indexes.fixtures.Tickets;
import dev.leanindex.testkit.OtherWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

class ReconcilerTest {
  private final LiveTable tickets = Tickets.table();
  private final OtherWriter stored = tickets.stored;

  @Test
  void anOldImageNeverRevivesADeletedTicket() {
    stored.put("t", "openedAt", "2026-01-01T00:00:00.000Z");
    Map<String, AttributeValue> old = stored.get("t");
    stored.delete("t");

    assertThat(tickets.reconcile(old).outcome()).isEqualTo(Reconciler.Outcome.SUPERSEDED);
    assertThat(stored.get("t")).isEmpty();
  }

  @Test
  void anOldResolvedImageNeverUndoesAReopen() {
    Tickets.given(tickets, 1);
    stored.set("t00", "status", "resolved");
    Map<String, AttributeValue> old = stored.get("t00");
    tickets.apply("t00", REOPEN);

    assertThat(tickets.reconcile(old).outcome()).isEqualTo(Reconciler.Outcome.SUPERSEDED);
    assertThat(tickets.walk(QUEUE)).containsExactly("t00");
  }
}
