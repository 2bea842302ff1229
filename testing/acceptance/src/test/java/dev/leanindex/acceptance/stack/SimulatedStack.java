package dev.leanindex.acceptance.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.operations.declaration.internal.CatalogChoice;
import dev.leanindex.operations.internal.connect.LocalClients;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.RawHttp;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;

/**
 * Stands in for the CDK command line and CloudFormation. A deploy synthesizes the real template,
 * makes its tables and indexes in an engine, and switches to handlers with its settings.
 */
final class SimulatedStack implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String NPX =
      """
      #!/usr/bin/env node
      fetch("http://127.0.0.1:%d", { method: "POST", body: JSON.stringify(process.argv.slice(2)) })
        .then(async (answer) => { console.log(await answer.text()); process.exit(answer.ok ? 0 : 1); });
      """;

  final FakeCloudFormation aws;

  /** What each deploy by the command line did to indexes. */
  final List<String> deploys = new CopyOnWriteArrayList<>();

  private final Path project;
  private final URI engine;
  private final DynamoDbClient client;
  private final HttpServer cdk;
  private Settings deployed;
  private LocalService service;
  private volatile boolean deploying;

  SimulatedStack(Path project, URI engine, Settings first) throws Exception {
    this.project = project;
    this.engine = engine;
    client = LocalClients.dynamoDb(engine);
    aws = new FakeCloudFormation(project, engine);
    cdk = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    cdk.createContext("/", this::answer);
    cdk.start();
    Path npx = Files.createDirectories(project.resolve("bin")).resolve("npx");
    Files.writeString(npx, NPX.formatted(cdk.getAddress().getPort())).toFile().setExecutable(true);
    Files.writeString(project.resolve("cdk.json"), "{}");
    deploy(first);
  }

  boolean isDeploying() {
    return deploying;
  }

  synchronized RawHttp.Answer get(String url) {
    return new RawHttp(service.url()).get(url);
  }

  /** Lets the deployed keeper catch up. */
  synchronized void keep() throws InterruptedException {
    service.drainStreams();
  }

  /** As if its records had expired, so that no keeper gives older items their keys. */
  synchronized void forgetStream(String table) throws Exception {
    client.updateTable(r -> r.tableName(table).streamSpecification(s -> s.streamEnabled(false)));
    client.updateTable(
        r ->
            r.tableName(table)
                .streamSpecification(s -> s.streamEnabled(true).streamViewType("NEW_IMAGE")));
    switchTo(deployed);
  }

  @Override
  public synchronized void close() {
    cdk.stop(0);
    service.close();
    aws.close();
    client.close();
  }

  private void answer(HttpExchange exchange) throws IOException {
    List<String> words = List.of(JSON.readValue(exchange.getRequestBody(), String[].class));
    Map<String, String> context = new HashMap<>();
    for (int i = words.indexOf("-c"); i < words.size(); i += 2) {
      String[] setting = words.get(i + 1).split("=", 2);
      context.put(setting[0], setting[1]);
    }
    int status = 200;
    String output = "Deployed";
    aws.status("UPDATE_IN_PROGRESS");
    deploying = true;
    try {
      Catalog catalog = CatalogChoice.named(Catalog.standard(), context, key -> project).catalog();
      Settings settings = Settings.of(catalog, context);
      assertThat(words).startsWith("cdk", "deploy", settings.stackName(), "--exclusively");
      deploys.add(String.join(" ", deploy(settings)));
    } catch (Exception | AssertionError e) {
      status = 500;
      output = e.toString();
    }
    deploying = false;
    aws.status("UPDATE_COMPLETE");
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(output.getBytes(UTF_8));
    exchange.close();
  }

  private List<String> deploy(Settings settings) throws Exception {
    Template template = Template.of(settings);
    Map<String, String> names = new HashMap<>();
    for (PhysicalTable table : settings.catalog().tables()) {
      names.put(
          table.name() + "Table",
          template.outputs().get(ServicePlan.tableId(settings.catalog(), table) + "TableName"));
    }
    Settings named = settings.with(names);
    // This makes the tables that are missing, and changes none that is there.
    switchTo(named);
    List<String> changes = new ArrayList<>();
    for (PhysicalTable table : settings.catalog().tables()) {
      changes.addAll(changeIndexes(named.deployment(table).createTableRequest()));
    }
    aws.outputs().putAll(template.outputs());
    return changes;
  }

  /** The engine refuses a second change of a table while an index is being built. */
  private List<String> changeIndexes(CreateTableRequest wanted) {
    Set<String> live = new HashSet<>();
    client
        .describeTable(r -> r.tableName(wanted.tableName()))
        .table()
        .globalSecondaryIndexes()
        .forEach(index -> live.add(index.indexName()));
    List<String> changed = new ArrayList<>();
    for (GlobalSecondaryIndex index : wanted.globalSecondaryIndexes()) {
      if (!live.remove(index.indexName())) {
        changed.add(index.indexName());
        client.updateTable(
            r ->
                r.tableName(wanted.tableName())
                    .attributeDefinitions(wanted.attributeDefinitions())
                    .globalSecondaryIndexUpdates(
                        u ->
                            u.create(
                                c ->
                                    c.indexName(index.indexName())
                                        .keySchema(index.keySchema())
                                        .projection(index.projection()))));
      }
    }
    for (String index : live) {
      changed.add("-" + index);
      client.updateTable(
          r ->
              r.tableName(wanted.tableName())
                  .globalSecondaryIndexUpdates(u -> u.delete(d -> d.indexName(index))));
    }
    return changed;
  }

  /** Without its start-up repair, which a deployed service does not have. */
  private void switchTo(Settings settings) throws Exception {
    LocalService next = LocalService.builder(settings).endpoint(engine).stream(false).start();
    synchronized (this) {
      Optional.ofNullable(service).ifPresent(LocalService::close);
      service = next;
      deployed = settings;
    }
  }
}
