package dev.leanindex.cli;

import static dev.leanindex.testkit.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.internal.Shell;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.internal.plan.Route;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.testkit.Captured;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.RawHttp;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code console} command over HTTP, on a stack whose tables are in the local engine. */
class ConsoleCommandTest {
  private static final String STACK = "--stack " + FakeCloudFormation.STACK;
  private static final String REPAIR = "/-/console/api/repair?table=tickets";
  private static final String ITEM = "/-/console/api/item?of=tickets&key.ticketId=t1";

  @TempDir Path folder;
  private FakeCloudFormation aws;
  private LegacyTickets tickets;
  private Thread command;
  private final Captured err = new Captured();

  @BeforeEach
  void deploy() throws IOException {
    tickets = LegacyTickets.indexed();
    tickets.put(LegacyTickets.ticket("t1", "open"));
    aws = new FakeCloudFormation(folder);
    aws.deployedWith(Map.of());
    String posts =
        TestEngine.shared()
            .createTable(DeployedTable.of(Posts.RESOURCE.table(), "posts").createTableRequest());
    aws.outputs().putAll(Map.of("PostTableName", posts, "TicketTableName", tickets.name()));
    aws.outputs().put("ApiUrl", "https://api.example.com");
  }

  @AfterEach
  void stop() throws InterruptedException {
    if (command != null) {
      command.interrupt();
      command.join();
    }
    aws.close();
  }

  @Test
  void aStackIsReadOnly() throws Exception {
    RawHttp http = start(STACK);
    var before = tickets.get("t1");

    for (Route route : ServicePlan.routes(Catalog.standard())) {
      RawHttp.Answer answer = http.send(route.method(), route.path().replace("{id}", "t1"), "{}");
      assertThat(answer.status() == 403)
          .as("%s is refused", route)
          .isEqualTo(!route.operation().isRead());
    }
    assertThat(http.post(REPAIR, shown(http)).body()).contains("--allow-writes");
    assertThat(http.post("/tickets/-/batch", "{\"keys\":[{\"ticketId\":\"t1\"}]}").body())
        .contains("About t1");
    assertThat(tickets.get("t1")).isEqualTo(before);
  }

  @Test
  void aStackCanBeOpenedForWrites() throws Exception {
    RawHttp http = start(STACK + " --allow-writes");

    assertThat(err.text()).contains("About to change table " + tickets.name() + " in account");
    assertThat(http.post(REPAIR, shown(http)).body()).contains("REPAIRED");
    assertThat(tickets.get("t1")).containsKey("openBucket");
    assertThat(http.post("/tickets/t1/resolve", "{}").status()).isEqualTo(200);
  }

  @Test
  void writesUseTheSettingsThatTheStackHasByThen() throws Exception {
    aws.deployedWith(Map.of("ticketShards", "32"));
    RawHttp http = start(STACK + " --allow-writes");
    String shown = shown(http);
    assertThat(http.get(ITEM).body()).contains("\"wanted\":\"OPEN#");

    aws.deployedWith(Map.of());
    assertThat(http.post(REPAIR, shown).body()).contains("REPAIRED");
    assertThat(tickets.get("t1").get("openBucket").s()).isEqualTo("OPEN");

    aws.deployedWith(Map.of("ticketShards", "32"));
    http.post("/tickets/t1/resolve", "{}");
    http.post("/tickets/t1/reopen", "{}");
    assertThat(tickets.get("t1").get("openBucket").s()).startsWith("OPEN#");

    aws.outputs().put("Declaration", "another");
    assertThat(http.post("/tickets/t1/resolve", "{}").body()).contains("with a declaration");
    assertThat(tickets.get("t1")).containsKey("openBucket");
  }

  @Test
  void readsOfALocalTargetFollowItsSettingsAtOnce() throws Exception {
    RawHttp http =
        start(
            "--endpoint %s -c ticketsTable=%s"
                .formatted(TestEngine.shared().endpoint(), tickets.name()));
    assertThat(http.get(ITEM).body()).contains("\"wanted\":\"OPEN\"");

    Files.writeString(folder.resolve("cdk.json"), "{\"context\":{\"ticketShards\":32}}");
    assertThat(http.get(ITEM).body()).contains("\"wanted\":\"OPEN#");
  }

  @Test
  void aDeclaredTableOnAwsIsReadOnlyToo() throws Exception {
    String yaml =
        "tables: {cases: {name: %s, key: [ticketId], entities: {cases: {fields: {ticketId: id, subject: text}}}}}";
    Path file = Files.writeString(folder.resolve("cases.yaml"), yaml.formatted(tickets.name()));
    RawHttp http = start("--aws --region eu-west-1 -c gateway=none -c declaration=" + file);

    assertThat(http.get("/cases/t1").body()).contains("About t1");
    assertThat(http.send("DELETE", "/cases/t1", "").status()).isEqualTo(403);
    assertThat(http.get("/tickets/t1").status()).isEqualTo(404);
    assertThat(err.text()).doesNotContain("About to change");
  }

  @ParameterizedTest
  @CsvSource({"'', 200", "--read-only, 403"})
  void aLocalTargetIsWritableUnlessToldOtherwise(String option, int status) throws Exception {
    RawHttp http =
        start(
            "--endpoint %s -c ticketsTable=%s %s"
                .formatted(TestEngine.shared().endpoint(), tickets.name(), option));

    assertThat(http.post("/tickets/t1/resolve", "{}").status()).isEqualTo(status);
  }

  @Test
  void otherSitesAreKeptOut() throws Exception {
    RawHttp http = start(STACK + " --allow-writes");

    assertThat(http.base().getHost()).isEqualTo("127.0.0.1");
    assertThat(http.get("/", "Sec-Fetch-Site: cross-site").head())
        .contains("200 OK", "default-src 'none'", "frame-ancestors 'none'", "nosniff")
        .doesNotContain("unsafe");
    for (String header :
        new String[] {
          "Host: example.com",
          "Origin: http://example.com",
          "Origin: null",
          "Sec-Fetch-Site: cross-site",
          "Sec-Fetch-Site: same-site"
        }) {
      assertThat(http.send("POST", REPAIR, shown(http), header).status()).isEqualTo(403);
      assertThat(http.get("/-/console/api/cost?table=tickets", header).status()).isEqualTo(403);
      assertThat(http.get("/tickets/t1", header).status()).isEqualTo(403);
    }
    assertThat(tickets.get("t1")).doesNotContainKey("openBucket");
  }

  @Test
  void badCallsAreExplained() throws Exception {
    RawHttp http = start(STACK + " --allow-writes");
    TestEngine.shared().client().deleteTable(r -> r.tableName(aws.outputs().get("PostTableName")));
    String items = "api/items?table=tickets&index=open-tickets-index";

    Map.of(
            "api/items",
            "400 table is required",
            "api/items?table=nope",
            "400 Unknown table",
            "api/rows?table=tickets&index=nope",
            "400 tickets has no index",
            items + "&cursor=a.b",
            "400 That key did not come",
            items + "&cursor=*",
            "400 That key did not come",
            "api/cost?colour=red",
            "400 Unknown option",
            "api/repair?table=tickets",
            "404 Not Found",
            "api/examples?of=posts&index=posts-by-tag",
            "502 DynamoDb answered",
            "../../samples/posts.jsonl",
            "404 Not Found",
            "absent.js",
            "404 Not Found")
        .forEach(
            (path, expected) -> {
              RawHttp.Answer answer = http.get("/-/console/" + path);
              assertThat(answer.status() + " " + answer.json().get("message").asText())
                  .startsWith(expected);
            });
    for (String body : List.of("{", "", "null", "[]", "[null]", "[{}]", "[{\"token\":\"dDE\"}]")) {
      assertThat(http.post(REPAIR, body).status()).as(body).isEqualTo(400);
    }
  }

  @Test
  void theChartHasTheFiguresOfTheCommand() throws Exception {
    JsonNode chart = start(STACK).get("/-/console/api/cost?table=tickets&reads=10M").json();
    Commands.Result result =
        new Commands(folder).run(("cost tickets --reads 10M --json " + STACK).split(" "));

    JsonNode printed = new ObjectMapper().readTree(result.out());
    assertThat(printed.at("/sample/sampled").asInt()).isEqualTo(1);
    assertThat(chart.get("projections")).isEqualTo(printed.get("projections"));
    String text = new Commands(folder).run(("cost tickets --reads 10M " + STACK).split(" ")).out();
    for (String table : List.of("assumptions", "bill", "listRows")) {
      assertThat(chart.get(table)).isNotEmpty();
      for (JsonNode row : chart.get(table)) {
        String line = String.join(" ", row.valueStream().map(JsonNode::asText).toList());
        assertThat(text.replaceAll(" +", " ")).contains(line);
      }
    }
    assertThat(chart.get("curves"))
        .filteredOn(point -> point.get("reads").asDouble() == 1e7)
        .extracting(point -> point.get("ALL"))
        .containsExactly(printed.at("/projections/2/dollars/total"));
  }

  /** The body of a repair of t1, as the page would send it. */
  private static String shown(RawHttp http) {
    JsonNode item = http.get(ITEM).json();
    return "[{\"token\":%s,\"version\":%s}]".formatted(item.get("token"), item.get("version"));
  }

  private RawHttp start(String options) throws Exception {
    Captured out = new Captured();
    Shell shell =
        new Shell(
            Catalog.standard(),
            Clock.systemUTC(),
            folder,
            folder,
            InputStream.nullInputStream(),
            out,
            err);
    command = new Thread(() -> Main.run(shell, ("console --port 0 --json " + options).split(" ")));
    command.start();
    eventually(() -> assertThat(out.text()).as(err.text()).contains("}"));
    String url = new ObjectMapper().readTree(out.text()).get("url").asText();
    return new RawHttp(URI.create(url.replaceFirst("/$", "")));
  }
}
