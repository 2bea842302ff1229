package dev.leanindex.cli;

import dev.leanindex.cli.internal.Shell;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.CdkContext;
import dev.leanindex.internal.text.Failures;
import dev.leanindex.operations.declaration.internal.CatalogChoice;
import dev.leanindex.operations.declaration.internal.CdkJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A mixin for {@code -c key=value}. */
final class SettingOptions {
  @Option(
      names = {"-c", "--context"},
      paramLabel = "KEY=VALUE",
      description =
          "Overrides one setting of cdk.json. declaration=FILE or declaration=CLASS names your own tables.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  private @Nullable Path project;

  /** Reads the declaration, if there is one. */
  CatalogChoice choice(Shell shell) throws IOException {
    Path folder = project(shell);
    if (!folder.equals(shell.project())) {
      shell.err().println("Using the settings of " + folder.resolve("cdk.json"));
    }
    CatalogChoice choice =
        CatalogChoice.of(shell.catalog(), folder, overrides, shell.err()::println);
    Map<String, Object> context = CdkJson.context(folder, overrides);
    CdkContext.stageWarning(context).map(Failures::oneLine).ifPresent(shell.err()::println);
    List<String> foreign =
        CatalogChoice.foreignKeys(choice.catalog(), shell.catalog(), context, overrides);
    if (!foreign.isEmpty()) {
      String ignored = "Ignoring what is no setting in cdk.json: " + String.join(", ", foreign);
      shell.err().println(Failures.oneLine(ignored));
    }
    return choice;
  }

  /** The declaration, under the settings of its cdk.json and the overrides. */
  Settings settings(Shell shell) throws IOException {
    return choice(shell).settings(project(shell), overrides);
  }

  /** The folder of cdk.json. */
  Path project(Shell shell) throws IOException {
    if (project == null) {
      project = CatalogChoice.project(shell.project(), overrides);
    }
    return project;
  }

  Map<String, String> overrides() {
    return Collections.unmodifiableMap(overrides);
  }
}
