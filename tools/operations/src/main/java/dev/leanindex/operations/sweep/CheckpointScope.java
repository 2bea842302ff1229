package dev.leanindex.operations.sweep;

import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Digest;
import dev.leanindex.indexes.schema.Index;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/**
 * What a checkpoint holds for. Under anything else, the items behind it were judged by other rules.
 *
 * @param table its ARN and creation time, since a name can be used again
 * @param stream a repair relies on the stream for the items that it has passed
 */
record CheckpointScope(
    String command, String table, String stream, String settings, String declaration) {
  private static final int DIGEST_BYTES = 8;

  static CheckpointScope of(SweepKind kind, DeployedTable deployed, TableDescription live) {
    List<String> declared = new ArrayList<>();
    for (Index index : deployed.table().indexes()) {
      declared.addAll(
          List.of(
              index.name(),
              index.partition().attribute(),
              index.sort().attribute(),
              index.sources().toString()));
    }
    return new CheckpointScope(
        kind.toString(),
        live.tableArn() + " " + live.creationDateTime(),
        Objects.requireNonNullElse(live.latestStreamArn(), ""),
        "shards written: %d, left out: %s"
            .formatted(deployed.shards().written(), new TreeSet<>(deployed.leftOut())),
        Digest.hex(declared, DIGEST_BYTES));
  }

  String fileName() {
    return command
        + "-"
        + Digest.hex(List.of(table, stream, settings, declaration), DIGEST_BYTES)
        + ".json";
  }

  /** What a checkpoint with the other scope was made for, if that is not this. */
  Optional<String> mismatch(CheckpointScope other) {
    if (!command.equals(other.command)) {
      return Optional.of("the command " + other.command);
    }
    if (!table.equals(other.table)) {
      return Optional.of("another table (" + other.table + ")");
    }
    if (!settings.equals(other.settings)) {
      return Optional.of("other settings (" + other.settings + ")");
    }
    if (!declaration.equals(other.declaration)) {
      return Optional.of("another declaration of the indexes");
    }
    return stream.equals(other.stream) ? Optional.empty() : Optional.of("another stream");
  }
}
