package dev.leanindex.cli.connect;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.leanindex.cli.command.JsonFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** A mixin for {@code -c key=value}. */
public final class SettingOptions {
  @Option(
      names = {"-c", "--context"},
      paramLabel = "KEY=VALUE",
      description = "Overrides one setting of cdk.json.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  /** The context of the project's {@code cdk.json}, if it has one, under the overrides. */
  public Map<String, Object> overCdkJson(Path project) throws IOException {
    Path file = project.resolve("cdk.json");
    if (!Files.exists(file)) {
      return over(Map.of());
    }
    JsonNode context = JsonFiles.object(file.toString(), Files.readAllBytes(file)).path("context");
    return over(
        context.isObject()
            ? new ObjectMapper().convertValue(context, new TypeReference<>() {})
            : Map.of());
  }

  Map<String, String> overrides() {
    return Collections.unmodifiableMap(overrides);
  }

  Map<String, Object> over(Map<String, Object> context) {
    Map<String, Object> merged = new LinkedHashMap<>(context);
    merged.putAll(overrides);
    return merged;
  }
}
