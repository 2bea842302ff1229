package dev.leanindex.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code ./leanindex}, as a user runs it. */
public record Launcher(Path home, Path jdk, Path scratch) {
  /** A command that ran to its end, with or without findings. */
  public record Outcome(int exitCode, JsonNode result, Duration time) {}

  /** A running {@code serve}. */
  public record Server(Process process, URI url, URI endpoint) implements AutoCloseable {
    @Override
    public void close() {
      process.destroy();
      process.onExit().join();
    }
  }

  private static final int FAILURE = 2;

  /** Runs an operator command in a heap of 256 MB. */
  public Outcome run(URI endpoint, List<String> words) throws IOException, InterruptedException {
    Path log = scratch.resolve("command.log");
    ProcessBuilder command = command(words).redirectError(log.toFile());
    command.command().addAll(List.of("--endpoint", endpoint.toString()));
    command.environment().put("JAVA_OPTS", "-Xmx256m");
    long start = System.nanoTime();
    Process process = command.start();
    byte[] output = process.getInputStream().readAllBytes();
    int exitCode = process.waitFor();
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    if (exitCode >= FAILURE || output.length == 0) {
      throw new IOException(words + " failed:\n" + Files.readString(log));
    }
    return new Outcome(exitCode, Lab.JSON.readTree(output), time);
  }

  /** Starts {@code serve} on free ports, with empty tables on disk. */
  public Server serve() throws IOException {
    Path log = scratch.resolve("serve.log");
    String data = Files.createTempDirectory(scratch, "serve").resolve("data").toString();
    Process process =
        command(List.of("serve", "--port", "0", "--dynamodb-port", "0", "--empty", "--data", data))
            .redirectError(log.toFile())
            .start();
    String line = process.inputReader(StandardCharsets.UTF_8).readLine();
    if (line == null) {
      throw new IOException("serve did not start:\n" + Files.readString(log));
    }
    JsonNode banner = Lab.JSON.readTree(line);
    return new Server(
        process,
        URI.create(banner.path("url").asText()),
        URI.create(banner.path("endpoint").asText()));
  }

  private ProcessBuilder command(List<String> words) {
    ProcessBuilder command =
        new ProcessBuilder(home.resolve("leanindex").toString()).directory(scratch.toFile());
    command.command().addAll(words);
    command.command().add("--json");
    command.environment().put("JAVA_HOME", jdk.toString());
    command.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    return command;
  }
}
