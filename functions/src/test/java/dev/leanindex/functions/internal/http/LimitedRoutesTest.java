package dev.leanindex.functions.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.functions.internal.plan.FunctionSpec;
import dev.leanindex.functions.internal.plan.Route;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.write.Writer;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Entities with {@code routes: read} or {@code none}. */
class LimitedRoutesTest {

  /** Only the type tells a note from a session, and the index byOwner does not have it. */
  private static final String DECLARATION =
      """
      {'tables': {'home': {
        'key': ['PK', 'SK'], 'typeAttribute': 'kind',
        'indexes': {'byOwner': {'key': ['ownerKey', 'ownerSort']}},
        'entities': {
          'sessions': {
            'routes': 'none',
            'key': ['USER#{userId}', '{sessionId}'],
            'fields': {'userId': 'keyText', 'sessionId': 'keyText', 'address': 'text'},
            'indexes': {'byOwner': {'key': ['OWNER#{userId}', '{sessionId}']}}},
          'notes': {
            'routes': 'read',
            'key': ['USER#{userId}', '{noteId}'],
            'fields': {'userId': 'keyText', 'noteId': 'keyText', 'state': 'keyText'},
            'indexes': {'byOwner': {'key': ['OWNER#{userId}', '{noteId}']}},
            'actions': {'close': {'leaves': {'state': 'open'}, 'set': {'state': 'closed'}}}}},
        'collections': {
          'users': {'key': 'USER#{userId}'},
          'owners': {'key': 'OWNER#{userId}', 'index': 'byOwner'}}}}}
      """;

  private static final List<String> NOTES = List.of("a", "c", "d", "f");

  private static Service service;

  @BeforeAll
  static void fill() {
    service = Service.declared(DECLARATION);
    NOTES.forEach(id -> create("notes", Map.of("userId", "ann", "noteId", id)));
    // More than eight rounds of a page of one pass over.
    for (int i = 0; i < 80; i++) {
      String id = (i < 75 ? "b" : "e") + "-secret-" + i;
      create("sessions", Map.of("userId", "ann", "sessionId", id, "address", "secret"));
    }
  }

  @Test
  void onlyTheRoutesThatAreLeftExistAndNoWriter() {
    Catalog catalog = service.settings.catalog();

    assertThat(ServicePlan.routes(catalog))
        .allMatch(route -> route.operation().isRead())
        .extracting(route -> route.resource().name())
        .containsOnly("notes", "users", "owners");
    assertThat(ServicePlan.functions(catalog))
        .extracting(FunctionSpec::name)
        .containsExactly("HomeReader", "SparseKeyKeeper");
  }

  @Test
  void anEventForARouteThatIsNotThereCallsNothing() {
    service.operations();
    for (String route :
        List.of("GET /sessions", "POST /notes", "DELETE /notes/{userId}/{noteId}")) {
      String event =
          "{\"httpMethod\":\"%s\",\"requestContext\":{\"resourcePath\":\"%s\"}}"
              .formatted((Object[]) route.split(" ", 2));
      JsonNode answer = Service.parse(new String(service.invoke("HomeReader", event), UTF_8));
      assertThat(answer.get("statusCode").asInt()).isEqualTo(404);
    }
    assertThat(service.operations()).isEmpty();
  }

  @Test
  void noPageCursorOrExplanationTellsOfAnItemWithoutRoutes() {
    for (String list : List.of("/users?", "/owners?", "/notes?index=byOwner&")) {
      for (String rest : List.of("limit=1", "limit=2&order=desc", "limit=3&hydrate=false")) {
        List<String> ids = new ArrayList<>();
        for (Answer page : service.pages(list + "userId=ann&explain=true&" + rest)) {
          assertThat(page.body().toString() + decoded(page.text("next"))).doesNotContain("secret");
          ids.addAll(page.body().get("data").findValuesAsText("noteId"));
        }
        assertThat(ids).as(list + rest).containsExactlyInAnyOrderElementsOf(NOTES);
      }
    }
    assertThat(service.get("/users?userId=ann&limit=3").rows()).hasSize(3);
  }

  @Test
  void itIsInNoCountAndItsFieldsAreUnknown() {
    assertThat(service.get("/users/-/count?userId=ann").body().get("count").asInt()).isEqualTo(4);
    assertThat(service.get("/owners/-/count?userId=ann").expect(400).text("detail"))
        .contains("project the type");
    assertThat(service.get("/users?userId=ann&fields=address").expect(400).text("detail"))
        .contains("unknown name")
        .doesNotContain("sessionId");
  }

  @Test
  void theLibraryReadsItAndItsKeysAreKept() {
    DeployedTable home = service.settings.table(service.settings.catalog().resources().get(0));
    service
        .client()
        .putItem(
            put ->
                put.tableName(home.name())
                    .item(
                        Map.of(
                            "PK", fromS("USER#bob"), "SK", fromS("s"), "kind", fromS("sessions"))));
    service.settle("home");

    Selection bobs =
        Selection.of(home.table().physical().collection("owners"), Map.of("userId", "bob"));
    assertThat(
            new Reader(service.client(), home)
                .list(bobs, 5, null, View.of(List.of()), budget())
                .items())
        .singleElement()
        .satisfies(item -> assertThat(item.values()).containsEntry("sessionId", "s"));
  }

  @Test
  void javaSaysTheSame() {
    Resource readOnly =
        Resource.extending(Tickets.RESOURCE, Tickets.RESOURCE.table())
            .routes(Resource.Routes.READ)
            .build();

    assertThat(ServicePlan.routes(Catalog.of(readOnly)))
        .extracting(Route::function)
        .hasSize(5)
        .containsOnly("TicketReader");
  }

  private static String decoded(String cursor) {
    String[] parts = cursor == null ? new String[0] : cursor.split("\\.", -1);
    StringBuilder text = new StringBuilder();
    for (int i = 4; i < parts.length - 1; i++) {
      text.append(new String(Base64.getUrlDecoder().decode(parts[i]), UTF_8));
    }
    return text.toString();
  }

  private static void create(String entity, Map<String, String> input) {
    DeployedTable table = service.settings.table(service.settings.catalog().resource(entity));
    new Writer(service.client(), table, Clock.systemUTC()).create(input, null, budget());
  }

  private static Budget budget() {
    return Budget.of(Duration.ofSeconds(20));
  }
}
