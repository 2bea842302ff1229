package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Index;
import java.util.List;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.services.dynamodb.CfnTable;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.Projection;

/** A table that the stack makes, or one that exists already. */
record StackTable(
    Resource resource, DeployedTable deployed, String name, String arn, String streamArn) {

  static StackTable of(Stage stage, Resource resource) {
    StackTable table =
        stage.settings().existingTable(resource).isPresent()
            ? existing(stage, resource)
            : owned(stage, resource);
    stage.output(resource.singular() + "TableName", table.name());
    return table;
  }

  boolean holds(Resource other) {
    return other.table().physical().equals(resource.table().physical());
  }

  String arnOf(Index index) {
    return index.isTableItself() ? arn : arn + "/index/" + index.name();
  }

  private static StackTable existing(Stage stage, Resource resource) {
    DeployedTable deployed = stage.settings().table(resource);
    String streamArn =
        stage.settings().existingStreamArn(resource).orElseThrow(() -> noStream(resource));
    String arn =
        stage
            .stack()
            .formatArn(
                ArnComponents.builder()
                    .service("dynamodb")
                    .resource("table")
                    .resourceName(deployed.name())
                    .build());
    return new StackTable(resource, deployed, deployed.name(), arn, streamArn);
  }

  private static Refusal noStream(Resource resource) {
    return Refusal.invalid(
        "The setting %1$sTable needs %1$sStreamArn too, the ARN of that table's stream of new images."
            .formatted(resource.table().physical()));
  }

  /** Made from the very request that creates the local table. */
  private static StackTable owned(Stage stage, Resource resource) {
    DeployedTable deployed = stage.settings().table(resource);
    CreateTableRequest wanted = deployed.createTableRequest();
    // This id is the logical id. With another, CloudFormation would make a new, empty table.
    CfnTable table =
        CfnTable.Builder.create(stage.stack(), resource.singular() + "Table")
            .billingMode(wanted.billingModeAsString())
            .keySchema(keys(wanted.keySchema()))
            .attributeDefinitions(
                wanted.attributeDefinitions().stream()
                    .map(
                        attribute ->
                            CfnTable.AttributeDefinitionProperty.builder()
                                .attributeName(attribute.attributeName())
                                .attributeType(attribute.attributeTypeAsString())
                                .build())
                    .toList())
            .streamSpecification(
                CfnTable.StreamSpecificationProperty.builder()
                    .streamViewType(wanted.streamSpecification().streamViewTypeAsString())
                    .build())
            .pointInTimeRecoverySpecification(
                CfnTable.PointInTimeRecoverySpecificationProperty.builder()
                    .pointInTimeRecoveryEnabled(true)
                    .build())
            .deletionProtectionEnabled(stage.keepsData())
            .build();
    if (wanted.hasGlobalSecondaryIndexes()) {
      table.setGlobalSecondaryIndexes(
          wanted.globalSecondaryIndexes().stream().<Object>map(StackTable::index).toList());
    }
    table.applyRemovalPolicy(stage.dataRemoval());
    return new StackTable(
        resource, deployed, table.getRef(), table.getAttrArn(), table.getAttrStreamArn());
  }

  private static CfnTable.GlobalSecondaryIndexProperty index(GlobalSecondaryIndex index) {
    Projection projection = index.projection();
    return CfnTable.GlobalSecondaryIndexProperty.builder()
        .indexName(index.indexName())
        .keySchema(keys(index.keySchema()))
        .projection(
            CfnTable.ProjectionProperty.builder()
                .projectionType(projection.projectionTypeAsString())
                .nonKeyAttributes(
                    projection.hasNonKeyAttributes() ? projection.nonKeyAttributes() : null)
                .build())
        .build();
  }

  private static List<CfnTable.KeySchemaProperty> keys(List<KeySchemaElement> schema) {
    return schema.stream()
        .map(
            key ->
                CfnTable.KeySchemaProperty.builder()
                    .attributeName(key.attributeName())
                    .keyType(key.keyTypeAsString())
                    .build())
        .toList();
  }
}
