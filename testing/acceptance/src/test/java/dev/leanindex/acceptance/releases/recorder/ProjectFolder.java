package dev.leanindex.acceptance.releases.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.Main;
import dev.leanindex.cli.internal.Shell;
import dev.leanindex.functions.catalog.Catalog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/** A user's folder with its cdk.json and state, and the command line of this class path in it. */
public record ProjectFolder(Path path, Clock clock) {

  /** What a command that succeeded has printed. */
  public record Output(String out, String err) {}

  /** A running {@code serve}. */
  public record Serve(Process process, URI url, URI endpoint) implements AutoCloseable {
    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }

  public Path state() {
    return path.resolve("state");
  }

  /** Runs a command in this JVM, and fails unless it exits with 0. */
  public Output run(String... words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(
            Catalog.standard(),
            clock,
            path,
            state(),
            InputStream.nullInputStream(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    int exitCode = Main.run(shell, words);
    Output output = new Output(out.toString(UTF_8), err.toString(UTF_8));
    if (exitCode != 0) {
      throw new AssertionError(List.of(words) + " exited with " + exitCode + ": " + output);
    }
    return output;
  }

  /** Serves the folder's data with no stream handler, so that drift stays as it is. */
  public Serve serve() throws IOException {
    return serve("--no-stream");
  }

  public Serve serve(String option) throws IOException {
    Process process = start("serve", "--json", "--port=0", "--dynamodb-port=0", option);
    String ready = process.inputReader(UTF_8).readLine();
    if (ready == null) {
      throw new AssertionError("serve did not start: " + Files.readString(log()));
    }
    JsonNode banner = new ObjectMapper().readTree(ready);
    return new Serve(
        process,
        URI.create(banner.get("url").asText()),
        URI.create(banner.get("endpoint").asText()));
  }

  /** Copies files and folders. Locks and LevelDB's own log hold no data, and are left out. */
  public static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.getFileName().toString().matches("LOCK|LOG(\\.old)?|.*lock")) {
          Path copy = to.resolve(from.relativize(file));
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy);
        }
      }
    }
  }

  Process start(String... words) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Dleanindex.home=" + path,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    command.command().addAll(List.of(words));
    command.environment().put("LEANINDEX_STATE", state().toString());
    return command.redirectError(ProcessBuilder.Redirect.appendTo(log().toFile())).start();
  }

  private Path log() {
    return path.resolveSibling(path.getFileName() + ".log");
  }
}
