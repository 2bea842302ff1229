package dev.leanindex.indexes.read;

import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.Item;
import dev.leanindex.indexes.schema.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** One read in progress, and which attributes it must ask for. */
record ReadContext(DeployedTable deployed, View view, Calls calls) {

  /** How often a read goes back to the index to replace stale rows. */
  static final int MAX_ROUNDS = 8;

  Table table() {
    return deployed.table();
  }

  int shards(Index index) {
    return index.isSharded() ? deployed.shards().read() : 1;
  }

  /** What to ask of the table: the key, the wanted fields, and the sources of the recheck. */
  List<String> hydrated(Collection<Index> rechecked) {
    List<String> attributes = new ArrayList<>();
    for (Field field : needed(rechecked)) {
      attributes.add(field.attribute());
    }
    return attributes;
  }

  /** What to ask of the index, which is never what it does not hold. Empty means everything. */
  List<String> queried(Plan plan) {
    Index index = plan.index();
    if (index.projection() == ProjectionType.KEYS_ONLY) {
      return List.of();
    }
    List<String> attributes = new ArrayList<>(List.of(index.sort().attribute()));
    for (Field field : plan.hydrates() ? table().keyFields() : needed(List.of(index))) {
      if (table().projects(index, field)) {
        attributes.add(field.attribute());
      }
    }
    return attributes;
  }

  Function<Map<String, AttributeValue>, Item> tableReader() {
    return table().readerOf(view.fields());
  }

  private List<Field> needed(Collection<Index> rechecked) {
    List<Field> fields = new ArrayList<>(table().keyFields());
    fields.addAll(view.fields());
    for (Index index : rechecked) {
      fields.addAll(index.sources());
    }
    return fields;
  }
}
