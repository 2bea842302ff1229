package dev.leanindex.infra;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.Token;
import software.amazon.awscdk.services.dynamodb.CfnTable;
import software.amazon.awscdk.services.dynamodb.ITable;
import software.amazon.awscdk.services.kms.IKey;

/**
 * A table that the stack makes, or one that exists already.
 *
 * @param stream the ARN of its stream, if that is known
 * @param key the ARN of the customer's KMS key that encrypts it, if that is known
 * @param side its side table, if it has one
 */
record StackTable(
    Deployment deployed,
    String id,
    String name,
    String arn,
    @Nullable String stream,
    @Nullable String key,
    @Nullable CfnTable side) {

  /** One of another construct. */
  static StackTable of(Stage stage, PhysicalTable declared, ITable table) {
    return of(
        stage,
        declared,
        table.getTableName(),
        table.getTableArn(),
        table.getTableStreamArn(),
        table.getEncryptionKey());
  }

  static StackTable of(Stage stage, PhysicalTable declared, CfnTable made) {
    return of(stage, declared, made.getRef(), made.getAttrArn(), made.getAttrStreamArn(), null);
  }

  /** Adds the side table that it needs, if any, to the stack. */
  private static StackTable of(
      Stage stage,
      PhysicalTable declared,
      String name,
      String arn,
      @Nullable String stream,
      @Nullable IKey ownKey) {
    Deployment deployed = stage.settings().deployment(declared);
    String id = stage.tableId(declared);
    String key =
        ownKey == null ? stage.settings().kmsKeyArn(declared).orElse(null) : ownKey.getKeyArn();
    CfnTable side =
        deployed.side().map(one -> NewTable.side(stage, id, name, key, one)).orElse(null);
    return new StackTable(deployed, id, name, arn, stream, key, side);
  }

  /** One that the declaration or a setting names. */
  static StackTable named(Stage stage, PhysicalTable declared) {
    Deployment deployed = stage.settings().deployment(declared);
    String stream = stage.settings().existingStreamArn(declared).orElse(null);
    if (stream != null
        && !stream.matches("arn:.*:table/" + Pattern.quote(deployed.name()) + "/stream/\\S+")) {
      throw Refusal.invalid(
          "The streamArn of %s must be the ARN of a stream of the table %s, not %s."
              .formatted(deployed.table(), deployed.name(), Refusal.quote(stream)));
    }
    String arn = stage.arn("dynamodb", "table", deployed.name());
    return of(stage, declared, deployed.name(), arn, stream, null);
  }

  PhysicalTable declared() {
    return deployed.table();
  }

  String streamArn() {
    if (stream == null) {
      throw Refusal.invalid(
          Token.isUnresolved(name) || !name.equals(deployed.name())
              ? "The table of %s needs a stream of new images.".formatted(deployed.table())
              : declared().isExisting()
                  ? "The table %s needs a stream of new images. Turn it on with migrate, and write its ARN as streamArn under existing."
                      .formatted(name)
                  : "The setting %1$sTable needs %1$sStreamArn too, the ARN of that table's stream of new images."
                      .formatted(deployed.table()));
    }
    return stream;
  }

  boolean derivesKeys() {
    return deployed.table().entities().stream()
        .anyMatch(
            entity ->
                entity.indexes().stream()
                    .flatMap(index -> index.keys().stream())
                    .anyMatch(entity.layout()::derives));
  }

  String arnOf(Index index) {
    if (side != null && index.isInSideTable()) {
      return side.getAttrArn();
    }
    return index.isTableItself() ? arn : arn + "/index/" + index.name();
  }
}
