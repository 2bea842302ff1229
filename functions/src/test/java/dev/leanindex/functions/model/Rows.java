package dev.leanindex.functions.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds the items in the answers of one route against the model. */
record Rows(ModelledTable table, String route) {
  private static final String ENTITY = "_entity";

  /** Null for no hit. */
  String id(JsonNode row) {
    if (row.isNull()) {
      return null;
    }
    Shape shape = table.design.shape(isCollection() ? row.path(ENTITY).asText() : route);
    Map<String, Object> key = new HashMap<>();
    shape.keyFields.forEach(name -> key.put(name, Values.of(row.path(name).toString())));
    return shape.id(key);
  }

  List<String> ids(List<JsonNode> rows) {
    return rows.stream().map(this::id).toList();
  }

  void checkWhole(JsonNode row) {
    check(row, "*");
  }

  /** The view is {@code *}, {@code *keys}, a field's name, or empty for the entity's listing. */
  void check(JsonNode row, String view) {
    ModelledTable.Item item = table.items.get(id(row));
    assertThat(item).as("the item behind %s", row).isNotNull();
    ObjectNode expected = item.shape().shown(item.fields());
    ObjectNode actual = row.deepCopy();
    actual.remove(item.shape().unmodelled);
    if (view.isEmpty()) {
      expected.remove(item.shape().unlisted);
    } else if (!view.equals("*")) {
      List<String> wanted = new ArrayList<>(item.shape().keyFields);
      wanted.add(view);
      expected.retain(wanted);
    }
    if (isCollection()) {
      expected.put(ENTITY, item.shape().route);
    }
    assertThat((Object) actual).as("a row of %s with fields=%s", route, view).isEqualTo(expected);
  }

  private boolean isCollection() {
    return table.design.collections().stream().anyMatch(one -> one.route().equals(route));
  }
}
