package dev.leanindex.acceptance.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import dev.leanindex.cli.Main;
import dev.leanindex.testkit.lambda.Jdks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** {@code leanindex} in a JVM of its own, so that it can be killed. */
final class CommandLine implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  /** Runs in the folder, which is its project too. Programs in its {@code bin} come first. */
  CommandLine(Path folder, List<String> jvmOptions, String... words) throws IOException {
    out = Files.createTempFile(folder, "out", ".log");
    err = Files.createTempFile(folder, "err", ".log");
    ProcessBuilder command =
        new ProcessBuilder(
            Jdks.current().resolve("bin/java").toString(), "-XX:TieredStopAtLevel=1");
    command.command().addAll(jvmOptions);
    command
        .command()
        .addAll(
            List.of(
                "-Dleanindex.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.command().addAll(List.of(words));
    command
        .environment()
        .put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    command.environment().put("LEANINDEX_STATE", folder.resolve("state").toString());
    process =
        command
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
  }

  void awaitLog(String words) {
    await().atMost(Duration.ofMinutes(2)).until(() -> !process.isAlive() || err().contains(words));
    assertThat(err()).contains(words);
  }

  /** Waits for its end. */
  CommandLine exits(int code) throws InterruptedException {
    int exitCode = process.waitFor();
    assertThat(exitCode).as(out() + err()).isEqualTo(code);
    return this;
  }

  /** As Ctrl-C does, it lets the JVM shut down. */
  void interrupt() throws InterruptedException {
    process.destroy();
    process.waitFor();
  }

  void kill() {
    assertThat(process.isAlive()).as(err()).isTrue();
    close();
  }

  String out() {
    return contentOf(out.toFile(), UTF_8);
  }

  String err() {
    return contentOf(err.toFile(), UTF_8);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
