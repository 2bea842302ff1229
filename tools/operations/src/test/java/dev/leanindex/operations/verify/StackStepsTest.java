package dev.leanindex.operations.verify;

import static dev.leanindex.testkit.FakeCloudFormation.STACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.operations.report.Difference;
import dev.leanindex.operations.report.Step;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;

/** What the job finds in a stack, and the steps that it plans. */
class StackStepsTest {
  private static final String HOST = "https://a1.execute-api.us-east-1.amazonaws.com";
  private static final String OPEN = "open-tickets-index";
  private static final String UNASSIGNED = "unassigned-tickets-index";
  private static final String TAGGED =
      """
      tables:
        posts:
          extends: posts
          entities: {posts: {fields: {tags: set}, indexes: {byTags: {each: tags}}}}
      """;

  @TempDir Path folder;
  private FakeCloudFormation aws;

  @BeforeEach
  void open() throws IOException {
    aws = new FakeCloudFormation(folder);
  }

  @AfterEach
  void close() {
    aws.close();
  }

  /** A stack of 0.1.0 or 0.2.0 names no gateway, and has no stage in its URL. */
  @ParameterizedTest
  @CsvSource({
    "'',            '',    '',            http",
    "'',            '',    gateway=http,",
    "'',            '',    corsOrigins=*,",
    "'',            '',    gateway=rest,  http",
    "gateway=http,  '',    '',            http",
    "corsOrigins=*, '',    '',            http",
    "corsOrigins=*, '',    corsOrigins=*,",
    "'',            /prod, '',",
    "gateway=rest,  /prod, '',",
    "'',            /prod, corsOrigins=*, rest",
    "'',            /prod, gateway=none,  rest",
  })
  void verifySaysWhatKeepsTheUrl(String deployed, String stage, String cdkJson, String keeps)
      throws IOException {
    deploy(deployed, cdkJson);
    aws.outputs().put("ApiUrl", HOST + stage);

    List<Difference> differences = verify().differences();

    assertThat(differences).hasSize(keeps == null ? 0 : 1);
    if (keeps != null) {
      assertThat(differences.get(0).detail())
          .contains(HOST + stage, "context.stages.prod, set gateway to \"" + keeps + "\"");
    }
  }

  @Test
  void theLastStepOfLoweringACountIsNoDifference() throws IOException {
    deploy("ticketShards=8 ticketWriteShards=2", "ticketShards=2");
    aws.outputs().put("ApiUrl", HOST + "/prod");

    assertThat(verify().differences()).isEmpty();
  }

  @Test
  void twoChangedProjectionsNeedTheDeployedRevisionForTheFirstDrop() throws IOException {
    deploy("", "");
    CreateTableRequest declared =
        Deployment.of(Tickets.RESOURCE.physical(), "tickets").createTableRequest();
    List<GlobalSecondaryIndex> older =
        declared.globalSecondaryIndexes().stream()
            .map(
                index ->
                    List.of(OPEN, UNASSIGNED).contains(index.indexName()) ? keysOnly(index) : index)
            .toList();
    aws.outputs()
        .put(
            "TicketTableName",
            TestEngine.shared()
                .createTable(declared.toBuilder().globalSecondaryIndexes(older).build()));
    aws.deployedWith(Map.of("skipIndexes", "long-gone"));

    List<Step> steps = verify().steps();

    assertThat(steps.get(0).description()).contains("Check out the revision that is deployed");
    assertThat(steps.get(1).command()).endsWith("skipIndexes=long-gone," + UNASSIGNED);
    assertThat(steps.get(2).description()).isEqualTo("Return to this checkout.");
    assertThat(steps.get(3).command()).startsWith("until ");
    assertThat(steps.get(4).command()).contains("skipIndexes=" + OPEN + "," + UNASSIGNED);
  }

  @Test
  void aWrongTableKeyGetsAWarningAndNoDeploy() throws IOException {
    deploy("", "");
    aws.outputs().put("TicketTableName", aws.outputs().get("PostTableName"));

    VerifyReport report = verify();

    assertThat(report.differences())
        .extracting(Difference::kind, Difference::index)
        .containsExactly(tuple(Difference.Kind.KEY, null));
    assertThat(report.steps().toString()).contains("would replace the table").doesNotContain("npx");
  }

  @Test
  void aStackGetsItsSideTableWithTheListLeftOutAndReadsItOnlyAfterARepair() throws IOException {
    Catalog blog = DeclarationFile.read(Files.writeString(folder.resolve("blog.yaml"), TAGGED));
    deploy("", "");

    List<String> commands = commands(verify(blog));
    assertThat(commands).hasSize(4);
    assertThat(commands.get(0)).contains("cdk deploy", "skipIndexes=byTags");
    assertThat(commands.get(1)).contains("repair posts");
    assertThat(commands.get(2)).contains("cdk deploy", "skipIndexes= ");

    Deployment posts = Deployment.of(blog.table("posts"), aws.outputs().get("PostTableName"));
    TestEngine.shared().client().createTable(posts.side().orElseThrow().createTableRequest());
    aws.deployedWith(Map.of("skipIndexes", "byTags"));
    aws.outputs().put("Declaration", ServicePlan.fingerprint(blog).orElseThrow());
    VerifyReport halfway = verify(blog);
    assertThat(halfway.differences()).map(Difference::kind).containsExactly(Difference.Kind.UNREAD);
    assertThat(commands(halfway)).isEqualTo(commands.subList(1, 4));

    aws.deployedWith(Map.of());
    assertThat(verify(blog).steps()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"true, false, MISSING", "false, true, EXTRA"})
  void noDeployAddsOrDropsALocalIndexEvenIfItIsSkipped(
      boolean declared, boolean live, Difference.Kind kind) throws IOException {
    deployScores(live, Map.of("skipIndexes", "best"));

    VerifyReport report = verify(scores(declared));

    assertThat(report.differences()).map(Difference::kind).containsExactly(kind);
    assertThat(report.steps().toString()).contains("replace the table").doesNotContain("npx");
  }

  @Test
  void aSkippedLocalIndexStaysAndIsReadOnlyAfterARepair() throws IOException {
    deployScores(true, Map.of("skipIndexes", "best"));
    assertThat(verify(scores(true)).steps()).isEmpty();

    Files.writeString(folder.resolve("cdk.json"), "{}");
    assertThat(commands(verify(scores(true))))
        .satisfiesExactly(
            repair -> assertThat(repair).contains("repair scores"),
            release -> assertThat(release).endsWith("skipIndexes="),
            verify -> assertThat(verify).contains("verify"));
  }

  private void deployScores(boolean local, Map<String, String> settings) throws IOException {
    Catalog catalog = scores(local);
    CreateTableRequest table =
        Deployment.of(catalog.table("scores"), "scores").createTableRequest();
    aws.outputs().put("ScoresTableName", TestEngine.shared().createTable(table));
    aws.outputs().put("Declaration", ServicePlan.fingerprint(catalog).orElseThrow());
    aws.deployedWith(settings);
  }

  private Catalog scores(boolean local) throws IOException {
    String yaml =
        """
        tables:
          scores:
            key: [game, id]
            indexes: {%s}
            entities:
              scores: {fields: {game: keyText, id: id, points: number}, indexes: {%s}}
        """;
    String declared =
        local
            ? yaml.formatted("best: {key: [game, points], local: true}", "best: {}")
            : yaml.formatted("", "");
    return DeclarationFile.read(Files.writeString(folder.resolve("scores.yaml"), declared));
  }

  /** The built-in stack, and the settings that cdk.json has by now. */
  private void deploy(String deployed, String cdkJson) throws IOException {
    Settings settings = Settings.of(Catalog.standard(), pairs(deployed));
    for (Resource table : List.of(Posts.RESOURCE, Tickets.RESOURCE)) {
      String name = TestEngine.shared().createTable(settings.table(table).createTableRequest());
      aws.outputs().put(table.singular() + "TableName", name);
    }
    aws.deployedWith(pairs(deployed));
    new ObjectMapper()
        .writeValue(
            folder.resolve("cdk.json").toFile(),
            Map.of("context", Map.of("stages", Map.of("prod", pairs(cdkJson)))));
  }

  private VerifyReport verify() throws IOException {
    return verify(Catalog.standard());
  }

  private VerifyReport verify(Catalog catalog) throws IOException {
    try (Target target = Target.ofStack(STACK, catalog)) {
      return VerifyJob.run(target, folder, Map.of());
    }
  }

  private static List<String> commands(VerifyReport report) {
    return report.steps().stream().map(Step::command).toList();
  }

  private static GlobalSecondaryIndex keysOnly(GlobalSecondaryIndex index) {
    return index.toBuilder().projection(p -> p.projectionType("KEYS_ONLY")).build();
  }

  private static Map<String, String> pairs(String settings) {
    Map<String, String> pairs = new HashMap<>();
    Stream.of(settings.split(" "))
        .filter(pair -> !pair.isEmpty())
        .map(pair -> pair.split("=", 2))
        .forEach(pair -> pairs.put(pair[0], pair[1]));
    return pairs;
  }
}
