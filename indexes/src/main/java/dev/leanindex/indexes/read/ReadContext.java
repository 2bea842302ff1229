package dev.leanindex.indexes.read;

import dev.leanindex.indexes.internal.calls.Calls;
import dev.leanindex.indexes.internal.items.Expiry;
import dev.leanindex.indexes.internal.lists.Scope;
import dev.leanindex.indexes.internal.placement.Sharding;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.Index;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Table;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** One read in progress. */
record ReadContext(
    Deployment deployed, PreparedView prepared, View view, Calls calls, Instant now) {

  /** How often a read goes back to the index to replace stale rows. */
  static final int MAX_ROUNDS = 8;

  Scope scope() {
    return prepared.scope();
  }

  PhysicalTable table() {
    return deployed.table();
  }

  int shards(Index index) {
    return Sharding.count(index, deployed.shards());
  }

  /** Null for an item or a row that the read may not return, wherever it is listed. */
  @Nullable Table entityOf(Map<String, AttributeValue> stored, boolean typeWasRead) {
    return Expiry.isDue(scope().physical(), stored, now)
        ? null
        : scope().entityOf(stored, typeWasRead);
  }
}
