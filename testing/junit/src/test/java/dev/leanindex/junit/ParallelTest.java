package dev.leanindex.junit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Catalogs;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Table;
import java.util.Map;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The extension under a JUnit that runs everything at once. */
class ParallelTest {

  record Note(String noteId) {}

  private static final Catalog NOTES =
      Catalogs.of(Table.keyedBy("notes", Field.id("noteId")).build());

  static class Crowd {
    @RegisterExtension static final LeanindexExtension SHARED = LeanindexExtension.of(NOTES);
    @RegisterExtension final LeanindexExtension own = LeanindexExtension.of(NOTES);

    @RepeatedTest(4)
    void findsTheKeyFree() {
      Note note = new Note("same");
      assertThat(SHARED.items("notes", Note.class).create(note)).isEqualTo(note);
      assertThat(own.items("notes", Note.class).create(note)).isEqualTo(note);
    }
  }

  static class FailingStart {
    @RegisterExtension
    static final LeanindexExtension BROKEN =
        LeanindexExtension.of(NOTES)
            .withStreamHandler(
                tables -> {
                  throw new IllegalStateException("No handler today");
                });

    @RepeatedTest(2)
    void neverRuns() {
      throw new AssertionError("It ran.");
    }
  }

  @Test
  void noTestSeesAnothersItems() {
    TestExecutionSummary summary = run(Crowd.class);

    assertThat(summary.getFailures()).map(one -> one.getException()).isEmpty();
    assertThat(summary.getTestsSucceededCount()).isEqualTo(4);
  }

  @Test
  void aStartThatFailsLeavesNothingInTheWayOfTheNext() {
    assertThat(run(FailingStart.class).getFailures())
        .map(failure -> failure.getException().getMessage())
        .containsExactly("No handler today", "No handler today");
  }

  private static TestExecutionSummary run(Class<?> tests) {
    String parallel = "junit.jupiter.execution.parallel.";
    return Launches.run(
        tests,
        Map.of(
            parallel + "enabled", "true",
            parallel + "mode.default", "concurrent",
            parallel + "config.strategy", "fixed",
            parallel + "config.fixed.parallelism", "4"));
  }
}
