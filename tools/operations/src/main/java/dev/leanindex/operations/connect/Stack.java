package dev.leanindex.operations.connect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.JsonFiles;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apiguardian.api.API;

/**
 * A deployed stack, as its outputs describe it.
 *
 * @param settings what it was deployed with
 * @param skipIndexes that setting as deployed, with any names that are no longer declared
 */
@API(status = INTERNAL)
public record Stack(
    String name, Settings settings, String skipIndexes, Map<String, String> outputs) {

  private static final String SETTINGS = "Settings";
  private static final String DECLARATION = "Declaration";
  private static final String SKIPPED = "skipIndexes";

  public Stack {
    outputs = Map.copyOf(outputs);
  }

  static Stack of(String name, Catalog catalog, Map<String, String> outputs) throws IOException {
    String json = outputs.get(SETTINGS);
    if (json == null) {
      throw new OperationFailure(
          "stack "
              + name
              + " has no Settings output: it is not a leanindex stack, or its first deploy has not"
              + " succeeded");
    }
    if (outputs.containsKey(DECLARATION) && catalog.declaration().isEmpty()) {
      throw new OperationFailure(
          "stack " + name + " was deployed with a declaration; name it with -c declaration=FILE");
    }
    Map<String, String> values = new HashMap<>();
    JsonFiles.object("the Settings output of " + name, json.getBytes(UTF_8))
        .properties()
        .forEach(member -> values.put(member.getKey(), member.getValue().asText()));
    String skipped = values.getOrDefault(SKIPPED, "");
    values.put(SKIPPED, stillDeclared(catalog, skipped));
    // The declaration may have lost a table or an index since, and with it their settings.
    values.entrySet().removeIf(one -> !Settings.allows(catalog, one.getKey(), one.getValue()));
    return new Stack(name, Settings.of(catalog, values), skipped, outputs);
  }

  /** The base URL of its API. */
  public Optional<URI> apiUrl() {
    return Optional.ofNullable(outputs.get("ApiUrl")).map(URI::create);
  }

  /**
   * The name of the table in DynamoDB. A table that is declared but not yet deployed gets a name
   * that says so, since its plain name could be that of a stranger in the same account.
   */
  public String tableName(Resource resource) {
    return Optional.ofNullable(outputs.get(settings.catalog().tableId(resource) + "TableName"))
        .or(() -> settings.existingTable(resource))
        .orElse(resource.table().physical().name() + "-is-not-deployed");
  }

  /** Keys that follow other rules than its stream handler's would be changed back by that. */
  void requireDeployedDeclaration() {
    if (!settings.catalog().fingerprint().equals(Optional.ofNullable(outputs.get(DECLARATION)))) {
      throw new OperationFailure(
          "stack "
              + name
              + " was deployed with another declaration, and nothing was written; deploy this one"
              + " first, or use the one that is deployed");
    }
  }

  /** Its settings with its tables named, under the overrides. */
  Settings settingsUnder(Map<String, String> overrides) {
    Settings chosen = settings.with(overrides);
    ShardGuard.check(chosen, settings, "stack " + name, "deploy the setting first");
    Map<String, String> tables = new HashMap<>();
    for (Resource resource : settings.catalog().tables()) {
      tables.put(
          resource.table().physical().name() + "Table",
          chosen.existingTable(resource).orElse(tableName(resource)));
    }
    return chosen.with(tables);
  }

  /** The stack may skip an index that this checkout no longer declares. */
  private static String stillDeclared(Catalog catalog, String names) {
    return Stream.of(names.split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty() && Settings.allows(catalog, SKIPPED, name))
        .collect(Collectors.joining(","));
  }
}
