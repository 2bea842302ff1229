package dev.leanindex.infra;

import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awscdk.ArnComponents;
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
    IKey key = table.getEncryptionKey();
    return new StackTable(
        stage.settings().deployment(declared),
        ServicePlan.tableId(stage.settings().catalog(), declared),
        table.getTableName(),
        table.getTableArn(),
        table.getTableStreamArn(),
        key == null ? stage.settings().kmsKeyArn(declared).orElse(null) : key.getKeyArn(),
        null);
  }

  static StackTable of(Stage stage, PhysicalTable declared, CfnTable made) {
    return new StackTable(
        stage.settings().deployment(declared),
        ServicePlan.tableId(stage.settings().catalog(), declared),
        made.getRef(),
        made.getAttrArn(),
        made.getAttrStreamArn(),
        stage.settings().kmsKeyArn(declared).orElse(null),
        null);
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
    String arn =
        stage
            .stack()
            .formatArn(
                ArnComponents.builder()
                    .service("dynamodb")
                    .resource("table")
                    .resourceName(deployed.name())
                    .build());
    String id = ServicePlan.tableId(stage.settings().catalog(), declared);
    return new StackTable(
        deployed,
        id,
        deployed.name(),
        arn,
        stream,
        stage.settings().kmsKeyArn(declared).orElse(null),
        null);
  }

  /** With the side table that it needs, if any, added to the stack. */
  StackTable withSide(Stage stage) {
    CfnTable made = deployed.side().map(one -> NewTable.side(stage, this, one)).orElse(null);
    return new StackTable(deployed, id, name, arn, stream, key, made);
  }

  PhysicalTable declared() {
    return deployed.table();
  }

  String streamArn() {
    if (stream == null) {
      throw Refusal.invalid(
          Token.isUnresolved(name) || !name.equals(deployed.name())
              ? "The table of %s needs a stream of new images.".formatted(deployed.table())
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
