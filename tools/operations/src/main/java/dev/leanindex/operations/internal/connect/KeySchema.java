package dev.leanindex.operations.internal.connect;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/** The key attributes of a table or index with their types, partition key first. */
public record KeySchema(List<AttributeDefinition> attributes) {

  public static KeySchema of(List<KeySchemaElement> schema, List<AttributeDefinition> definitions) {
    return new KeySchema(
        schema.stream()
            .sorted(Comparator.comparing(key -> key.keyType() != KeyType.HASH))
            .flatMap(
                key ->
                    definitions.stream().filter(d -> d.attributeName().equals(key.attributeName())))
            .toList());
  }

  public static KeySchema of(TableDescription table) {
    return of(table.keySchema(), table.attributeDefinitions());
  }

  public static KeySchema of(CreateTableRequest table) {
    return of(table.keySchema(), table.attributeDefinitions());
  }

  @Override
  public String toString() {
    return attributes.stream()
        .map(key -> key.attributeName() + " (" + key.attributeTypeAsString() + ")")
        .collect(Collectors.joining(", "));
  }
}
