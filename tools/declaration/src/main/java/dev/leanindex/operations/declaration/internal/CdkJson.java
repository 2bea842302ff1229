package dev.leanindex.operations.declaration.internal;

import static dev.leanindex.internal.text.Jackson.JSON;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.internal.text.Jackson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The settings in a project's {@code cdk.json}. */
public final class CdkJson {
  private static final String NAME = "cdk.json";

  private CdkJson() {}

  public static boolean isIn(Path project) {
    return Files.exists(project.resolve(NAME));
  }

  /**
   * The folder, if it has a cdk.json that names a declaration. Any other belongs to an app that we
   * know nothing of.
   */
  public static Optional<Path> ownProject(Path folder) {
    return having(folder, SettingNames.DECLARATION);
  }

  /** Whether the folder has a cdk.json with a shard count, for any table. */
  public static boolean hasShards(Path folder) {
    return having(folder, "[\\w-]+Shards").isPresent();
  }

  private static Optional<Path> having(Path folder, String keys) {
    Pattern key = Pattern.compile('"' + keys + '"');
    try {
      String text = new String(Files.readAllBytes(folder.resolve(NAME)), ISO_8859_1);
      // Unparsed, so that a file with a mistake is reported later and not passed over.
      return Optional.of(folder).filter(own -> key.matcher(text.replace("\0", "")).find());
    } catch (IOException none) {
      return Optional.empty();
    }
  }

  /** The file's context, if the project has the file, under the overrides. */
  public static Map<String, Object> context(Path project, Map<String, String> overrides)
      throws IOException {
    return overridden(isIn(project) ? read(project.resolve(NAME)) : Map.of(), overrides);
  }

  public static Map<String, Object> overridden(
      Map<String, Object> context, Map<String, String> overrides) {
    Map<String, Object> merged = new LinkedHashMap<>(context);
    merged.putAll(overrides);
    return merged;
  }

  private static Map<String, Object> read(Path file) throws IOException {
    JsonNode context = Jackson.object(file.toString(), Files.readAllBytes(file)).path("context");
    return context.isObject() ? JSON.convertValue(context, new TypeReference<>() {}) : Map.of();
  }
}
