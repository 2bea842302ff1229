package dev.leanindex.dist;

import static dev.leanindex.dist.UnpackedArchive.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.leanindex.dist.UnpackedArchive.Server;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tutorial's commands in an empty folder, and holds them to what the page shows. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(600)
class TutorialIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(\\w+)\n(.*?)\n```");
  private static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

  @TempDir Path root;
  @TempDir Path folder;
  private UnpackedArchive archive;
  private Server serve;

  @AfterEach
  void stopServe() throws InterruptedException {
    if (serve != null) {
      serve.stop();
    }
  }

  @Test
  void goesFromTheDefectToTheStack() throws Exception {
    archive = UnpackedArchive.in(root, "sh", "sed", "curl");
    String page = Files.readString(archive.home().resolve("docs/start/tutorial.md"));
    List<MatchResult> blocks = BLOCK.matcher(page).results().toList();

    String printed = "";
    for (MatchResult block : blocks.subList(0, blocks.size() - 1)) {
      String text = block.group(2);
      switch (block.group(1)) {
        case "sh" -> printed = run(text);
        case "yaml" ->
            assertThat(folder.resolve("leanindex.yaml")).content().contains(text.indent(10));
        default -> assertThat(printed).contains(text);
      }
    }
    assertThat(output(shell("leanindex audit Orders"))).contains("24 scanned, 0 drifted");

    synthesize(blocks.get(blocks.size() - 1).group(2));
    assertThat(folder.resolve("cdk.out/Orders-prod.template.json"))
        .content()
        .contains("\"GET /orders\"", "\"GSI1PK\"", "AWS::Lambda::EventSourceMapping")
        .doesNotContainIgnoringCase("ticket");
  }

  private String run(String script) throws Exception {
    if (script.startsWith("leanindex serve")) {
      stopServe();
      serve = Server.start(shell("exec " + script + " --json --port=0 --dynamodb-port=0"));
      return "";
    }
    return output(
        shell(script.replace("http://127.0.0.1:3000", serve.url())),
        script.endsWith("# exits with 1") ? 1 : 0);
  }

  private ProcessBuilder shell(String script) {
    ProcessBuilder shell = archive.command(folder, "sh", "-ec", script);
    shell.environment().put("LEANINDEX", archive.home().toString());
    return shell;
  }

  private void synthesize(String script) throws Exception {
    Path cdk = CHECKOUT.resolve("node_modules/.bin");
    assumeTrue(Files.exists(cdk.resolve("cdk")), "the last step needs npm ci");
    // A copy that was never built. In the checkout, the app would rebuild the classes under test.
    Path clone = Files.createDirectory(root.resolve("clone"));
    String copy =
        "tar -c --exclude=target --exclude=node_modules --exclude=.git --exclude=.leanindex -f - . | tar -x -f - -C \"$0\"";
    output(new ProcessBuilder("sh", "-c", copy, clone.toString()).directory(CHECKOUT.toFile()));

    ProcessBuilder shell = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    Map<String, String> variables = shell.environment();
    variables.keySet().removeIf(name -> name.startsWith("AWS_"));
    variables.merge("PATH", cdk.toString(), (path, first) -> first + File.pathSeparator + path);
    variables.put("CLONE", clone.toString());
    // The CDK asks STS for the account even to synthesize. This port refuses at once.
    variables.put("AWS_ENDPOINT_URL", "http://127.0.0.1:9");
    variables.put("AWS_ACCESS_KEY_ID", "dummy");
    variables.put("AWS_SECRET_ACCESS_KEY", "dummy");
    variables.put("AWS_REGION", "us-east-1");
    variables.put("AWS_EC2_METADATA_DISABLED", "true");
    variables.put("CDK_HOME", root.resolve("cdk").toString());
    variables.put("CDK_DISABLE_CLI_TELEMETRY", "true");
    variables.put("CDK_DISABLE_VERSION_CHECK", "true");
    variables.put("CDK_NOTICES", "false");
    output(shell);
  }
}
