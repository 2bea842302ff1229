package dev.leanindex.init.internal;

import static dev.leanindex.internal.text.Jackson.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.values.Attributes;
import dev.leanindex.indexes.schema.GlobalIndex;
import dev.leanindex.internal.text.Jackson;
import dev.leanindex.operations.OperationFailure;
import dev.leanindex.operations.internal.formats.TypedValues;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Reads one table of a NoSQL Workbench model: its keys, its indexes, and the items of its facets.
 */
final class WorkbenchModel {
  private static final int MAX_MEGABYTES = 32;
  private static final int MOST_NOTES = 25;

  private final Path file;
  private final JsonNode json;
  private final String name;
  private final Map<String, AttributeValue.Type> types = new LinkedHashMap<>();
  private final Map<Map<String, AttributeValue>, Row> rows = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private WorkbenchModel(Path file, JsonNode json) {
    this.file = file;
    this.json = json;
    name = name(json, "TableName");
  }

  /** Every table. The list gets a note on each item that is not as DynamoDB would take it. */
  static List<Sample> read(Path file, List<String> notes) throws IOException {
    if (Files.isDirectory(file)) {
      throw new OperationFailure(file + " is a folder, not a model");
    }
    byte[] content;
    try (InputStream in = Files.newInputStream(file)) {
      content = in.readNBytes((MAX_MEGABYTES << 20) + 1);
    }
    if (content.length > MAX_MEGABYTES << 20) {
      throw new OperationFailure(
          file + " is larger than " + MAX_MEGABYTES + " MB, which is the limit of a model");
    }
    JsonNode tables = Jackson.object(file.toString(), content).path("DataModel");
    if (!tables.isArray() || tables.isEmpty()) {
      throw new OperationFailure(
          file
              + " has no table under DataModel; export the data model from NoSQL Workbench as JSON");
    }
    Map<String, Sample> samples = new LinkedHashMap<>();
    for (JsonNode table : tables) {
      WorkbenchModel model = new WorkbenchModel(file, table);
      if (samples.put(model.name, model.sample(notes)) != null) {
        throw new OperationFailure(file + " has two tables called " + model.name);
      }
    }
    return List.copyOf(samples.values());
  }

  private String name(JsonNode owner, String member) {
    String given = owner.path(member).asText();
    if (!given.matches(Attributes.TABLE_NAME)) {
      throw new OperationFailure(
          "%s has the %s %s; DynamoDB takes 3 to 255 letters, digits, _ . and -"
              .formatted(file, member, Refusal.quote(given)));
    }
    return given;
  }

  private Sample sample(List<String> notes) {
    TableLayout table = layout();
    add(table, json, "");
    json.path("TableFacets").forEach(facet -> add(table, facet, facet.path("FacetName").asText()));
    notes.add("Read %s of %s from %s.".formatted(Counts.items(rows.size()), name, file));
    notes.addAll(faults.subList(0, Math.min(MOST_NOTES, faults.size())));
    if (faults.size() > MOST_NOTES) {
      notes.add("%s: and %s besides.".formatted(name, Counts.items(faults.size() - MOST_NOTES)));
    }
    return new Sample(table, List.copyOf(rows.values()), true);
  }

  private TableLayout layout() {
    GlobalIndex own = keyed(name, json, "table", 1);
    List<GlobalIndex> indexes = new ArrayList<>();
    for (JsonNode index : json.path("GlobalSecondaryIndexes")) {
      indexes.add(index(index));
    }
    for (JsonNode index : json.path("LocalSecondaryIndexes")) {
      indexes.add(index(index).local());
    }

    for (JsonNode attribute : json.path("NonKeyAttributes")) {
      String type = attribute.path("AttributeType").asText();
      String attributeName = attribute.path("AttributeName").asText();
      if (type.matches("[SNB]S?|BOOL|M|L") && !attributeName.isEmpty()) {
        types.putIfAbsent(attributeName, AttributeValue.Type.valueOf(type));
      }
    }
    Map<String, List<String>> aliases = new HashMap<>();
    List<String> remarks = new ArrayList<>();
    for (JsonNode facet : json.path("TableFacets")) {
      JsonNode alias = facet.path("KeyAttributeAlias");
      String facetName = facet.path("FacetName").asText();
      aliases.put(
          facetName,
          List.of(alias.path("PartitionKeyAlias").asText(), alias.path("SortKeyAlias").asText()));
      if (facet.path("TableData").isEmpty() && json.path("TableData").isEmpty()) {
        remarks.add(
            "The facet %s has no items to draft an entity from. Add some, or declare it."
                .formatted(facetName));
      }
    }
    return new TableLayout(name, own.key(), indexes, types, null, null, aliases, remarks);
  }

  private GlobalIndex index(JsonNode index) {
    GlobalIndex plain = keyed(name(index, "IndexName"), index, "index", GlobalIndex.MAX_ATTRIBUTES);
    JsonNode projection = index.path("Projection");
    return switch (projection.path("ProjectionType").asText()) {
      case "KEYS_ONLY" -> plain;
      case "INCLUDE" ->
          plain.including(
              projection
                  .path("NonKeyAttributes")
                  .valueStream()
                  .map(JsonNode::asText)
                  .toArray(String[]::new));
      default -> plain.includingAll();
    };
  }

  /** Each of its two keys is an attribute, or a list of at most so many. */
  private GlobalIndex keyed(String title, JsonNode owner, String kind, int most) {
    List<String> key = new ArrayList<>();
    int sortsFrom = 0;
    for (String role : List.of("PartitionKey", "SortKey")) {
      sortsFrom = key.size();
      JsonNode given = owner.path("KeyAttributes").path(role);
      if (sortsFrom > 0
          && given.findValuesAsText("AttributeName").stream().allMatch(String::isEmpty)) {
        break;
      }
      boolean several = given.isArray() && !given.isEmpty() && given.size() <= most;
      for (JsonNode attribute : several ? given : List.of(given)) {
        String attributeName = attribute.path("AttributeName").asText();
        String type = attribute.path("AttributeType").asText();
        if (attributeName.isEmpty() || !type.matches("[SNB]") || key.contains(attributeName)) {
          throw new OperationFailure(
              "in %s, the %s of %s %s needs %s, with an AttributeName of its own and the AttributeType S, N or B"
                  .formatted(
                      file, role, kind, title, most == 1 ? "one attribute" : "1 to 4 attributes"));
        }
        types.putIfAbsent(attributeName, AttributeValue.Type.valueOf(type));
        key.add(attributeName);
      }
    }
    return GlobalIndex.on(title, key.subList(0, sortsFrom), key.subList(sortsFrom, key.size()));
  }

  private void add(TableLayout table, JsonNode owner, String facet) {
    int number = 0;
    for (JsonNode data : owner.path("TableData")) {
      String place =
          "%s: item %d%s"
              .formatted(name, ++number, facet.isEmpty() ? "" : " of the facet " + facet);
      List<String> invalid = new ArrayList<>();
      Map<String, AttributeValue> item = item(data, invalid);
      // Workbench saves a cell that was left empty, which no index takes.
      item.entrySet()
          .removeIf(one -> table.isIndexKey(one.getKey()) && "".equals(one.getValue().s()));
      boolean usable = table.hasKey(item) && invalid.stream().noneMatch(table::isKey);
      if (!invalid.isEmpty() || !data.isObject()) {
        faults.add(
            "%s is not valid DynamoDB JSON%s. %s"
                .formatted(
                    place,
                    invalid.isEmpty() ? "" : " in " + Refusal.quote(invalid.get(0)),
                    usable ? "The rest of it is used." : "It is left out."));
      } else if (!usable) {
        faults.add(place + " lacks a valid key. It is left out.");
      }
      if (usable) {
        rows.put(table.keyOf(item), new Row(item, facet, false));
      }
    }
  }

  /** The list gets the attributes that are wrong. A map or a list stays, empty, for its type. */
  private static Map<String, AttributeValue> item(JsonNode data, List<String> invalid) {
    Map<String, AttributeValue> item = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> member : data.properties()) {
      String attribute = member.getKey();
      JsonNode value = member.getValue();
      if (attribute.isEmpty()) {
        invalid.add(attribute);
        continue;
      }
      try {
        item.put(attribute, TypedValues.read(attribute, JSON.convertValue(value, Object.class)));
      } catch (Refusal e) {
        invalid.add(attribute);
        if (value.path("M").isObject()) {
          item.put(attribute, AttributeValue.fromM(Map.of()));
        } else if (value.path("L").isArray()) {
          item.put(attribute, AttributeValue.fromL(List.of()));
        }
      }
    }
    return item;
  }
}
