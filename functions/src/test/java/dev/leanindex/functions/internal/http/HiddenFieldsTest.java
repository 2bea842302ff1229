package dev.leanindex.functions.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.functions.fixtures.Answer;
import dev.leanindex.functions.fixtures.Service;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.read.Reader;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Table;
import dev.leanindex.testkit.faults.Reply;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A hidden value can be written, and nothing that a caller or a log gets depends on it. */
class HiddenFieldsTest {

  private static final String DECLARATION =
      """
      {'tables': {'club': {
        'key': ['PK', 'SK'], 'typeAttribute': 'kind',
        'indexes': {
          'byToken': {'key': ['tokenKey', 'tokenSort']},
          'waiting': {'key': ['waitKey', 'waitSort'], 'projection': 'all'}},
        'entities': {
          'users': {
            'key': ['TEAM#{team}', 'USER#{userId}'],
            'fields': {
              'team': 'keyText', 'userId': 'id', 'name': 'text', 'bio': 'text',
              'password': {'type': 'text', 'max': 40, 'hidden': true},
              'pin': {'type': 'text', 'max': 40, 'hidden': true, 'fixed': true},
              'token': {'type': 'keyText', 'hidden': true, 'stored': false},
              'vault': {'type': 'map', 'hidden': true},
              'apiKeys': {'type': 'set', 'of': 'keyText', 'hidden': true},
              'sponsor': {'type': 'keyText', 'hidden': true}},
            'indexes': {
              'byToken': {'key': ['TOKEN#{token}', '{userId}']},
              'byApiKey': {'each': 'apiKeys', 'key': ['{apiKeys}', '{userId}']},
              'waiting': {'key': ['WAITING', '{userId}'], 'selectedBy': 'waiting',
                          'when': {'sponsor': {'present': false}}}},
            'actions': {'lock': {'leaves': {'name': {'present': true}}, 'set': {'password': '!'}}},
            'claim': {'selectedBy': 'waiting', 'field': 'sponsor'}},
          'doors': {
            'key': ['TEAM#{team}', 'DOOR#{doorId}'],
            'fields': {'team': 'keyText', 'doorId': 'id', 'password': 'text'}}},
        'collections': {
          'teams': {'key': 'TEAM#{team}'},
          'holders': {'key': 'TOKEN#{token}', 'index': 'byToken'}}}}}
      """;

  private static final String ANN = "/users/red/ann";

  /** Drives a service, with @ for the secret and % for a guess, and notes all that comes back. */
  private static final class Run {
    private final Service service =
        Service.declared(DECLARATION).at(Instant.parse("2026-06-23T09:14:00Z"));
    private final List<String> seen = new ArrayList<>();
    private final String secret;
    private final String guess;

    Run(String secret, String guess) {
      this.secret = secret;
      this.guess = guess;
    }

    Answer send(int status, String method, String url, String body, String... headers) {
      Answer answer = service.send(method, filled(url), filled(body), headers).expect(status);
      note(method + " " + url + " " + answer.headers() + answer.body());
      return answer;
    }

    void get(int status, String url) {
      String next = send(status, "GET", url, null).text("next");
      if (next != null) {
        get(status, url.replaceFirst("&cursor=.*", "") + "&cursor=" + next);
      }
    }

    void settle() {
      service.settle("club");
      note("stream");
    }

    private void note(String answer) {
      String table = service.stored("club").name();
      seen.add(answer.replace(table, "club"));
      for (JsonNode line : service.logged()) {
        ((ObjectNode) line).remove(List.of("millis", "stack"));
        seen.add(line.toString().replace(table, "club"));
      }
    }

    private String filled(String text) {
      return text == null ? null : text.replace("@", secret).replace("%", guess);
    }
  }

  @Test
  void nothingDependsOnAHiddenValue() {
    Random random = new Random(25);
    String one = "marker" + random.nextLong(1L << 40, 1L << 41);
    String other = "tracer" + random.nextLong(1L << 40, 1L << 41);

    // The guess is right in one run, and wrong in the other.
    List<String> first = drive(new Run(one, one));
    List<String> second = drive(new Run(other, one));

    assertThat(first).hasSizeGreaterThan(150).containsExactlyElementsOf(second);
    assertThat(first).noneMatch(line -> line.contains("marker"));
  }

  private static List<String> drive(Run run) {
    String secrets = "'password':'@','pin':'@','token':'@','vault':{'@':'@'},'apiKeys':['@']";
    for (String id : List.of("ann", "bob", "cy")) {
      run.send(201, "POST", "/users", "{'team':'red','userId':'" + id + "'," + secrets + "}");
    }
    run.send(201, "POST", "/doors", "{'team':'red','doorId':'front','password':'sesame'}");
    run.settle();
    read(run);
    refuse(run);
    write(run);
    run.settle();
    return run.seen;
  }

  private static void read(Run run) {
    for (String view :
        List.of("fields=*", "fields=*keys", "fields=name", "hydrate=false", "consistent=true")) {
      run.get(200, ANN + "?" + view);
      for (String list : List.of("team=red", "waiting=true", "token=@", "apiKeys=@")) {
        run.get(200, "/users?explain=true&limit=1&" + list + "&" + view);
        run.get(200, "/users/-/first?" + list + "&" + view);
      }
      run.get(200, "/teams?team=red&explain=true&limit=2&" + view);
      run.get(200, "/holders?token=@&explain=true&limit=2&" + view);
    }
    run.get(200, "/users/-/count?token=@");
    run.get(200, "/teams?team=red&fields=password");
    run.send(
        200, "POST", "/users/-/batch", "{'keys':[{'team':'red','userId':'ann'},{'token':'@'}]}");
  }

  private static void refuse(Run run) {
    run.get(400, ANN + "?fields=password");
    run.get(400, "/users?team=red&fields=name,vault");
    run.get(400, "/users?team=red&password=@");
    run.get(400, "/users?token=@&cursor=1.a.b");
    run.get(404, "/users/-/first?token=@x");
    run.send(400, "POST", "/users/-/batch", "{'keys':[],'fields':['pin']}");
    run.send(400, "POST", "/users/-/batch", "{'keys':[{'token':@}]}");
    run.send(409, "POST", "/users", "{'team':'red','userId':'ann','password':'%'}");
    for (String body :
        List.of(
            "{'password':@}",
            "{'password':'@'",
            "{'password':'@\\q'}",
            "{'password':'@@@'}",
            "{'password':['@']}",
            "{'apiKeys':[' ','@']}",
            "{'vault':'@'}",
            "{'vault':{'@':1,'@':2}}")) {
      run.send(400, "POST", "/users", body);
      run.send(400, "PATCH", ANN, body);
    }
    run.send(400, "PATCH", ANN, "{'pin':'%'}");
    run.send(412, "PATCH", ANN, "{'password':'%'}", "If-Match", "\"0\"");
    run.send(413, "PATCH", ANN, "{'bio':'" + "x".repeat(360_000) + "'}");
    run.service.network.inject(
        (call, onward) ->
            Reply.error(400, "ValidationException", "Value " + run.secret + " is bad"));
    run.send(500, "POST", "/users", "{'team':'red','userId':'di','password':'@'}");
    run.service.network.heal();
  }

  private static void write(Run run) {
    String[] once = {"Idempotency-Key", "k1"};
    run.send(201, "POST", "/users", "{'team':'blue','password':'@'}", once);
    run.send(201, "POST", "/users", "{'team':'blue','password':'%'}", once);
    run.send(422, "POST", "/users", "{'team':'blue','password':'%','name':'Eve'}", once);

    String etag = run.send(200, "GET", ANN, null).header("ETag");
    run.send(304, "GET", ANN, null, "If-None-Match", etag);
    run.send(200, "PATCH", ANN, "{'password':'%'}", "If-Match", etag);
    run.send(200, "PATCH", "/users/red/bob", "{'password':'%'}");
    run.send(200, "PATCH", "/users/red/bob", "{'vault':{'%':null}}");
    run.send(200, "PATCH", "/users/red/cy", "{'name':'Cy'}");
    run.send(200, "POST", "/users/red/cy/lock", null);
    run.send(200, "POST", "/users/-/claim", "{'sponsor':'@'}");
    run.send(204, "DELETE", ANN, null, "If-Match", etag);
  }

  @Test
  void itIsStoredAndTheLibrarySeesIt() {
    Service service = Service.declared(DECLARATION);
    Answer created =
        service.send("POST", "/users", "{'team':'red','userId':'ann','password':'a'}").expect(201);
    service.send("POST", "/doors", "{'team':'red','doorId':'front','password':'sesame'}");
    String etag = created.header("ETag");

    service.send("PATCH", ANN, "{'password':'b','pin':'1','token':'t'}").expect(200);
    assertThat(service.get(ANN).header("ETag")).isNotNull().isEqualTo(etag);
    assertThat(service.get("/users/-/first?token=t").header("ETag")).isEqualTo(etag);
    assertThat(service.get("/users/-/first?token=t&hydrate=false").header("ETag")).isNull();
    assertThat(service.get(ANN + "?fields=name").header("ETag")).isNull();
    assertThat(service.get("/teams?team=red&fields=password").body().findValuesAsText("password"))
        .containsExactly("sesame");

    service.send("PATCH", ANN, "{'name':'Ann'}", "If-Match", etag).expect(200);
    service.send("PATCH", ANN, "{'password':'c'}", "If-Match", etag).expect(412);
    DeployedTable deployed = service.settings.table(service.settings.catalog().resource("users"));
    Table users = deployed.table();
    assertThat(
            new Reader(service.client(), deployed)
                .get(
                    users.key(Map.of("team", "red", "userId", "ann")),
                    View.of(users.fields()),
                    Budget.of(Duration.ofSeconds(20)))
                .orElseThrow()
                .values())
        .containsAllEntriesOf(Map.of("password", "b", "pin", "1", "token", "t", "name", "Ann"));
  }
}
