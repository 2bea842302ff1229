package dev.leanindex.acceptance.releases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.leanindex.acceptance.releases.recorder.Programs;
import dev.leanindex.acceptance.releases.recorder.ProjectFolder;
import dev.leanindex.cli.serve.LocalService;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.testkit.Captured;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** The examples of the last release, and today's, compile and run against the checkout. */
class ExamplesTest {
  private static List<Examples> both;

  @BeforeAll
  static void compile(@TempDir Path scratch) throws IOException {
    both = List.of(Examples.of(Release.last(), scratch), Examples.ofCheckout(scratch));
  }

  @ParameterizedTest
  @FieldSource("both")
  void theProgramsPrintWhatTheirPagesShow(Examples examples) throws Exception {
    assertThat(examples.files(Programs.OUTPUT)).isNotEmpty();
    try (URLClassLoader loader = examples.loader();
        LocalService service =
            LocalService.builder(Settings.of(Catalog.standard(), Map.of())).start()) {
      for (Path shown : examples.files(Programs.OUTPUT)) {
        String name = shown.getFileName().toString().replace(Programs.OUTPUT, "");

        assertThat(printedBy(loader.loadClass(name), service.endpoint().toString()))
            .as(name)
            .isEqualTo(Files.readString(shown));
      }
    }
  }

  @ParameterizedTest
  @FieldSource("both")
  void theirTestsPass(Examples examples) throws Exception {
    var listener = new SummaryGeneratingListener();
    try (URLClassLoader loader = examples.loader()) {
      var request = LauncherDiscoveryRequestBuilder.request();
      examples.classesWith("@Test").forEach(name -> request.selectors(selectClass(loader, name)));
      LauncherFactory.create().execute(request.build(), listener);
    }

    var summary = listener.getSummary();
    assertThat(summary.getFailures()).map(one -> one.getException()).isEmpty();
    assertThat(summary.getTestsSucceededCount())
        .isPositive()
        .isEqualTo(summary.getTestsFoundCount());
  }

  @ParameterizedTest
  @FieldSource("both")
  void theirDeclarationsLoad(Examples examples) throws IOException {
    List<String> declarations = new ArrayList<>(examples.classesWith("Supplier<Catalog>"));
    assertThat(declarations).isNotEmpty();
    assertThat(examples.files(".yaml")).isNotEmpty();
    examples.files(".yaml").forEach(file -> declarations.add(file.toString()));
    ProjectFolder project = new ProjectFolder(examples.folder(), Clock.systemUTC());

    for (String declaration : declarations) {
      project.run(
          "check", "-c", "declaration=" + declaration, "-c", "classpath=" + examples.classes());
    }
  }

  @Test
  void onlyTheLastReleaseKeepsItsPrograms() throws IOException {
    assertThat(Release.all())
        .filteredOn(release -> Files.exists(release.folder().resolve(Programs.FOLDER)))
        .containsExactly(Release.last());
  }

  private static String printedBy(Class<?> program, String... arguments)
      throws ReflectiveOperationException {
    PrintStream out = System.out;
    Captured printed = new Captured();
    System.setOut(printed);
    try {
      program.getMethod("main", String[].class).invoke(null, (Object) arguments);
    } finally {
      System.setOut(out);
    }
    return printed.text();
  }
}
