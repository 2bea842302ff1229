package dev.leanindex.operations.sweep;

import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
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
 * @param declaration its indexes and their sources, which name the file
 * @param rules all else that decides keys. A checkpoint of 0.1.0 has none, and is trusted.
 * @param disputes what decides which keys are disputed, and which of those are corrected
 */
record CheckpointScope(
    String command,
    String table,
    String stream,
    String settings,
    String declaration,
    String rules,
    String disputes) {
  private static final int DIGEST_BYTES = 8;

  static CheckpointScope of(SweepKind kind, Deployment deployed, TableDescription live) {
    List<String> declared = new ArrayList<>();
    PhysicalTable physical = deployed.table();
    for (Table entity : physical.entities()) {
      for (Index index : entity.indexes()) {
        declared.add(index.name());
        declared.addAll(index.attributes());
        declared.add(index.sources().toString());
      }
      entity.sideLists().forEach(list -> declared.add(list.name()));
    }
    return new CheckpointScope(
        kind.toString(),
        live.tableArn() + " " + live.creationDateTime(),
        Objects.requireNonNullElse(live.latestStreamArn(), ""),
        "shards written: %d, left out: %s"
            .formatted(deployed.shards().written(), new TreeSet<>(deployed.leftOut())),
        Digest.hex(declared, DIGEST_BYTES),
        Fingerprints.of(physical),
        Fingerprints.disputeRules(physical) + " correcting " + new TreeSet<>(deployed.corrected()));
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
    if (!declaration.equals(other.declaration)
        || !(other.rules.isEmpty() || rules.equals(other.rules))) {
      return Optional.of("another declaration of the indexes");
    }
    // Before 0.3.0 a repair corrected every key, so nothing is left behind such a checkpoint.
    if (!other.disputes.isEmpty() && !disputes.equals(other.disputes)) {
      return Optional.of("another ownsKeys, partial or --disputed");
    }
    return stream.equals(other.stream) ? Optional.empty() : Optional.of("another stream");
  }
}
