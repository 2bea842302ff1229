package dev.leanindex.dist;

import static dev.leanindex.dist.UnpackedArchive.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.dist.UnpackedArchive.Server;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The archive, unpacked outside the checkout, with neither Maven nor npm on the path. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
@Timeout(180)
class ArchiveIT {
  @TempDir static Path root;
  private static UnpackedArchive archive;
  private static Path home;
  private static Server serve;

  @BeforeAll
  @Timeout(180)
  static void unpackAndServe() throws Exception {
    archive = UnpackedArchive.in(root);
    home = archive.home();
    serve = Server.start(leanindex("serve", "--json", "--port=0", "--dynamodb-port=0"));
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (serve != null) {
      serve.stop();
    }
  }

  @Test
  void importsServesAndExports() throws Exception {
    Files.writeString(
        root.resolve("new tickets.csv"), "ticketId,customerId,subject\nmine,me,Hello\n");

    output(leanindex("import", "tickets", "new tickets.csv"));

    assertThat(get(serve.url() + "/tickets?customerId=me")).contains("Hello");
    assertThat(output(leanindex("export", "tickets"))).contains("\"ticketId\":\"mine\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
"""
audit posts --json                  | "drifted":0
repair posts --json                 | "repaired":0
verify                              | tickets
cost posts --reads 5M --writes 200k | keys-only
openapi                             | /tickets/-/claim
""")
  void runsTheOperatorCommands(String command, String result) throws Exception {
    assertThat(output(leanindex(command.split(" ")))).containsIgnoringCase(result);
  }

  @Test
  void aShardCountInTheWorkingFolderIsNeverPassedOver() throws Exception {
    Path work = Files.createDirectories(root.resolve("work/own")).getParent();
    Path school = home.resolve("examples/school/leanindex.yaml");
    Files.copy(school, work.resolve("own/school.yaml"));
    String shards = "{\"context\": {\"schoolShards\": \"many\"}}";
    Files.writeString(work.resolve("cdk.json"), shards);
    ProcessBuilder check =
        archive.command(work, "leanindex", "check", "-c", "declaration=own/school.yaml");

    assertThat(output(check, 2)).contains("schoolShards must be");

    Files.writeString(work.resolve("own/cdk.json"), shards);
    assertThat(output(check, 2)).contains("both have shard counts");
  }

  @Test
  void knowsItsVersion() throws Exception {
    assertThat(output(leanindex("--version")).replace(' ', '-'))
        .isEqualTo(home.getFileName().toString());
  }

  @Test
  void runsTheConsole() throws Exception {
    Server console = Server.start(leanindex("console", "--json", "--port=0"));
    try {
      assertThat(get(console.url())).contains("<html");
    } finally {
      console.stop();
    }
  }

  @Test
  void holdsNoTestOrDeploymentLibrary() {
    assertThat(home.resolve("lib").toFile().list())
        .isNotEmpty()
        .noneMatch(jar -> jar.matches(".*(junit|testkit|cdk|playwright).*"));
  }

  @ParameterizedTest
  @CsvSource({
    "library.md, leanindex-(?!indexes)|jackson|picocli|commons|aws-lambda",
    "operations.md, leanindex-(cli|console|local|engine)|picocli"
  })
  void theExamplesInTheManualRunOnTheirLibraryAlone(String guide, String otherJars)
      throws Exception {
    String page = Files.readString(home.resolve("docs/guides").resolve(guide));
    String manual = page.substring(page.indexOf("## An example"));
    Path example = Files.writeString(root.resolve("Example.java"), codeBlock(manual, "java"));
    String classPath =
        Stream.of(home.resolve("lib").toFile().listFiles())
            .filter(jar -> !jar.getName().matches("(" + otherJars + ").*"))
            .map(File::toString)
            .collect(Collectors.joining(File.pathSeparator));

    assertThat(
            output(
                new ProcessBuilder(
                    archive.bin().resolve("java").toString(),
                    "-cp",
                    classPath,
                    example.toString(),
                    serve.addresses().get("endpoint").asText())))
        .isEqualTo(codeBlock(manual, "text").strip());
  }

  private static String codeBlock(String markdown, String language) {
    int start = markdown.indexOf('\n', markdown.indexOf("```" + language));
    return markdown.substring(start, markdown.indexOf("```", start));
  }

  private static String get(String url) throws IOException {
    try (InputStream body =
        URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  private static ProcessBuilder leanindex(String... args) {
    return archive.command(root, "leanindex", args);
  }
}
