package dev.leanindex.acceptance.declared;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.acceptance.client.Tracker;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.declaration.DeclarationFile;
import dev.leanindex.testkit.StreamTail;
import dev.leanindex.testkit.TestEngine;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A real library and leanindex take turns at writing a table, under the draft of init. The steps
 * are in {@code main.js}, which holds the reads of both to a model after each.
 */
@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedTablesTest {
  private static final URI ENGINE = TestEngine.shared().endpoint();
  private static final String HALF_KEYED = "the library sets only the partition key";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"electrodb", "onetable", "toolbox"})
  void eachReadsAndUpdatesWhatTheOtherWrote(String library) throws Exception {
    try (Tracker tracker = new Tracker(folder, ENGINE, library, "main.js", library)) {
      String step = tracker.read();
      Path declaration = draft(library);
      try (LocalService service = serve(declaration)) {
        StreamTail writes = TestEngine.shared().tail(library);
        for (; !HALF_KEYED.equals(step); step = tracker.answer(service.url().toString())) {
          assertThat(findings(library, declaration)).as("after %s", step).containsOnly(0);
          assertThat(writes.drain()).as("the writes as %s", step).isNotEmpty();
          service.drainStreams();
          assertThat(writes.drain()).as("the stream handler's writes after %s", step).isEmpty();
        }

        assertThat(findings(library, declaration)).as("after %s", step).containsExactly(1, 0, 0, 0);
        service.drainStreams();
        assertThat(tracker.answer("")).isNull();
        assertThat(service.skippedRecords()).isZero();
      }
    }
  }

  private Path draft(String table) throws IOException {
    Served.Exit init = Served.command(folder, "init", "--table", table, "--endpoint=" + ENGINE);
    assertThat(init.out()).as(init.err()).contains("draft: true\n").doesNotContain("Decide:");
    return Files.writeString(
        folder.resolve("leanindex.yaml"), init.out().replace("draft: true\n", ""));
  }

  private static LocalService serve(Path declaration) throws Exception {
    Settings settings = Settings.of(DeclarationFile.read(declaration), Map.of());
    return LocalService.builder(settings).endpoint(ENGINE).stream(false).start();
  }

  private Stream<Integer> findings(String table, Path declaration) {
    String declared = "declaration=" + declaration;
    JsonNode audit =
        Served.command(folder, "audit", table, "--json", "--endpoint=" + ENGINE, "-c", declared)
            .json();
    return Stream.of("drifted", "disputed", "unfixable", "undeclared")
        .map(count -> audit.required(count).asInt());
  }
}
