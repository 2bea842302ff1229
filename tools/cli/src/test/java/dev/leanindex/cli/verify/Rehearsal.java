package dev.leanindex.cli.verify;

import static dev.leanindex.cli.LegacyTickets.CLIENT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.leanindex.cli.Commands;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.CdkContext;
import dev.leanindex.operations.internal.connect.IndexShape;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.ShellWords;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/**
 * Carries out printed commands on the test engine. A real shell splits each into words. A deploy
 * does to the stack's tables what CloudFormation would, and fails where it would.
 */
final class Rehearsal implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Catalog CATALOG = Catalog.standard();
  private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\(([^()]*)\\)");

  final FakeCloudFormation aws;
  private final Path folder;
  private final Set<String> changing = new HashSet<>();
  private final List<String> log = new ArrayList<>();
  private Settings deployed;

  Rehearsal(Path folder) throws IOException {
    this.folder = folder;
    aws = new FakeCloudFormation(folder);
    cdkJson(Map.of());
  }

  void cdkJson(Map<String, String> prod) throws IOException {
    JSON.writeValue(
        folder.resolve("cdk.json").toFile(),
        Map.of("context", Map.of("stages", Map.of("prod", prod))));
  }

  Settings deployed() {
    return deployed;
  }

  String tableName(Resource resource) {
    return aws.outputs().get(resource.singular() + "TableName");
  }

  JsonNode verify(String... options) throws IOException {
    Commands.Result result =
        new Commands(folder)
            .run(
                Stream.concat(Stream.of("verify", "--json"), Stream.of(options))
                    .toArray(String[]::new));
    JsonNode verdict = JSON.readTree(result.out());
    assertThat(result.exitCode())
        .as(result.err())
        .isEqualTo(verdict.path("differences").isEmpty() ? 0 : 1);
    return verdict;
  }

  /** Runs the steps, each of which must succeed, and returns what they did. */
  List<String> follow(JsonNode verdict, Runnable afterEach) throws Exception {
    log.clear();
    for (JsonNode step : verdict.get("steps")) {
      if (step.hasNonNull("command")) {
        Commands.Result result = run(step.get("command").asText());
        assertThat(result.exitCode()).as(step + result.out() + result.err()).isZero();
        afterEach.run();
      }
    }
    return List.copyOf(log);
  }

  Commands.Result run(String line) throws Exception {
    Matcher inner = SUBSTITUTION.matcher(line);
    if (inner.find()) {
      return run(inner.replaceFirst(run(inner.group(1)).out()));
    }
    List<String> words =
        ShellWords.of(
            line.replaceFirst("^until (.*) \\| grep .*", "$1")
                .replaceFirst("^(AWS_\\w+=\\S+ )+", ""));
    if (words.get(0).equals("./leanindex")) {
      log.add(words.get(1));
      return new Commands(folder).run(words.stream().skip(1).toArray(String[]::new));
    }
    String out = "";
    if (words.get(0).equals("npx")) {
      deploy(words);
    } else if (line.startsWith("until ")) {
      changing.remove(option(words, "--table-name"));
      log.add("wait");
    } else {
      out = dynamoDb(words);
    }
    return new Commands.Result(0, out, "");
  }

  /** Lets the changes under way come to their end. */
  void settle() {
    changing.clear();
  }

  @Override
  public void close() {
    aws.close();
  }

  private void deploy(List<String> words) throws IOException {
    Map<String, Object> context =
        JSON.convertValue(
            JSON.readTree(folder.resolve("cdk.json").toFile()).get("context"),
            new TypeReference<>() {});
    for (int i = 1; i < words.size(); i++) {
      if (words.get(i - 1).equals("-c")) {
        String[] setting = words.get(i).split("=", 2);
        context.put(setting[0], setting[1]);
      }
    }
    deployed = Settings.of(CATALOG, CdkContext.flatten(context));
    List<String> changes = new ArrayList<>(List.of("deploy"));
    for (Resource resource : CATALOG.resources()) {
      CreateTableRequest template = deployed.table(resource).createTableRequest();
      String name = deployed.existingTable(resource.physical()).orElse(tableName(resource));
      if (name == null) {
        name = TestEngine.shared().createTable(template);
      } else if (deployed.existingTable(resource.physical()).isEmpty()) {
        changes.addAll(update(name, template));
      }
      aws.outputs().put(resource.singular() + "TableName", name);
    }
    aws.deployedWith(deployed.given());
    cdkJson(deployed.given());
    log.add(String.join(" ", changes));
  }

  private List<String> update(String name, CreateTableRequest template) {
    TableDescription live = CLIENT.describeTable(r -> r.tableName(name)).table();
    Map<String, IndexShape> old = IndexShape.all(live);
    List<String> changes = new ArrayList<>();
    for (GlobalSecondaryIndex index : template.globalSecondaryIndexes()) {
      IndexShape was = old.remove(index.indexName());
      if (was != null) {
        assertThat(was)
            .as("an index cannot change in place")
            .isEqualTo(IndexShape.all(template).get(index.indexName()));
        continue;
      }
      begin(name, changes, "+" + index.indexName());
      CLIENT.updateTable(
          r ->
              r.tableName(name)
                  .attributeDefinitions(template.attributeDefinitions())
                  .globalSecondaryIndexUpdates(
                      u ->
                          u.create(
                              c ->
                                  c.indexName(index.indexName())
                                      .keySchema(index.keySchema())
                                      .projection(index.projection()))));
    }
    for (String index : old.keySet()) {
      begin(name, changes, "-" + index);
      CLIENT.updateTable(
          r ->
              r.tableName(name)
                  .globalSecondaryIndexUpdates(u -> u.delete(d -> d.indexName(index))));
    }
    return changes;
  }

  private void begin(String table, List<String> changes, String change) {
    assertThat(changing.add(table)).as(change + " while another change is under way").isTrue();
    changes.add(change);
  }

  /** The JSON that the AWS command line takes is that of DynamoDB's own protocol. */
  private String dynamoDb(List<String> words) throws IOException, InterruptedException {
    String table = option(words, "--table-name");
    ObjectNode request = JSON.createObjectNode().put("TableName", table);
    for (String member :
        List.of(
            "AttributeDefinitions",
            "KeySchema",
            "GlobalSecondaryIndexes",
            "GlobalSecondaryIndexUpdates")) {
      String value =
          option(words, "-" + member.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT));
      if (value != null) {
        request.set(member, JSON.readTree(value));
      }
    }
    String stream = option(words, "--stream-specification");
    if (stream != null) {
      boolean on = stream.startsWith("StreamEnabled=true,StreamViewType=");
      request
          .putObject("StreamSpecification")
          .put("StreamEnabled", on)
          .put("StreamViewType", on ? stream.substring(stream.lastIndexOf('=') + 1) : null);
    }
    request.put("BillingMode", option(words, "--billing-mode"));
    String operation =
        Map.of(
                "create-table",
                "CreateTable",
                "update-table",
                "UpdateTable",
                "describe-table",
                "DescribeTable")
            .get(words.get(2));
    if (!operation.equals("DescribeTable")) {
      JsonNode index = request.at("/GlobalSecondaryIndexUpdates/0");
      String change =
          index.isMissingNode()
              ? operation.equals("CreateTable") ? "table" : stream.replaceFirst(".*=", "stream ")
              : (index.has("Create") ? "+" : "-") + index.findValue("IndexName").asText();
      begin(table, log, "aws " + change);
    }
    HttpResponse<String> response =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(TestEngine.shared().endpoint())
                    .version(HttpClient.Version.HTTP_1_1)
                    .header("X-Amz-Target", "DynamoDB_20120810." + operation)
                    .header("Content-Type", "application/x-amz-json-1.0")
                    .POST(HttpRequest.BodyPublishers.ofString(request.toString()))
                    .build(),
                HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body())
        .at("/" + option(words, "--query").replace('.', '/'))
        .asText();
  }

  private static String option(List<String> words, String name) {
    int at = words.indexOf(name);
    return at >= 0
        ? words.get(at + 1)
        : words.stream()
            .filter(word -> word.startsWith(name + "="))
            .map(word -> word.substring(name.length() + 1))
            .findAny()
            .orElse(null);
  }
}
