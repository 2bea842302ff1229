package dev.leanindex.cli;

import static dev.leanindex.testkit.FakeCloudFormation.STACK;
import static org.assertj.core.api.Assertions.assertThat;
import static software.amazon.awssdk.services.dynamodb.model.AttributeValue.fromS;

import dev.leanindex.cli.Commands.Result;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** A declaration with --aws and --stack. AWS's addresses lead to the engine and a stand-in. */
class OwnTablesOnAwsTest {
  private static final String JOBS =
      """
      tables:
        work:
          name: %s
          key: id
          indexes: {due: {key: dueKey}}
          entities:
            jobs:
              fields: {id: id, state: keyText}
              indexes: {due: {key: DUE, when: {state: waiting}, selectedBy: due}}
      """;

  private final DynamoDbClient client = TestEngine.shared().client();
  @TempDir Path folder;
  private FakeCloudFormation aws;
  private String table;

  @BeforeEach
  void makeATableWithADefect() throws IOException {
    aws = new FakeCloudFormation(folder);
    Catalog catalog = declare(JOBS.formatted("unnamed"));
    table =
        TestEngine.shared()
            .createTable(Deployment.of(catalog.table("work"), "jobs").createTableRequest());
    client.putItem(
        r -> r.tableName(table).item(Map.of("id", fromS("j1"), "state", fromS("waiting"))));
  }

  @AfterEach
  void close() {
    aws.close();
  }

  @Test
  void awsFindsTheTableByItsNameAndAWriterSaysWhereThatIs() throws IOException {
    declare(JOBS.formatted(table));
    String account =
        client.describeTable(r -> r.tableName(table)).table().tableArn().split(":", -1)[4];

    Result audit = run("audit", "work", "--aws", "--region=eu-west-1");
    Result repair = run("repair", "work", "--aws", "--region=eu-west-1");

    assertThat(audit.exitCode() + audit.err()).startsWith("1").doesNotContain("About to");
    assertThat(repair.err())
        .startsWith(
            "About to change table %s in account %s, region eu-west-1\n".formatted(table, account));
    assertThat(isRepaired()).isTrue();
    assertThat(aws.authorization()).as("calls to other services").isEmpty();
  }

  @Test
  void verifyPrintsStepsThatReachTheSameAccount() throws IOException {
    declare(
        JOBS.formatted(table).replace("{key: dueKey}", "{key: other}").replace("due:", "next:"));

    Result verify = run("verify", "--aws", "--region=eu-west-1");

    assertThat(verify.exitCode()).isEqualTo(1);
    assertThat(verify.out())
        .contains("\nleanindex repair work --aws --region eu-west-1", "aws dynamodb update-table")
        .doesNotContain("--endpoint", "\"Delete\"");
  }

  @Test
  void aStackIsRepairedOnlyUnderTheDeclarationThatItWasDeployedWith() throws IOException {
    String deployed = JOBS.formatted("jobs");
    deploy(declare(deployed));

    declare(deployed.replace("state: waiting", "state: {noneOf: [done]}"));
    Result refused = run("repair", "work", "--stack", STACK);
    assertThat(refused.exitCode() + refused.err())
        .startsWith("2")
        .contains("deployed with another declaration")
        .doesNotContain("About to");
    assertThat(run("audit", "work", "--stack", STACK).exitCode()).isEqualTo(1);
    assertThat(isRepaired()).isFalse();

    declare("# Only a comment is new.\n" + deployed);
    assertThat(run("repair", "work", "--stack", STACK).exitCode()).isZero();
    assertThat(isRepaired()).isTrue();
  }

  @Test
  void postsAndTicketsAreNeverTakenForADeclaredStackOrTheOtherWayRound() throws IOException {
    deploy(declare(JOBS.formatted("jobs")));
    assertThat(new Commands(folder).run("audit", "posts", "--stack", STACK).err())
        .contains("was deployed with a declaration");

    aws.outputs().remove("Declaration");
    assertThat(run("repair", "work", "--stack", STACK).err()).contains("another declaration");
  }

  @Test
  void twoTargetsAreRefused() throws IOException {
    assertThat(run("audit", "work", "--aws", "--stack", STACK).err())
        .contains("give --aws or --stack, not both");
  }

  private void deploy(Catalog catalog) {
    aws.deployedWith(Map.of("declaration", "mine.yaml", "goneShards", "2"));
    aws.outputs().put("WorkTableName", table);
    aws.outputs().put("Declaration", ServicePlan.fingerprint(catalog).orElseThrow());
  }

  private boolean isRepaired() {
    return client
        .getItem(r -> r.tableName(table).key(Map.of("id", fromS("j1"))))
        .item()
        .containsKey("dueKey");
  }

  private Catalog declare(String yaml) throws IOException {
    return DeclarationFile.read(Files.writeString(folder.resolve("mine.yaml"), yaml));
  }

  private Result run(String... args) {
    Stream<String> declaration = Stream.of("-c", "declaration=" + folder.resolve("mine.yaml"));
    return new Commands(folder)
        .run(Stream.concat(Stream.of(args), declaration).toArray(String[]::new));
  }
}
