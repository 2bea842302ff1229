package dev.leanindex.operations.connect;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.OperationFailure;

/** Keeps an override from putting items where the running service does not look. */
final class ShardGuard {
  private ShardGuard() {}

  static void check(Settings chosen, Settings running, String service, String advice) {
    for (Resource resource : running.catalog().resources()) {
      int written = chosen.table(resource).shards().written();
      int read = running.table(resource).shards().read();
      if (written > read) {
        throw new OperationFailure(
            "-c would write %s to %d shards, and %s reads only %d; %s"
                .formatted(resource, written, service, read, advice));
      }
    }
  }
}
