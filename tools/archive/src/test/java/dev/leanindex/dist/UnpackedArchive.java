package dev.leanindex.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The archive outside the checkout, and a path for it that has neither Maven nor npm. */
record UnpackedArchive(Path home, Path bin) {

  /** The path has Java, Node, the launcher and what it needs, and these other programs. */
  static UnpackedArchive in(Path root, String... programs) throws Exception {
    Path file = Path.of(System.getProperty("leanindex.archive"));
    Path place = Files.createDirectory(root.resolve("my tools (new)"));
    output(new ProcessBuilder("tar", "-xzf", file.toString(), "-C", place.toString()));
    UnpackedArchive archive =
        new UnpackedArchive(
            place.resolve(file.getFileName().toString().replace(".tar.gz", "")),
            Files.createDirectory(root.resolve("bin")));

    archive.link("leanindex", archive.home.resolve("leanindex").toString());
    archive.link("java", System.getProperty("java.home") + "/bin/java");
    archive.link("node", output(new ProcessBuilder("node", "-p", "process.execPath")));
    archive.linkFromPath("dirname", "readlink");
    archive.linkFromPath(programs);
    return archive;
  }

  private void linkFromPath(String... programs) throws Exception {
    for (String program : programs) {
      link(program, output(new ProcessBuilder("sh", "-c", "command -v " + program)));
    }
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(bin.resolve(name), Path.of(target));
  }

  ProcessBuilder command(Path folder, String program, String... args) {
    ProcessBuilder builder =
        new ProcessBuilder(bin.resolve(program).toString()).directory(folder.toFile());
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    builder.environment().put("PATH", bin.toString());
    builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xmx256m");
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    return builder;
  }

  /** What a command prints, which must succeed. */
  static String output(ProcessBuilder command) throws IOException, InterruptedException {
    return output(command, 0);
  }

  static String output(ProcessBuilder command, int exitCode)
      throws IOException, InterruptedException {
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as(output).isEqualTo(exitCode);
    return output;
  }

  /** A command that was given --json and listens, with the addresses that it printed. */
  record Server(Process process, JsonNode addresses) {
    static Server start(ProcessBuilder command) throws IOException {
      Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
      String ready = process.inputReader(UTF_8).readLine();
      assertThat(ready).as("the first line of %s", command.command()).isNotNull();
      return new Server(process, new ObjectMapper().readTree(ready));
    }

    String url() {
      return addresses.get("url").asText();
    }

    void stop() throws InterruptedException {
      process.destroy();
      process.waitFor();
    }
  }
}
