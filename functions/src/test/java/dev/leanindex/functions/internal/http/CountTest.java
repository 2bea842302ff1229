package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Given;
import dev.leanindex.functions.fixtures.Service;
import java.util.List;
import org.junit.jupiter.api.Test;

class CountTest {
  private static final String SHOP =
      """
      {'tables': {'shop': {
        'key': ['PK', 'SK'], 'typeAttribute': 'type',
        'indexes': {'GSI1': {'key': ['GSI1PK', 'GSI1SK']}},
        'entities': {
          'orders': {'key': ['C#{c}', 'O#{n:3}'], 'fields': {'c': 'keyText', 'n': 'number', 'text': 'text'}},
          'lines': {'key': ['C#{c}', 'O#{n:3}#L#{line}'],
            'fields': {'c': 'keyText', 'n': 'number', 'line': 'keyText'}},
          'cats': {'key': ['PET', '{pet}'], 'fields': {'pet': 'keyText'},
            'indexes': {'GSI1': {'key': ['CAT', '{pet}'], 'selectedBy': 'all'}}},
          'dogs': {'key': ['PET', '{pet}'], 'fields': {'pet': 'keyText'},
            'indexes': {'GSI1': {'key': ['DOG', '{pet}'], 'selectedBy': 'all'}}}}}}}
      """;

  @Test
  void aCountTakesOneQueryAShardAndKeepsToItsBounds() {
    Service service = Service.start("ticketShards=4");
    Given.tickets(service, 12);

    Answer all = service.get("/tickets/-/count?open=true");

    assertThat(all.body().toString()).isEqualTo("{\"count\":12}");
    assertThat(List.of(all.header("X-Read-Plan"), all.header("X-Read-Calls")))
        .containsExactly("index", "4");
    assertThat(service.operations()).containsOnly("Query");
    // These times are all in one second, of which a key condition on text takes the whole.
    assertThat(
            count(
                service,
                "/tickets/-/count?open=true&after=1970-01-01T00:00:00.002Z&before=1970-01-01T00:00:00.007Z"))
        .isEqualTo(4);
    assertThat(
            count(
                service,
                "/tickets/-/count?customerId=acme&from=1970-01-01T00:00:00.002Z&to=1970-01-01T00:00:00.007Z"))
        .isEqualTo(6);
    assertThat(count(service, "/tickets/-/count?customerId=nobody")).isZero();
  }

  @Test
  void rowsOfOtherEntitiesAreNotCountedAndWhereKeysCannotTellItIsRefused() {
    Service service = Service.declared(SHOP);
    service.send("POST", "/orders", "{'c': 'ann', 'n': 1}").expect(201);
    service.send("POST", "/lines", "{'c': 'ann', 'n': 1, 'line': 'a'}").expect(201);
    service.send("POST", "/cats", "{'pet': 'tom'}").expect(201);
    service.send("POST", "/dogs", "{'pet': 'rex'}").expect(201);

    assertThat(count(service, "/orders/-/count?c=ann")).isOne();
    assertThat(count(service, "/cats/-/count?all=true")).isOne();
    assertThat(service.get("/cats/-/count").expect(400).text("detail"))
        .contains("keys do not tell cats from other entities");
  }

  @Test
  void pastTenMegabytesACountStopsAndGoesOnFromItsCursor() {
    Service service = Service.declared(SHOP);
    String text = "x".repeat(300_000);
    for (int n = 0; n < 48; n++) {
      service.stored("shop").put("C#ann O#%03d".formatted(n), "type", "orders", "text", text);
    }

    List<Answer> parts = service.pages("/orders/-/count?c=ann");

    assertThat(parts).hasSize(2);
    assertThat(parts.get(0).readUnits()).isBetween(1280.0, 1280.0 + 160);
    assertThat(parts.stream().mapToLong(part -> part.body().get("count").asLong()).sum())
        .isEqualTo(48);
  }

  private static long count(Service service, String url) {
    return service.get(url).expect(200).body().get("count").asLong();
  }
}
