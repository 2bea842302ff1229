package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.CdkContext;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.declaration.internal.CdkJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import software.amazon.awscdk.App;

/**
 * Holds a deploy to the shard counts of cdk.json. One from anywhere else that the CDK command line
 * looks would be forgotten by another deploy, whose lists would then lack items.
 */
final class ShardCounts {
  private ShardCounts() {}

  /** What an app sets in its own code is in a file too, and is not judged. */
  static void requireFromFile(Settings settings, PhysicalTable table) {
    if (System.getenv("CDK_CONTEXT_JSON") == null) {
      return;
    }
    // A new app has just the context that the command line handed over.
    App bare = App.Builder.create().autoSynth(false).build();
    requireFromFile(
        settings.namesOf(table).shards(),
        settings.stage(),
        LeanindexApp.allContext(bare),
        Path.of("").toAbsolutePath());
  }

  /** The app may run in a folder below that of cdk.json. */
  static void requireFromFile(List<String> keys, String stage, Map<String, ?> handed, Path folder) {
    Path project =
        Stream.iterate(folder, Objects::nonNull, Path::getParent)
            .filter(CdkJson::isIn)
            .findFirst()
            .orElse(folder);
    Map<String, Object> file;
    try {
      file = CdkJson.context(project, Map.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (String key : keys) {
      String given = value(handed, stage, key);
      if (!given.equals(value(file, stage, key))) {
        throw Refusal.invalid(
            ("A deploy takes %s from cdk.json alone, since items drop out of lists if a later one"
                    + " forgets it. In %s under %s, %s, and leave it out of -c, cdk.context.json,"
                    + " ~/.cdk.json and CDK_CONTEXT_JSON.")
                .formatted(
                    key,
                    project.resolve("cdk.json"),
                    file.containsKey(key) ? "context" : "context.stages." + stage,
                    given.isEmpty() ? "change it" : "put \"%s\": %s".formatted(key, given)));
      }
    }
  }

  private static String value(Map<String, ?> context, String stage, String key) {
    Map<String, Object> staged = new HashMap<>(context);
    staged.put("stage", stage);
    return CdkContext.flatten(staged).getOrDefault(key, "").strip();
  }
}
