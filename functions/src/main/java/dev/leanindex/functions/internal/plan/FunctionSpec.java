package dev.leanindex.functions.internal.plan;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.functions.internal.sources.TableSettings;
import dev.leanindex.indexes.schema.PhysicalTable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One Lambda function.
 *
 * @param tables those that it reads or writes
 * @param routes the routes that it serves; none for the stream handler
 */
public record FunctionSpec(
    String name, List<PhysicalTable> tables, List<Route> routes, Duration timeout) {

  public static final String STREAM_HANDLER = "SparseKeyKeeper";

  static final String AUDITOR = "SweepAuditor";
  static final String REPAIRER = "SweepRepairer";

  /** The class that Lambda calls. */
  public String handler() {
    return "dev.leanindex.functions.Entrypoint";
  }

  /** The entities and collections that it serves. */
  public List<Resource> resources() {
    return routes.stream().map(Route::resource).distinct().toList();
  }

  /** The variables that it needs. A stack replaces the names of the tables that it owns. */
  public Map<String, String> environment(Settings settings) {
    Map<String, String> environment = new LinkedHashMap<>();
    environment.put(SettingNames.NAME_VARIABLE, name);
    environment.put(SettingNames.ENDPOINT_VARIABLE, "");
    environment.putAll(settings.environment());
    for (PhysicalTable other : settings.catalog().tables()) {
      if (!tables.contains(other)) {
        TableSettings names = settings.namesOf(other);
        Stream.of(names.name(), names.readShards(), names.writeShards())
            .map(SettingNames::variable)
            .forEach(environment::remove);
      }
    }
    return environment;
  }

  public boolean handlesStreams() {
    return routes.isEmpty() && !sweeps();
  }

  /** Whether it is a worker of the state machine that audits and repairs. */
  public boolean sweeps() {
    return name.equals(AUDITOR) || repairs();
  }

  public boolean repairs() {
    return name.equals(REPAIRER);
  }
}
