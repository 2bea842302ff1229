package dev.leanindex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalTargetTest {
  private static LocalService service;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws Exception {
    service =
        LocalService.builder(Settings.of(Catalog.standard(), Map.of())).sampleData(true).start();
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void theAddressOfTheApiIsToldFromThatOfDynamoDb() {
    assertThat(run("export", "tickets", "--endpoint=" + service.url()).err())
        .contains(service.url() + " does not answer as DynamoDB does");
  }

  @Test
  void aTableWithAnotherKeyIsNamed() {
    assertThat(
            run("export", "tickets", "--endpoint=" + service.endpoint(), "-c", "ticketsTable=posts")
                .err())
        .contains("table posts is keyed by");
  }

  @Test
  void aCostThatCoversOnlyTheSampleSaysSoInItsResult() {
    String endpoint = "--endpoint=" + service.endpoint();

    assertThat(run("cost", "tickets", endpoint, "--sample=2").out()).contains("Set --items");
    assertThat(run("cost", "tickets", endpoint, "--sample=2", "--items=9").out())
        .contains("INCLUDE")
        .doesNotContain("Set --items");
  }

  private Commands.Result run(String... args) {
    return new Commands(folder).run(args);
  }
}
