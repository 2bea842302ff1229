package dev.leanindex.cli.verify;

import static dev.leanindex.testkit.FakeCloudFormation.STACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.cli.Commands;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Neither a stack's URL nor its shards change without a word. */
class NextDeployTest {
  private static final String HOST = "https://a1.execute-api.us-east-1.amazonaws.com";
  private static final String SKIP = "skipIndexes=open-tickets-index";

  @TempDir Path folder;
  private Rehearsal stack;

  @BeforeEach
  void open() throws IOException {
    stack = new Rehearsal(folder);
  }

  @AfterEach
  void close() {
    stack.close();
  }

  @Test
  void theStepsOfAnOlderStackKeepItsGateway() throws Exception {
    deploy(SKIP, "", "");

    JsonNode verdict = stack.verify("--stack", STACK);

    assertThat(verdict.at("/differences/0/kind").asText()).isEqualTo("gateway");
    assertThat(run("verify").out()).contains(HOST, "context.stages.prod, set gateway to \"http\"");
    assertThat(run("migrate").out()).contains("-c gateway=http");
    stack.follow(verdict, () -> {});
    assertThat(stack.deployed().given()).containsEntry("gateway", "http");
  }

  @ParameterizedTest
  @CsvSource({"'', gateway=rest, http to rest", "/prod, corsOrigins=*, rest to http"})
  void migrateSwapsNoGateway(String stage, String cdkJson, String change) throws Exception {
    deploy(SKIP, stage, cdkJson);

    Commands.Result result = run("migrate", "--yes");

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.err()).contains("gateway from " + change, "Nothing was changed");
  }

  @Test
  void aShardCountThatCdkJsonLacksIsADifferenceAndGoesIntoNoDeploy() throws Exception {
    deploy(SKIP + " ticketShards=4", "/prod", "");
    String advice = "context.stages.prod, set ticketShards to \"4\"";

    JsonNode verdict = stack.verify("--stack", STACK);

    assertThat(verdict.at("/differences/0/kind").asText()).isEqualTo("shards");
    assertThat(verdict.at("/differences/0/detail").asText()).contains(advice);
    assertThat(verdict.findValuesAsText("command")).noneMatch(line -> line.contains("Shards"));
    assertThat(run("migrate", "--yes").err()).contains(advice, "Nothing was changed");
    assertThat(run("migrate", "--yes", "-c", "ticketShards=4").err()).contains(advice);
  }

  private void deploy(String settings, String stage, String cdkJsonSince) throws Exception {
    stack.cdkJson(pairs(settings));
    stack.run("npx cdk deploy");
    stack.aws.outputs().put("ApiUrl", HOST + stage);
    stack.cdkJson(pairs(cdkJsonSince));
  }

  private Commands.Result run(String... words) {
    return new Commands(folder)
        .run(Stream.concat(Stream.of(words), Stream.of("--stack", STACK)).toArray(String[]::new));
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
