package dev.leanindex.console.internal;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.functions.internal.json.WireJson;
import dev.leanindex.indexes.internal.items.Expiry;
import dev.leanindex.indexes.internal.items.ItemValues;
import dev.leanindex.indexes.internal.sweep.SpotCheck;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * One item in full.
 *
 * @param entity null if it is undeclared
 * @param fields its declared fields, in the JSON that the API gives
 * @param stored every attribute as DynamoDB JSON, the key first
 */
record ItemDetail(
    String table,
    String token,
    String version,
    List<String> key,
    @Nullable String entity,
    @JsonRawValue String fields,
    Object stored,
    long bytes,
    boolean expired,
    List<IndexPlace> indexes,
    double readUnits) {

  static ItemDetail of(
      Deployment deployed,
      Map<String, AttributeValue> item,
      SpotCheck.Rows rows,
      double readUnits) {
    PhysicalTable table = deployed.table();
    Table entity = table.entityOf(item).orElse(null);
    Map<String, Object> stored = new LinkedHashMap<>();
    table.key().forEach(attribute -> stored.put(attribute, item.get(attribute)));
    stored.putAll(new TreeMap<>(item));
    // Of no type that DynamoDB has, so that a copy of this JSON cannot overwrite the value.
    stored.replaceAll(
        (attribute, value) ->
            HiddenValues.hides(table, entity, attribute) ? Map.of("HIDDEN", true) : value);
    return new ItemDetail(
        table.name(),
        KeyToken.forItems(table).encode(item),
        ItemVersion.of(deployed, item),
        table.keyOf(item).parts(),
        entity == null ? null : entity.name(),
        Json.text(
            entity == null ? Map.of() : ItemValues.shown(entity, ItemValues.of(entity, item))),
        WireJson.of(stored),
        Attributes.size(item),
        Expiry.isDue(table, item, Instant.now()),
        IndexPlace.all(deployed, item, rows),
        readUnits);
  }
}
