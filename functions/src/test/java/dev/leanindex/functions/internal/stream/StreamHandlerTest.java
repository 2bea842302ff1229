package dev.leanindex.functions.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent.DynamodbStreamRecord;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse.BatchItemFailure;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.runtime.FixedContext;
import dev.leanindex.functions.runtime.Tables;
import dev.leanindex.functions.stream.StreamHandler;
import dev.leanindex.indexes.typed.Items;
import dev.leanindex.testkit.OtherWriter;
import dev.leanindex.testkit.TestEngine;
import dev.leanindex.testkit.faults.Fault;
import dev.leanindex.testkit.faults.Reply;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The keeper in a function of the user's own. */
class StreamHandlerTest {

  record Ticket(String ticketId) {}

  private static final Context CONTEXT = new FixedContext("Own", "r", Duration.ofSeconds(30));

  private final Service service = Service.start();
  private final OtherWriter stored = service.stored("tickets");
  private final Tables tables =
      Tables.of(service.settings, TestEngine.shared().clientWithoutRetries(service.network));
  private final StreamHandler handler = StreamHandler.of(tables);
  private final Items<Ticket> tickets = tables.items("tickets", Ticket.class);
  private final List<String> seen = new ArrayList<>();
  private DynamodbEvent event;

  @BeforeEach
  void anotherWriterPutsFourTickets() throws IOException {
    List.of("a", "b", "c", "d").forEach(id -> stored.put(id, "openedAt", "2026-06-23T09:14:00Z"));
    event = next("tickets");
  }

  @Test
  void aFailureOfTheListenerStopsItAndNotTheKeeper() {
    StreamHandler both =
        handler.onItem(
            tickets,
            ticket -> {
              seen.add(ticket.ticketId());
              if (ticket.ticketId().equals("b")) {
                throw new IOException("No mail today");
              }
            });

    assertThat(failures(both, CONTEXT)).containsExactly(number(1));
    assertThat(seen).containsExactly("a", "b");
    assertThat(tickets.where("open")).hasSize(4);
  }

  @Test
  void theFailuresOfAllAreMergedEachOnceAndTheEarliestFirst() {
    Fault denied = (call, onward) -> Reply.error(400, "AccessDeniedException", "Not yet");
    service.network.inject(
        denied.when(call -> call.body().at("/Key/ticketId/S").asText().equals("c")));
    StreamHandler all =
        handler
            .alongside((batch, context) -> failing(number(3), number(2), number(0)))
            .alongside((batch, context) -> null)
            .alongside((batch, context) -> new StreamsEventResponse())
            .onItem(tickets, ticket -> seen.add(ticket.ticketId()));

    assertThat(failures(handler, CONTEXT)).containsExactly(number(2));
    assertThat(failures(all, CONTEXT)).containsExactly(number(0), number(2), number(3));
    assertThat(seen).containsExactly("a", "b", "c", "d");
  }

  @Test
  void whatFailsAWholeBatchStillDoes() {
    StreamHandler nameless = handler.alongside((batch, context) -> failing(number(1), null));
    StreamHandler throwing =
        handler.alongside(
            (batch, context) -> {
              throw new IllegalStateException("Broken");
            });

    assertThatThrownBy(() -> failures(throwing, CONTEXT)).hasMessage("Broken");
    assertThat(tickets.where("open")).hasSize(4);
    assertThat(failures(nameless, CONTEXT)).containsExactly("", number(1));
  }

  @Test
  void withNoTimeLeftAListenerAsksForItsRecordsAgain() {
    StreamHandler both = handler.onRecord(record -> seen.add(record.getEventName()));

    assertThat(failures(both, new FixedContext("Own", "r", Duration.ofMillis(400))))
        .startsWith(number(0));
    assertThat(seen).isEmpty();
  }

  @Test
  void aListenerOfItemsHearsOfNoRemovalAndNoOtherTable() throws IOException {
    stored.delete("a");
    stored.set("b", "status", "closed");
    service.stored("posts").put("p", "ticketId", "not a ticket");
    List<DynamodbStreamRecord> records = new ArrayList<>(next("tickets").getRecords());
    records.addAll(next("posts").getRecords());
    records.add(new DynamodbStreamRecord());
    event.setRecords(records);

    assertThat(failures(handler.onItem(tickets, ticket -> seen.add(ticket.ticketId())), CONTEXT))
        .isEmpty();
    assertThat(seen).containsExactly("b");
  }

  private DynamodbEvent next(String table) throws IOException {
    String json = "{\"Records\":" + service.records(table) + "}";
    return StreamEvents.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));
  }

  private String number(int place) {
    return event.getRecords().get(place).getDynamodb().getSequenceNumber();
  }

  private List<String> failures(StreamHandler tried, Context context) {
    return tried.handleRequest(event, context).getBatchItemFailures().stream()
        .map(BatchItemFailure::getItemIdentifier)
        .toList();
  }

  private static StreamsEventResponse failing(String... numbers) {
    return new StreamsEventResponse(Stream.of(numbers).map(BatchItemFailure::new).toList());
  }
}
