package dev.leanindex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.local.internal.web.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "serv | did you mean serve",
        "serve --prot 1 | --prot",
        "serve --port many | --port",
        "serve --port 70000 | from 0 to 65535",
        "serve --port 0 --in-memory --data d | not both",
        "serve --port 0 --endpoint localhost:1 | not a URL",
        "serve --port 0 --endpoint http://127.0.0.1:1 --in-memory | --in-memory is for the built-in engine",
        "serve --port 0 -c gateway=soap | gateway",
        "serve --port 0 -c listingIndx=all | listingIndx",
        "serve --port 0 -c gateway | KEY=VALUE",
        "invoke PostReader | --event",
        "invoke Nobody -e - | one of PostReader",
        "invoke PostReader -e missing.json | no such file: missing.json",
        "invoke PostReader -e - | no serve is running"
      })
  void wrongUsageGetsOneLineThatNamesTheCause(String command, String cause) {
    assertFails(new Commands(folder).pipe("{}", command.split(" ")), cause);
  }

  @Test
  void brokenJsonIsNamedWithItsLine() throws IOException {
    assertFails(
        new Commands(folder).pipe("{\n oops", "invoke", "PostReader", "-e", "-"),
        "standard input is not valid JSON at line 2");

    Files.writeString(folder.resolve("cdk.json"), "{\"context\":");
    assertFails(new Commands(folder).run("serve", "--port=0"), "cdk.json is not valid JSON");
  }

  @Test
  void aBusyPortIsNamed() {
    try (LoopbackServer other = LoopbackServer.listen(0)) {
      int port = other.origin().getPort();

      assertFails(
          new Commands(folder).run("serve", "--in-memory", "--port=" + port, "--dynamodb-port=0"),
          "port " + port + " is in use; choose another with --port");
      assertFails(
          new Commands(folder).run("serve", "--in-memory", "--port=0", "--dynamodb-port=" + port),
          "port " + port + " is in use on 127.0.0.1; choose another with --dynamodb-port");
    }
  }

  @Test
  void helpIsAResult() {
    Commands.Result result = new Commands(folder).run("serve", "--help");

    assertThat(result.exitCode()).isZero();
    assertThat(result.out()).contains("Usage: leanindex serve", "--no-stream");
  }

  private static void assertFails(Commands.Result result, String cause) {
    assertThat(result.err()).hasLineCount(1).startsWith("leanindex: ").contains(cause);
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
  }
}
