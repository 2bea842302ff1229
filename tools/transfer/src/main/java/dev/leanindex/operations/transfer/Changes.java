package dev.leanindex.operations.transfer;

import dev.leanindex.functions.internal.json.Json;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Rows of DynamoDB JSON that may be changes, as those of an incremental export are. The latest
 * change of an item wins, since files that were joined are in no order of time.
 *
 * @param oneExport whether a manifest vouches that no item is there twice
 */
record Changes(Rows rows, boolean overwrite, boolean oneExport, ImportNotes notes) implements Rows {
  /** So many items are remembered, in about 40 MB. */
  private static final int LIMIT = 500_000;

  @Override
  public boolean anyMatch(Predicate<Row> test) throws IOException {
    Map<Long, Long> latest = new HashMap<>();
    return rows.anyMatch(
        row -> !(row instanceof Row.Read read && isOutdated(read, latest)) && test.test(row));
  }

  private boolean isOutdated(Row.Read row, Map<Long, Long> latest) {
    DynamoDbJson.Change change = DynamoDbJson.change(row).orElse(null);
    if (change == null) {
      return false;
    }
    if (!overwrite) {
      throw new OperationFailure(
          "line %s is a change, as an incremental export has them; add --overwrite to let them replace and delete items"
              .formatted(row.origin().line()));
    }
    if (change.micros().isEmpty()) {
      return false;
    }
    String keys = Json.text(new TreeMap<>(change.keys()));
    long item = HexFormat.fromHexDigitsToLong(Digest.hex(List.of(keys), Long.BYTES));
    if (latest.size() == LIMIT && !latest.containsKey(item)) {
      if (oneExport) {
        return false;
      }
      throw new OperationFailure(
          "changes of more than %s items cannot be put in order; name the folder of one export, with its manifest"
              .formatted(LIMIT));
    }
    long micros = change.micros().getAsLong();
    boolean outdated = latest.merge(item, micros, Math::max) > micros;
    if (outdated) {
      notes.add(
          "outdated",
          "Changes are left out where their item has a later one, first at " + row.origin() + ".");
    }
    return outdated;
  }
}
