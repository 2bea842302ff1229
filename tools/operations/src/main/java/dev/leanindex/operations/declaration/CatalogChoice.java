package dev.leanindex.operations.declaration;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.connect.CdkJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apiguardian.api.API;

/**
 * The tables that a command was told to work on.
 *
 * @param builtIn what it works on when it is told nothing
 * @param declared those of the declaration that it was given, if any
 */
@API(status = INTERNAL)
public record CatalogChoice(Catalog builtIn, Optional<Catalog> declared) {

  private static final Path DEFAULT_FILE = Path.of("leanindex.yaml");

  /** The file of {@code -c}, or else of cdk.json, or else the one in the working folder. */
  public static CatalogChoice of(
      Catalog builtIn, Path project, Map<String, String> overrides, Consumer<String> log)
      throws IOException {
    String named = Settings.flatten(CdkJson.context(project, overrides)).get(Settings.DECLARATION);
    Path file = null;
    if (named != null && !named.isBlank()) {
      file = overrides.containsKey(Settings.DECLARATION) ? Path.of(named) : project.resolve(named);
    } else if (named == null && Files.exists(DEFAULT_FILE)) {
      file = DEFAULT_FILE;
      log.accept("Using the declaration " + DEFAULT_FILE.toAbsolutePath());
    }
    return new CatalogChoice(
        builtIn, file == null ? Optional.empty() : Optional.of(DeclarationFile.read(file)));
  }

  public Catalog catalog() {
    return declared.orElse(builtIn);
  }

  /**
   * The settings of cdk.json under the overrides, without those that only the built-in tables have.
   */
  public Settings settings(Path project, Map<String, String> overrides) throws IOException {
    return settings(catalog(), builtIn, CdkJson.context(project, overrides), overrides);
  }

  /** From a context that was meant for another catalog. An override is never left out. */
  public static Settings settings(
      Catalog catalog, Catalog meantFor, Map<String, ?> context, Map<String, String> overrides) {
    Map<String, String> values = new HashMap<>(Settings.flatten(context));
    values
        .entrySet()
        .removeIf(
            one ->
                !overrides.containsKey(one.getKey())
                    && Settings.allows(meantFor, one.getKey(), one.getValue())
                    && !Settings.allows(catalog, one.getKey(), one.getValue()));
    return Settings.of(catalog, values);
  }
}
