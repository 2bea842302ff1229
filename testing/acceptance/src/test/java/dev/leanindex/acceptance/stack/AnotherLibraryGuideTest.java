package dev.leanindex.acceptance.stack;

import static dev.leanindex.testkit.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.acceptance.client.Project;
import dev.leanindex.acceptance.client.Tracker;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.infra.fixture.Template;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.FakeCloudFormation;
import dev.leanindex.testkit.ShellWords;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Follows the guide, block by block, on a table of the real ElectroDB. The engine plays AWS. */
@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AnotherLibraryGuideTest {
  private static final String TABLE = "tracker";
  private static final Pattern BLOCK = Pattern.compile("(?s)```\\w+\n(.*?)\n```");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String IMPORTS =
      "import { tasks } from './electrodb.js'; import { client } from './table.js';";

  @TempDir Path folder;
  private List<String> toTheEngine;

  @Test
  void goesFromInitToTheStreamHandler() throws Exception {
    String page = Files.readString(Project.file("docs/guides/another-library.md"));
    Iterator<String> blocks = BLOCK.matcher(page).results().map(one -> one.group(1)).iterator();
    URI engine = TestEngine.shared().endpoint();
    try (Tracker tracker = new Tracker(folder, engine, TABLE, "main.js", "electrodb");
        FakeCloudFormation aws = new FakeCloudFormation(folder)) {
      toTheEngine = aws.jvmOptions();
      tracker.read();
      assertThat(
              Files.readString(Tracker.SOURCES.resolve("electrodb.js"))
                  .replaceAll("/\\*.*\\*/", ""))
          .containsIgnoringWhitespaces(blocks.next());

      run(blocks.next());
      assertThat(bare(Files.readString(folder.resolve("leanindex.yaml"))))
          .containsSubsequence(bare(blocks.next()));
      run(blocks.next());

      tryLocally(blocks.next(), blocks.next(), blocks.next());

      Files.writeString(folder.resolve("cdk.json"), blocks.next());
      run(blocks.next());
      assertThat(blocks).isExhausted();
    }
  }

  private void tryLocally(String command, String write, String query) throws Exception {
    try (CommandLine serve = start(command + " --json --port=0 --dynamodb-port=0")) {
      eventually(() -> assertThat(serve.out()).as(serve.err()).endsWith("\n"));
      URI local = URI.create(JSON.readTree(serve.out()).get("endpoint").asText());
      script(local, write);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> query.endsWith("// " + script(local, query)));
    }
  }

  private void run(String block) throws Exception {
    for (String line : block.lines().toList()) {
      if (line.startsWith("leanindex ")) {
        start(line).exits(0);
      } else if (line.equals("cdk deploy")) {
        synthesize();
      } else {
        Program shell =
            Program.run(List.of("sh", "-c", "cd \"$0\" && " + line, folder.toString()), Map.of());
        assertThat(shell.exitCode()).as(shell.output()).isZero();
      }
    }
  }

  private void synthesize() throws IOException {
    JsonNode context = JSON.readTree(folder.resolve("cdk.json").toFile()).get("context");
    Path declaration = folder.resolve(context.get("declaration").asText());
    Map<String, String> given = Map.of("gateway", context.get("gateway").asText());

    Template stack = Template.of(Settings.of(DeclarationFile.read(declaration), given));

    assertThat(stack.routes()).isEmpty();
    assertThat(stack.file()).content().doesNotContain("AWS::DynamoDB::");
    assertThat(stack.all("Lambda::EventSourceMapping"))
        .map(mapping -> mapping.properties().get("EventSourceArn").asText())
        .containsExactly(
            TestEngine.shared()
                .client()
                .describeTable(r -> r.tableName(TABLE))
                .table()
                .latestStreamArn());
  }

  private CommandLine start(String line) throws IOException {
    return new CommandLine(
        folder, toTheEngine, ShellWords.of(line).stream().skip(1).toArray(String[]::new));
  }

  /** What it prints, as a part of the application. */
  private String script(URI endpoint, String code) throws Exception {
    try (Tracker node =
        new Tracker(folder, endpoint, TABLE, "--input-type=module", "-e", IMPORTS + code)) {
      return node.read();
    }
  }

  /** The lines of YAML, without indentation and comments. */
  private static List<String> bare(String yaml) {
    return yaml.lines().map(line -> line.replaceFirst(" +# .*", "").strip()).toList();
  }
}
