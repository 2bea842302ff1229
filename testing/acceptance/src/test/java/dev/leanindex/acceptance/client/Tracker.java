package dev.leanindex.acceptance.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A running program of {@code testing/libraries}, in which a real library works on a table. */
public final class Tracker implements AutoCloseable {
  public static final Path SOURCES = Project.file("testing/libraries/src/main/js");

  private final Process process;
  private final File errors;

  public Tracker(Path folder, URI endpoint, String table, String... arguments) throws IOException {
    assumeTrue(
        Files.exists(Project.file("testing/libraries/node_modules"))
            || "true".equals(System.getenv("CI")),
        "the libraries need npm ci in testing/libraries");
    errors = Files.createTempFile(folder, "tracker", ".log").toFile();
    ProcessBuilder node = new ProcessBuilder("node", "--no-warnings");
    node.command().addAll(List.of(arguments));
    node.environment().putAll(Map.of("ENDPOINT", endpoint.toString(), "TABLE", table));
    process = node.directory(SOURCES.toFile()).redirectError(errors).start();
  }

  /** Its next line, or null once it has ended well. */
  public String read() throws IOException, InterruptedException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      int exitCode = process.waitFor();
      assertThat(exitCode).withFailMessage(contentOf(errors, UTF_8)).isZero();
    }
    return line;
  }

  public String answer(String line) throws IOException, InterruptedException {
    process.outputWriter(UTF_8).append(line).append('\n').flush();
    return read();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
