package dev.leanindex.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir static Path root;
  private static Path home;
  private static Path bin;
  private static Process serve;
  private static String api;
  private static String endpoint;

  @BeforeAll
  @Timeout(180)
  static void unpackAndServe() throws Exception {
    Path archive = Path.of(System.getProperty("leanindex.archive"));
    Path place = Files.createDirectory(root.resolve("my tools (new)"));
    output(new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", place.toString()));
    home = place.resolve(archive.getFileName().toString().replace(".tar.gz", ""));

    bin = Files.createDirectory(root.resolve("bin"));
    link("leanindex", home.resolve("leanindex").toString());
    link("java", System.getProperty("java.home") + "/bin/java");
    link("node", output(new ProcessBuilder("node", "-p", "process.execPath")));
    for (String tool : List.of("dirname", "readlink")) {
      link(tool, output(new ProcessBuilder("sh", "-c", "command -v " + tool)));
    }

    Path log = root.resolve("serve.log");
    serve =
        leanindex("serve", "--json", "--port=0", "--dynamodb-port=0")
            .redirectError(log.toFile())
            .start();
    String ready = serve.inputReader(UTF_8).readLine();
    assertThat(ready).as(Files.readString(log)).isNotNull();
    api = JSON.readTree(ready).get("url").asText();
    endpoint = JSON.readTree(ready).get("endpoint").asText();
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (serve != null) {
      serve.destroy();
      serve.waitFor();
    }
  }

  @Test
  void importsServesAndExports() throws Exception {
    Files.writeString(
        root.resolve("new tickets.csv"), "ticketId,customerId,subject\nmine,me,Hello\n");

    output(leanindex("import", "tickets", "new tickets.csv"));

    assertThat(get(api + "/tickets?customerId=me")).contains("Hello");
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
""")
  void runsTheOperatorCommands(String command, String result) throws Exception {
    assertThat(output(leanindex(command.split(" ")))).containsIgnoringCase(result);
  }

  @Test
  void knowsItsVersion() throws Exception {
    assertThat(output(leanindex("--version")).replace(' ', '-'))
        .isEqualTo(home.getFileName().toString());
  }

  @Test
  void runsTheConsole() throws Exception {
    Process console =
        leanindex("console", "--json", "--port=0")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      String url = JSON.readTree(console.inputReader(UTF_8).readLine()).get("url").asText();

      assertThat(get(url)).contains("<html");
    } finally {
      console.destroy();
      console.waitFor();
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
                    bin.resolve("java").toString(),
                    "-cp",
                    classPath,
                    example.toString(),
                    endpoint)))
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

  private static void link(String name, String target) throws IOException {
    Files.createSymbolicLink(bin.resolve(name), Path.of(target));
  }

  private static ProcessBuilder leanindex(String... args) {
    ProcessBuilder builder =
        new ProcessBuilder(bin.resolve("leanindex").toString()).directory(root.toFile());
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    builder.environment().put("PATH", bin.toString());
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx256m");
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    return builder;
  }

  /** What a command prints, which must succeed. */
  private static String output(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
