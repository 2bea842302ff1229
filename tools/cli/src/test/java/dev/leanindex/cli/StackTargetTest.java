package dev.leanindex.cli;

import static dev.leanindex.testkit.FakeCloudFormation.STACK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.leanindex.cli.internal.Shell;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Posts;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.catalog.Tickets;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.connect.Target;
import dev.leanindex.operations.internal.connect.Connection;
import dev.leanindex.operations.internal.connect.Stack;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class StackTargetTest {
  @TempDir Path folder;
  private FakeCloudFormation aws;

  @BeforeEach
  void deploy() throws IOException {
    aws = new FakeCloudFormation(folder);
    aws.deployedWith(
        Map.of(
            "ticketShards", "4", "postsTable", "legacy", "skipIndexes", "posts-by-tag,long-gone"));
    aws.outputs().putAll(Map.of("PostTableName", "legacy", "TicketTableName", "made-by-stack"));
    aws.outputs().put("ApiUrl", "https://api.example.com/prod");
  }

  @AfterEach
  void close() {
    aws.close();
  }

  @Test
  void settingsTablesAndOwnershipComeFromTheOutputsAndNotFromCdkJson() throws IOException {
    Files.writeString(folder.resolve("cdk.json"), "{\"context\":{\"ticketShards\":9}}");
    String table =
        TestEngine.shared()
            .createTable(DeployedTable.of(Tickets.RESOURCE.table(), "made").createTableRequest());
    aws.outputs().put("TicketTableName", table);

    try (Connection target = open("--stack", STACK)) {
      DeployedTable tickets = target.settings().table(Tickets.RESOURCE);
      assertThat(tickets.shards()).isEqualTo(new Shards(4, 4));
      assertThat(
              target.client().describeTable(r -> r.tableName(tickets.name())).table().tableName())
          .isEqualTo(table);
      assertThat(target.settings().table(Posts.RESOURCE).deployment().leftOut())
          .contains("posts-by-tag");
      Settings deployed = target.stack().orElseThrow().settings();
      assertThat(deployed.existingTable(Tickets.RESOURCE.physical())).isEmpty();
      assertThat(deployed.existingTable(Posts.RESOURCE.physical())).isPresent();
      assertThat(target.stack().flatMap(Stack::apiUrl))
          .contains(URI.create("https://api.example.com/prod"));
    }
  }

  @Test
  void aProgramGetsTheStacksSettingsFromItsNameAlone() throws IOException {
    try (Target target = Target.ofStack(STACK, Catalog.standard())) {
      DeployedTable tickets = target.settings().table(Tickets.RESOURCE);
      assertThat(tickets.name()).isEqualTo("made-by-stack");
      assertThat(tickets.shards()).isEqualTo(new Shards(4, 4));
    }
  }

  @Test
  void aTableNamedOnTheCommandLineIsNotTheStacksOwn() throws IOException {
    try (Connection target = open("--stack", STACK, "-c", "ticketsTable=other")) {
      assertThat(target.settings().table(Tickets.RESOURCE).name()).isEqualTo("other");
      assertThat(target.stack().orElseThrow().tableName(Tickets.RESOURCE.physical()))
          .isEqualTo("made-by-stack");
    }
  }

  @Test
  void aTableThatIsNotDeployedIsNeverTakenForOneOfTheSameName() throws IOException {
    aws.outputs().remove("TicketTableName");

    try (Connection target = open("--stack", STACK)) {
      assertThat(target.settings().table(Tickets.RESOURCE).name())
          .isEqualTo("tickets-is-not-deployed");
    }
  }

  @Test
  void aLocalTargetIsNoStackAndAsksCloudFormationNothing() throws IOException {
    try (Connection target = open("--endpoint", TestEngine.shared().endpoint().toString())) {
      assertThat(target.stack()).isEmpty();

      assertThat(aws.authorization()).isEmpty();
    }
  }

  @Test
  void aNamedProfileBeatsOtherKeys() throws IOException {
    Files.writeString(
        folder.resolve("aws-config"),
        "[profile ops]\naws_access_key_id=OPSKEY\naws_secret_access_key=dummy\n");

    open("--stack", STACK, "--profile", "ops", "--region", "eu-west-1").close();

    assertThat(aws.authorization()).contains("Credential=OPSKEY/", "/eu-west-1/cloudformation/");
    assertThatThrownBy(() -> open("--stack", STACK, "--profile", "typo"))
        .hasMessageContaining("profile typo gave no credentials")
        .hasMessageNotContaining("ProfileFile");
  }

  @Test
  void profilesWithARoleOrSsoHaveWhatTheyNeed() throws IOException {
    Files.writeString(
        folder.resolve("aws-config"),
        """
        [profile base]
        aws_access_key_id=BASEKEY
        aws_secret_access_key=dummy
        [profile role]
        role_arn=arn:aws:iam::000000000000:role/ops
        source_profile=base
        [profile sso]
        sso_session=leanindex-test
        sso_account_id=000000000000
        sso_role_name=ops
        [sso-session leanindex-test]
        sso_start_url=http://127.0.0.1/start
        sso_region=us-east-1
        """);

    assertThatThrownBy(() -> open("--stack", STACK, "--profile", "role"))
        .isInstanceOf(OperationFailure.class);
    assertThat(aws.authorization()).contains("Credential=BASEKEY/", "/sts/");
    assertThatThrownBy(() -> open("--stack", STACK, "--profile", "sso"))
        .hasMessageContainingAll("aws sso login", "SSO session");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --stack=prod                                      | there is no stack prod in
          --stack=                                          | --stack needs a name
          --stack=leanindex-prod --endpoint=ENGINE          | not both
          --region=eu-west-1                                | go with --stack
          --stack=leanindex-prod --region=Ireland           | --region must be
          --stack=leanindex-prod -c ticketShards=8          | reads only 4
          """)
  void mistakesAreNamed(String arguments, String message) {
    assertThatThrownBy(
            () ->
                open(
                    arguments
                        .replace("ENGINE", TestEngine.shared().endpoint().toString())
                        .split(" ")))
        .isInstanceOf(OperationFailure.class)
        .hasMessageContaining(message);
  }

  @Test
  void anotherKindOfStackIsRefused() {
    aws.outputs().remove("Settings");

    assertThatThrownBy(() -> open("--stack", STACK)).hasMessageContaining("not a leanindex stack");
  }

  private Connection open(String... arguments) throws IOException {
    Shell shell =
        new Shell(
            Catalog.standard(),
            Clock.systemUTC(),
            folder,
            folder,
            System.in,
            System.out,
            System.err);
    TargetOptions options = new TargetOptions();
    CommandLine commandLine = new CommandLine(options);
    Converters.register(commandLine);
    commandLine.parseArgs(arguments);
    return options.open(shell);
  }
}
