package dev.leanindex.functions.internal.runtime;

import dev.leanindex.functions.internal.json.WireJson;
import dev.leanindex.indexes.internal.changes.Correction;
import dev.leanindex.indexes.schema.Deployment;
import java.util.Map;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * Logs the keys that an update is about to replace or remove, where no undo file can hold them.
 * Each item has a line of its own at once, so that a time-out loses none.
 */
public record ReplacedKeys(Log log, String requestId, Deployment table)
    implements Consumer<Correction> {

  @Override
  public void accept(Correction correction) {
    Map<String, AttributeValue> replaced = correction.replaced(table.table());
    if (!replaced.isEmpty()) {
      log.begin(requestId)
          .put("table", table.name())
          .put("key", WireJson.of(correction.key()))
          .put("replacing", WireJson.of(replaced))
          .write();
    }
  }
}
