package dev.leanindex.console.internal;

import dev.leanindex.indexes.internal.lists.Scope;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Tells whether an item is still as the page showed it. It covers what decides the item's places,
 * so an item whose counter is always changing can still be repaired.
 */
final class ItemVersion {
  private static final int BYTES = 12;

  private ItemVersion() {}

  /** An item that is gone has a version too. */
  static String of(Deployment deployed, @Nullable Map<String, AttributeValue> item) {
    List<String> parts = new ArrayList<>(List.of(deployed.name()));
    if (item != null) {
      PhysicalTable table = deployed.table();
      Table entity = table.entityOf(item).orElse(null);
      Map<String, AttributeValue> shown = HiddenValues.masked(table, entity, item);
      for (String attribute : deciding(table, entity)) {
        parts.add(attribute + "=" + text(shown.get(attribute)));
      }
    }
    return Digest.hex(parts, BYTES);
  }

  private static Set<String> deciding(PhysicalTable table, @Nullable Table entity) {
    Set<String> attributes = new TreeSet<>(table.key());
    table.typeAttribute().ifPresent(attributes::add);
    table.indexes().forEach(index -> attributes.addAll(index.key()));
    if (entity != null) {
      Scope scope = Scope.of(entity);
      attributes.addAll(scope.deciding(entity.indexes()));
      attributes.addAll(scope.deciding(entity.sideLists()));
    }
    return attributes;
  }

  /** DynamoDB returns sets and maps in any order. No key is made of what a map holds. */
  private static String text(@Nullable AttributeValue value) {
    if (value == null) {
      return "";
    }
    return switch (value.type()) {
      case SS, NS, BS ->
          Stream.of(value.ss(), value.ns(), value.bs())
              .flatMap(List::stream)
              .map(member -> "'" + member + "'")
              .sorted()
              .toList()
              .toString();
      case M -> "map";
      default -> value.toString();
    };
  }
}
