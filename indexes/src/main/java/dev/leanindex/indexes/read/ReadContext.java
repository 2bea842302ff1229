package dev.leanindex.indexes.read;

import dev.leanindex.indexes.calls.Calls;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Field;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ProjectionType;

/** One read in progress, and which attributes it must ask for. */
record ReadContext(DeployedTable deployed, Scope scope, View view, Calls calls, Instant now) {

  /** How often a read goes back to the index to replace stale rows. */
  static final int MAX_ROUNDS = 8;

  Table table() {
    return deployed.table();
  }

  int shards(Index index) {
    return index.isSharded() ? deployed.shards().read() : 1;
  }

  /** Null for an item or a row that the read may not return, wherever it is listed. */
  @Nullable Table entityOf(Map<String, AttributeValue> stored, boolean typeWasRead) {
    return scope.physical().isExpired(stored, now) ? null : scope.entityOf(stored, typeWasRead);
  }

  /** What to ask of the table: the key, the wanted fields, and the sources of the recheck. */
  List<String> hydrated(Collection<Index> rechecked) {
    PhysicalTable physical = scope.physical();
    List<String> attributes = new ArrayList<>(physical.key());
    for (Table entity : scope.entities()) {
      List<Field> fields = view.fieldsOf(entity);
      for (Index list : rechecked) {
        Index declared = scope.declared(entity, list);
        if (declared == null) {
          attributes.addAll(list.attributes());
        } else {
          fields.addAll(declared.sources());
        }
      }
      for (Field field : fields) {
        attributes.add(entity.attributeOf(field));
      }
    }
    physical.typeAttribute().ifPresent(attributes::add);
    physical.ttl().ifPresent(attributes::add);
    return attributes;
  }

  /** What to ask of the index, which is never what it does not hold. Empty means everything. */
  List<String> queried(Plan plan) {
    Index index = plan.index();
    PhysicalTable physical = scope.physical();
    if (physical
        .indexOf(index)
        .filter(one -> one.projection() == ProjectionType.KEYS_ONLY)
        .isPresent()) {
      return List.of();
    }
    List<String> attributes = new ArrayList<>();
    index.sortKey().ifPresent(sort -> attributes.add(sort.attribute()));
    attributes.addAll(plan.hydrates() ? physical.key() : hydrated(List.of(index)));
    // Even before a second hop: it saves fetching the items of other entities.
    physical.typeAttribute().ifPresent(attributes::add);
    attributes.removeIf(attribute -> !physical.projects(index, attribute));
    return attributes;
  }
}
