package dev.leanindex.console.internal;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.keys.KeyTuple;
import dev.leanindex.indexes.internal.keys.Placeholder;
import dev.leanindex.indexes.internal.keys.SideKeys;
import dev.leanindex.indexes.internal.lists.Lists;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.internal.values.Times;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.IndexKey;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;

/** Values for the parameters of a list, read from the keys of some rows that it has. */
record Suggestions(Resource resource, Index list) {

  /** The parameters of each row found. Those of one row select a list that is not empty. */
  List<Map<String, String>> find(Calls calls, String tableName) {
    if (HiddenValues.isInPartition(list)
        || resource.entities().stream()
            .anyMatch(
                one -> list.partition().attributes().stream().anyMatch(one.layout()::hides))) {
      return List.of();
    }
    BoundedScan scan =
        new BoundedScan(
            calls,
            ScanRequest.builder()
                .tableName(list.isInSideTable() ? tableName + SideKeys.SUFFIX : tableName)
                .indexName(list.isTableItself() || list.isInSideTable() ? null : list.name()));
    List<Map<String, String>> found = new ArrayList<>();
    do {
      scan.next().forEach(row -> ofList(row).flatMap(this::parse).ifPresent(found::add));
    } while (found.isEmpty() && scan.goesOn());
    return found.stream().distinct().sorted(Comparator.comparing(Map::toString)).toList();
  }

  private Optional<Map<String, AttributeValue>> ofList(Map<String, AttributeValue> row) {
    return list.isInSideTable()
        ? SideList.asIndexRow(resource.table(), list, row)
        : Optional.of(row).filter(this::mayList);
  }

  /** A row of an index may lack the type attribute, and then its key must do. */
  private boolean mayList(Map<String, AttributeValue> row) {
    PhysicalTable table = resource.physical();
    boolean typed = table.typeAttribute().map(type -> table.projects(list, type)).orElse(true);
    return typed
        ? table.entityOf(row).filter(resource.entities()::contains).isPresent()
        : resource.entities().stream().anyMatch(entity -> entity.layout().key().fits(row));
  }

  private Optional<Map<String, String>> parse(Map<String, AttributeValue> row) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (KeyTuple<IndexKey> key : List.of(list.partition(), list.sort())) {
      List<AttributeValue> parts = Lists.parts(key, row);
      if (parts == null) {
        return Optional.empty();
      }
      for (int i = 0; i < parts.size(); i++) {
        Placeholder placeholder = key.placeholders().get(i);
        Object value = placeholder.read(parts.get(i));
        if (value == null) {
          return Optional.empty();
        }
        if (!key.equals(list.partition()) || !list.isWalked(placeholder)) {
          parameters.putIfAbsent(list.parameterOf(placeholder), text(value));
        }
      }
    }
    return Optional.of(parameters);
  }

  private static String text(Object value) {
    if (value instanceof SdkBytes bytes) {
      return Attributes.text(AttributeValue.fromB(bytes));
    }
    return value instanceof Instant time ? Times.format(time) : value.toString();
  }
}
