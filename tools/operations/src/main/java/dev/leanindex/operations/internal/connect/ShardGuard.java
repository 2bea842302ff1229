package dev.leanindex.operations.internal.connect;

import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.operations.OperationFailure;
import java.util.HashMap;
import java.util.Map;

/** Keeps an override from putting items where the running service does not look. */
final class ShardGuard {
  private ShardGuard() {}

  static void check(Settings chosen, Settings running, String service, String advice) {
    Map<String, Integer> shardsRead = new HashMap<>();
    for (Deployment table : running.deployments()) {
      shardsRead.put(table.table().name(), table.shards().read());
    }
    for (Deployment table : chosen.deployments()) {
      String name = table.table().name();
      int written = table.shards().written();
      int read = shardsRead.getOrDefault(name, written);
      if (written > read) {
        throw new OperationFailure(
            "-c would write %s to %d shards, and %s reads only %d; %s"
                .formatted(name, written, service, read, advice));
      }
    }
  }
}
