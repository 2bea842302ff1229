package dev.leanindex.operations.internal.connect;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.CreateTableRequest;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.KeyType;
import software.amazon.awssdk.services.dynamodb.model.TableDescription;

/**
 * The key attributes of a table or index with their types, partition key first.
 *
 * @param hashed how many of them make the partition key
 */
public record KeySchema(List<AttributeDefinition> attributes, int hashed) {

  public static KeySchema of(List<KeySchemaElement> schema, List<AttributeDefinition> definitions) {
    return new KeySchema(
        schema.stream()
            .sorted(Comparator.comparing(key -> key.keyType() != KeyType.HASH))
            .flatMap(
                key ->
                    definitions.stream().filter(d -> d.attributeName().equals(key.attributeName())))
            .toList(),
        (int) schema.stream().filter(key -> key.keyType() == KeyType.HASH).count());
  }

  public static KeySchema of(TableDescription table) {
    return of(table.keySchema(), table.attributeDefinitions());
  }

  public static KeySchema of(CreateTableRequest table) {
    return of(table.keySchema(), table.attributeDefinitions());
  }

  List<KeySchemaElement> elements() {
    return IntStream.range(0, attributes.size())
        .mapToObj(
            at ->
                KeySchemaElement.builder()
                    .attributeName(attributes.get(at).attributeName())
                    .keyType(at < hashed ? KeyType.HASH : KeyType.RANGE)
                    .build())
        .toList();
  }

  @Override
  public String toString() {
    List<AttributeDefinition> sort = attributes.subList(hashed, attributes.size());
    return hashed == 1 && sort.size() <= 1
        ? text(attributes)
        : "[%s], [%s]".formatted(text(attributes.subList(0, hashed)), text(sort));
  }

  private static String text(List<AttributeDefinition> attributes) {
    return attributes.stream()
        .map(key -> key.attributeName() + " (" + key.attributeTypeAsString() + ")")
        .collect(Collectors.joining(", "));
  }
}
