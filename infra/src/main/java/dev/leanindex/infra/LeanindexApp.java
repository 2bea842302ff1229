package dev.leanindex.infra;

import static dev.leanindex.internal.text.Jackson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.CdkContext;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.declaration.InvalidDeclaration;
import dev.leanindex.operations.declaration.internal.CatalogChoice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awscdk.App;
import software.constructs.Construct;

/** What the CDK command line runs. An argument, if there is one, names another Lambda jar. */
public final class LeanindexApp {
  private LeanindexApp() {}

  public static void main(String[] args) {
    App app = new App();
    try {
      new LeanindexStack(app, settings(app), args.length == 0 ? null : Path.of(args[0]));
    } catch (IOException | UncheckedIOException | Refusal | IllegalArgumentException e) {

      System.err.println("leanindex: " + Failures.describe(e));
      System.exit(1);
    } catch (InvalidDeclaration e) {
      e.mistakes().forEach(System.err::println);
      System.err.println("leanindex: the declaration has mistakes");
      System.exit(1);
    }
    dropFlagReport(Path.of(app.synth().getDirectory(), "manifest.json"));
  }

  /**
   * From this report the CDK urges users to set its feature flags. They are unset on purpose, since
   * some would replace resources of a deployed stack.
   */
  private static void dropFlagReport(Path manifest) {
    try {
      JsonNode assembly = JSON.readTree(manifest.toFile());
      assembly
          .withObjectProperty("artifacts")
          .removeIf(artifact -> artifact.path("type").asText().equals("cdk:feature-flag-report"));
      JSON.writerWithDefaultPrettyPrinter().writeValue(manifest.toFile(), assembly);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The CDK runs the app in the folder of cdk.json, so paths are relative to that. */
  static Settings settings(App app) throws IOException {
    Map<String, String> values = context(app);
    CdkContext.stageWarning(allContext(app))
        .ifPresent(warning -> System.err.println(Failures.oneLine(warning)));
    if (!values.containsKey(SettingNames.DECLARATION) && Files.exists(CatalogChoice.DEFAULT_FILE)) {
      System.err.printf(
          "leanindex: this is the stack of posts and tickets. For that of %1$s, add -c declaration=%1$s%n",
          CatalogChoice.DEFAULT_FILE);
    }
    CatalogChoice choice = CatalogChoice.named(Catalog.standard(), values, key -> Path.of(""));
    return CatalogChoice.settings(choice.catalog(), choice.builtIn(), values, Map.of());
  }

  /** The chosen stage's settings in the CDK context, unchecked. */
  static Map<String, String> context(Construct scope) {
    return new HashMap<>(CdkContext.flatten(allContext(scope)));
  }

  @SuppressWarnings("unchecked")
  static Map<String, ?> allContext(Construct scope) {
    return (Map<String, ?>) scope.getNode().getAllContext();
  }

  static boolean isBuiltIn(Catalog catalog) {
    return catalog.resources().equals(Catalog.standard().resources());
  }
}
