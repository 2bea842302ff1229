package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.schema.DeployedTable;
import java.util.List;
import software.amazon.awscdk.services.dynamodb.CfnTable;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.Projection;

/** A table of the stack's own, made from the very request that creates the local one. */
final class NewTable {
  private NewTable() {}

  static CfnTable make(Stage stage, Resource resource) {
    DeployedTable deployed = stage.settings().table(resource);
    CreateTableRequest wanted = deployed.createTableRequest();
    // This id is the logical id. With another, CloudFormation would make a new, empty table.
    CfnTable table =
        CfnTable.Builder.create(
                stage.scope(), stage.settings().catalog().tableId(resource) + "Table")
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
          wanted.globalSecondaryIndexes().stream().<Object>map(NewTable::index).toList());
    }
    resource
        .table()
        .physical()
        .ttl()
        .ifPresent(
            attribute ->
                table.setTimeToLiveSpecification(
                    CfnTable.TimeToLiveSpecificationProperty.builder()
                        .attributeName(attribute)
                        .enabled(true)
                        .build()));
    table.applyRemovalPolicy(stage.dataRemoval());
    return table;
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
