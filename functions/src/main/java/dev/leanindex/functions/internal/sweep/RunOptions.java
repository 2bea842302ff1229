package dev.leanindex.functions.internal.sweep;

import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.indexes.internal.values.Digest;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.util.List;
import java.util.Map;

/**
 * What one run of the state machine is to do.
 *
 * @param table its name in the declaration
 * @param rules see {@link #rulesOf}
 * @param corrected the indexes whose disputed keys a repair corrects
 * @param readUnits a second, for all workers together, like {@code writeUnits}
 */
public record RunOptions(
    boolean repairs,
    String table,
    String rules,
    List<String> corrected,
    int segments,
    int workers,
    double readUnits,
    double writeUnits) {

  public static final int MAX_SEGMENTS = 1_000;

  /** The results of so many fit in one state. */
  public static final int MAX_WORKERS = 32;

  /** Half of the write units a second that one partition takes. The rest is for other writers. */
  public static final int PARTITION_UNITS = 500;

  public RunOptions {
    if (segments < 1 || segments > MAX_SEGMENTS || workers < 1 || workers > MAX_WORKERS) {
      throw Refusal.invalid(
          "A run has 1 to %d segments and 1 to %d workers.".formatted(MAX_SEGMENTS, MAX_WORKERS));
    }
    if (!(readUnits > 0 && writeUnits > 0 && Double.isFinite(readUnits + writeUnits))) {
      throw Refusal.invalid("A run needs limits above 0 on its read and write units.");
    }
  }

  /** Differs wherever a sweep would scan another table, or judge its items otherwise. */
  public static String rulesOf(Deployment deployed) {
    PhysicalTable table = deployed.table();
    return Digest.hex(
        List.of(
            deployed.name(),
            Fingerprints.of(table) + Fingerprints.disputeRules(table),
            table.indexNames().toString(),
            Integer.toString(deployed.shards().written())),
        Long.BYTES);
  }

  static RunOptions of(Message json) {
    return new RunOptions(
        json.text("command").equals("repair"),
        json.text("table"),
        json.text("rules"),
        json.texts("corrected"),
        json.number("segments").intValue(),
        json.number("workers").intValue(),
        json.number("readUnits").doubleValue(),
        json.number("writeUnits").doubleValue());
  }

  Map<String, Object> json() {
    return Map.of(
        "command", repairs ? "repair" : "audit",
        "table", table,
        "rules", rules,
        "corrected", corrected,
        "segments", segments,
        "workers", workers,
        "readUnits", readUnits,
        "writeUnits", writeUnits);
  }
}
