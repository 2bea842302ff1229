package dev.leanindex.functions.internal.sources;

import dev.leanindex.indexes.Refusal;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks one stage's settings out of a CDK context, in which {@code -c} flags are at the top level.
 */
public final class CdkContext {
  private static final String STAGES = "stages";
  private static final Set<String> NOT_SETTINGS =
      Set.of(STAGES, "acknowledged-issue-numbers", "cli-telemetry");

  private CdkContext() {}

  public static Map<String, String> flatten(Map<String, ?> context) {
    Map<String, String> topLevel = new HashMap<>();
    context.forEach(
        (key, value) -> {
          // The CDK's own keys, such as feature flags, have a colon or an at sign.
          if (!NOT_SETTINGS.contains(key) && !key.contains(":") && !key.contains("@")) {
            topLevel.put(key, text(value));
          }
        });
    Object entry = object(STAGES, context.get(STAGES)).get(stage(context));
    Map<String, String> settings = new HashMap<>();
    object("Each entry of " + STAGES, entry)
        .forEach((key, value) -> settings.put(key.toString(), text(value)));
    settings.putAll(topLevel);
    return settings;
  }

  public static Optional<String> stageWarning(Map<String, ?> context) {
    Set<?> known = object(STAGES, context.get(STAGES)).keySet();
    if (known.isEmpty() || known.contains(stage(context))) {
      return Optional.empty();
    }
    return Optional.of(
        "Warning: cdk.json has no stage %s, so none of its stages' settings apply. It has: %s."
            .formatted(
                Refusal.quote(stage(context)),
                known.stream().map(Object::toString).sorted().collect(Collectors.joining(", "))));
  }

  private static String stage(Map<String, ?> context) {
    String stage = text(context.get("stage")).strip();
    return stage.isEmpty() ? "prod" : stage;
  }

  private static Map<?, ?> object(String what, @Nullable Object value) {
    if (value == null) {
      return Map.of();
    }
    if (value instanceof Map<?, ?> map) {
      return map;
    }
    throw Refusal.invalid(what + " in cdk.json must be a JSON object.");
  }

  private static String text(@Nullable Object value) {
    if (value instanceof Collection<?> list) {
      return list.stream().map(CdkContext::text).collect(Collectors.joining(","));
    }
    return value == null ? "" : value.toString();
  }
}
