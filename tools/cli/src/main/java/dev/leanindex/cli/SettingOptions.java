package dev.leanindex.cli;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** A mixin for {@code -c key=value}. */
final class SettingOptions {
  @Option(
      names = {"-c", "--context"},
      paramLabel = "KEY=VALUE",
      description = "Overrides one setting of cdk.json.")
  private Map<String, String> overrides = new LinkedHashMap<>();

  Map<String, String> overrides() {
    return Collections.unmodifiableMap(overrides);
  }
}
