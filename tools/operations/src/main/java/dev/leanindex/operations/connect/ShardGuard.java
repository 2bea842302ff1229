package dev.leanindex.operations.connect;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.OperationFailure;
import java.util.HashMap;
import java.util.Map;

/** Keeps an override from putting items where the running service does not look. */
final class ShardGuard {
  private ShardGuard() {}

  static void check(Settings chosen, Settings running, String service, String advice) {
    Map<String, Integer> shardsRead = new HashMap<>();
    for (Resource table : running.catalog().tables()) {
      shardsRead.put(table.table().physical().name(), running.table(table).shards().read());
    }
    for (Resource table : chosen.catalog().tables()) {
      String name = table.table().physical().name();
      int written = chosen.table(table).shards().written();
      int read = shardsRead.getOrDefault(name, written);
      if (written > read) {
        throw new OperationFailure(
            "-c would write %s to %d shards, and %s reads only %d; %s"
                .formatted(name, written, service, read, advice));
      }
    }
  }
}
