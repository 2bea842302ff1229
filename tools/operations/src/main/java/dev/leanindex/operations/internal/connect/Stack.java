package dev.leanindex.operations.internal.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.leanindex.functions.catalog.Catalog;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.OutputNames;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.indexes.internal.placement.KeySpellings;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.internal.text.Jackson;
import dev.leanindex.operations.OperationFailure;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A deployed stack, as its outputs describe it.
 *
 * @param settings what it was deployed with
 * @param skipIndexes that setting as deployed, with any names that are no longer declared
 * @param updating whether CloudFormation is at work on it
 */
public record Stack(
    String name,
    Settings settings,
    String skipIndexes,
    Map<String, String> outputs,
    boolean updating) {

  public static final String SKIP = "skipIndexes";

  public Stack {
    outputs = Map.copyOf(outputs);
  }

  static Stack of(String name, Catalog catalog, Map<String, String> outputs, boolean updating)
      throws IOException {
    String json = outputs.get(OutputNames.SETTINGS);
    if (json == null) {
      throw new OperationFailure(
          "stack "
              + name
              + " has no Settings output: it is not a leanindex stack, or its first deploy has not"
              + " succeeded");
    }
    if (outputs.containsKey(OutputNames.DECLARATION) && catalog.origin().declaration().isEmpty()) {
      throw new OperationFailure(
          "stack " + name + " was deployed with a declaration; name it with -c declaration=FILE");
    }
    Map<String, String> values = new HashMap<>();
    Jackson.object("the Settings output of " + name, json.getBytes(UTF_8))
        .properties()
        .forEach(member -> values.put(member.getKey(), member.getValue().asText()));
    String skipped = values.getOrDefault(SKIP, "");
    for (String key : List.of(SKIP, SettingNames.UNREAD_LISTS)) {
      values.put(key, stillDeclared(catalog, key, values.getOrDefault(key, "")));
    }
    // The declaration may have lost a table or an index since, and with it their settings.
    values.entrySet().removeIf(one -> !Settings.allows(catalog, one.getKey(), one.getValue()));
    // Until 0.2.0 the default was an HTTP API, whose URL has no stage.
    String url = outputs.get(OutputNames.API_URL);
    if (url != null
        && url.matches("https?://[^/]+/?")
        && Settings.Gateway.of(values) == Settings.Gateway.REST) {
      values.putIfAbsent(SettingNames.GATEWAY, Settings.Gateway.HTTP.setting());
    }
    return new Stack(name, Settings.of(catalog, values), skipped, outputs, updating);
  }

  /** The base URL of its API. */
  public Optional<URI> apiUrl() {
    return Optional.ofNullable(outputs.get(OutputNames.API_URL)).map(URI::create);
  }

  /**
   * The name of the table in DynamoDB. A table that is declared but not yet deployed gets a name
   * that says so, since its plain name could be that of a stranger in the same account.
   */
  public String tableName(PhysicalTable table) {
    return Optional.ofNullable(
            outputs.get(ServicePlan.tableId(settings.catalog(), table) + "TableName"))
        .or(() -> settings.existingTable(table))
        .orElse(table.name() + "-is-not-deployed");
  }

  public Optional<String> stateMachine() {
    return Optional.ofNullable(outputs.get(OutputNames.STATE_MACHINE));
  }

  /** The rules of the lists that its functions keep. A stack of 0.1.0 has the built-in ones. */
  public Set<String> keyRules(Catalog builtIn) {
    return names(OutputNames.KEY_RULES)
        .orElseGet(
            () ->
                (hasThisDeclaration() ? settings.catalog() : builtIn)
                    .tables().stream()
                        .flatMap(table -> Fingerprints.keyRules(table).values().stream())
                        .collect(Collectors.toSet()));
  }

  /** A stack of 0.2.0 or earlier records none. */
  public KeySpellings keySpellings() {
    return new KeySpellings(names(OutputNames.KEY_SPELLINGS).orElse(Set.of()));
  }

  /** The ids of the tables that it made. Those of 0.1.0 are the ones that no setting names. */
  public Set<String> ownedTables() {
    return names(OutputNames.OWNED_TABLES)
        .orElseGet(
            () ->
                outputs.entrySet().stream()
                    .filter(output -> output.getKey().endsWith("TableName"))
                    .filter(output -> !settings.given().containsValue(output.getValue()))
                    .map(output -> output.getKey().replaceFirst("Name$", ""))
                    .collect(Collectors.toSet()));
  }

  public boolean hasThisDeclaration() {
    return ServicePlan.fingerprint(settings.catalog())
        .equals(Optional.ofNullable(outputs.get(OutputNames.DECLARATION)));
  }

  /** Keys that follow other rules than its stream handler's would be changed back by that. */
  void requireDeployedDeclaration() {
    if (!hasThisDeclaration()) {
      throw new OperationFailure(
          "stack "
              + name
              + " was deployed with another declaration, and nothing was written; deploy this one"
              + " first, or use the one that is deployed");
    }
  }

  /** Its settings with its tables named, under the overrides. */
  public Settings settingsUnder(Map<String, String> overrides) {
    Settings chosen = settings.with(overrides);
    ShardGuard.check(chosen, settings, "stack " + name, "deploy the setting first");
    Map<String, String> tables = new HashMap<>();
    for (PhysicalTable table : settings.catalog().tables()) {
      tables.put(
          settings.namesOf(table).name(), chosen.existingTable(table).orElse(tableName(table)));
    }
    return chosen.with(tables);
  }

  private Optional<Set<String>> names(String output) {
    return Optional.ofNullable(outputs.get(output))
        .map(
            words ->
                words.equals(OutputNames.NONE) ? Set.of() : Set.copyOf(List.of(words.split(" "))));
  }

  /** The stack may skip an index that this checkout no longer declares. */
  private static String stillDeclared(Catalog catalog, String key, String names) {
    return Stream.of(names.split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty() && Settings.allows(catalog, key, name))
        .collect(Collectors.joining(","));
  }
}
