package dev.leanindex.cli;

import dev.leanindex.cli.command.Shell;
import dev.leanindex.operations.declaration.CatalogChoice;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** A mixin for {@code -c key=value}. */
final class SettingOptions {
  @Option(
      names = {"-c", "--context"},
      paramLabel = "KEY=VALUE",
      description =
          "Overrides one setting of cdk.json. declaration=FILE or declaration=CLASS names your own tables.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  /** Reads the declaration, if there is one. */
  CatalogChoice choice(Shell shell) throws IOException {
    return CatalogChoice.of(shell.catalog(), shell.project(), overrides, shell.err()::println);
  }

  Map<String, String> overrides() {
    return Collections.unmodifiableMap(overrides);
  }
}
