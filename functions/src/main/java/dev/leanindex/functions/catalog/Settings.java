package dev.leanindex.functions.catalog;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.functions.internal.sources.TableSettings;
import dev.leanindex.indexes.Refusal;
import dev.leanindex.indexes.internal.placement.Fingerprints;
import dev.leanindex.indexes.schema.DeployedTable;
import dev.leanindex.indexes.schema.Deployment;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Shards;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apiguardian.api.API;

/**
 * The validated settings of one deployment. A wrong one is refused with a message that names it.
 */
public final class Settings {

  /** The kind of API Gateway in front of the functions. */
  public enum Gateway {
    HTTP,
    REST,
    /** The stack has no API and none of its functions, and only keeps keys. */
    NONE;

    /** The one that these settings name or need. Only a REST API hands a path over as sent. */
    @API(status = INTERNAL)
    public static Gateway of(Map<String, String> values) {
      String named = values.getOrDefault(SettingNames.GATEWAY, "").strip();
      if (!named.isEmpty()) {
        return valueOf(named.toUpperCase(Locale.ROOT));
      }
      return NEED_HTTP.stream().allMatch(key -> values.getOrDefault(key, "").isBlank())
          ? REST
          : HTTP;
    }

    /** As the setting spells it. */
    @API(status = INTERNAL)
    public String setting() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private static final List<String> NEED_HTTP = List.of("jwtIssuer", "corsOrigins");

  private final Catalog catalog;
  private final List<Setting> known;
  private final Map<String, String> given = new TreeMap<>();
  private final Map<String, String> values = new TreeMap<>();

  private Settings(Catalog catalog, Map<String, String> input) {
    this.catalog = catalog;
    known = Setting.all(catalog);
    Map<String, String> unread = new TreeMap<>(input);
    for (Setting setting : known) {
      String value = Optional.ofNullable(unread.remove(setting.key())).orElse("").strip();
      if (!value.isEmpty()) {
        given.put(setting.key(), setting.check(value));
      }
      values.put(setting.key(), value.isEmpty() ? setting.fallback() : value);
    }
    if (!unread.isEmpty()) {
      throw Refusal.invalid(
          "Unknown setting %s. The settings are %s."
              .formatted(
                  Refusal.quote(unread.keySet().iterator().next()),
                  String.join(", ", values.keySet())));
    }
    checkTogether();
  }

  /** From values by key. A blank one stands for the default. */
  public static Settings of(Catalog catalog, Map<String, String> values) {
    return new Settings(catalog, values);
  }

  /** Whether the catalog has such a setting, and allows that value for it. */
  @API(status = INTERNAL)
  public static boolean allows(Catalog catalog, String key, String value) {
    return Setting.all(catalog).stream()
        .anyMatch(
            one -> one.key().equals(key) && (value.isBlank() || one.allows().test(value.strip())));
  }

  /** From the variables that {@link #environment} gave a function. */
  public static Settings fromEnvironment(Catalog catalog, Map<String, String> environment) {
    Map<String, String> values = new HashMap<>();
    for (Setting setting : Setting.all(catalog)) {
      if (setting.atRuntime()) {
        values.put(setting.key(), environment.getOrDefault(setting.variable(), ""));
      }
    }
    return of(catalog, values);
  }

  public Settings with(Map<String, String> overrides) {
    Map<String, String> merged = new HashMap<>(given);
    merged.putAll(overrides);
    return of(catalog, merged);
  }

  public Catalog catalog() {
    return catalog;
  }

  /** The settings that were given. {@link #of} makes the same settings from them. */
  public Map<String, String> given() {
    return Collections.unmodifiableMap(given);
  }

  /** The variables from which {@link #fromEnvironment} makes the same tables. */
  public Map<String, String> environment() {
    Map<String, String> environment = new LinkedHashMap<>();
    known.stream()
        .filter(Setting::atRuntime)
        .forEach(setting -> environment.put(setting.variable(), value(setting.key())));
    for (Deployment table : deployments()) {
      environment.put(SettingNames.variable(namesOf(table.table()).name()), table.name());
    }
    return environment;
  }

  @API(status = INTERNAL)
  public TableSettings namesOf(PhysicalTable table) {
    return Setting.namesOf(catalog, catalog.table(table.name()));
  }

  /** An entity under these settings. */
  public DeployedTable table(Resource entity) {
    return deployment(entity.physical()).entity(entity.table());
  }

  /** Every table of the catalog. */
  public List<Deployment> deployments() {
    return catalog.tables().stream().map(this::deployment).toList();
  }

  /** A table under these settings. Its name is the declared one unless a setting gives another. */
  public Deployment deployment(PhysicalTable table) {
    Set<String> leftOut = new HashSet<>();
    for (String skipped : list("skipIndexes")) {
      String own = table.name() + "/";
      leftOut.add(skipped.startsWith(own) ? skipped.substring(own.length()) : skipped);
    }
    for (Resource.OptionalIndex optional : catalog.optionalIndexes(table)) {
      if (!value(optional.setting()).equals(optional.value())) {
        leftOut.add(optional.index().name());
      }
    }
    unreadLists().stream()
        .filter(list -> Fingerprints.keptLists(table).contains(list))
        .forEach(leftOut::add);
    return new Deployment(
        table, existingTable(table).orElse(table.tableName()), shards(table), leftOut, Set.of());
  }

  /** The name of a table that exists already, and that the stack therefore does not own. */
  public Optional<String> existingTable(PhysicalTable table) {
    return optional(namesOf(table).name())
        .or(() -> Optional.of(table.tableName()).filter(name -> table.isExisting()));
  }

  public Optional<String> existingStreamArn(PhysicalTable table) {
    return optional(namesOf(table).streamArn()).or(table::existingStreamArn);
  }

  /** The customer managed key that encrypts the table. */
  public Optional<String> kmsKeyArn(PhysicalTable table) {
    return optional(namesOf(table).kmsKeyArn()).or(table::existingKmsKeyArn);
  }

  /** The most read units a second of each table and index that the stack makes. */
  public Optional<Integer> maxReadRequestUnits() {
    return optional(SettingNames.MAX_READ_UNITS).map(Integer::valueOf);
  }

  public Optional<Integer> maxWriteRequestUnits() {
    return optional(SettingNames.MAX_WRITE_UNITS).map(Integer::valueOf);
  }

  public List<String> unreadLists() {
    return list(SettingNames.UNREAD_LISTS);
  }

  public String stage() {
    return value("stage");
  }

  /** Such as {@code leanindex-prod}. */
  public String stackName() {
    return value("stack") + "-" + stage();
  }

  public Gateway gateway() {
    return Gateway.of(given);
  }

  /** Whether a REST API logs its requests, for which the account needs a role. */
  public boolean restAccessLogs() {
    return Boolean.parseBoolean(value("restAccessLogs"));
  }

  /** The rate at which the gateway begins to throttle a route. */
  public int requestsPerSecond() {
    return Integer.parseInt(value("requestsPerSecond"));
  }

  /** {@code arm64} or {@code x86_64}. */
  public String architecture() {
    return value("architecture");
  }

  public boolean snapStart() {
    return Boolean.parseBoolean(value("snapStart"));
  }

  public Optional<String> jwtIssuer() {
    return optional("jwtIssuer");
  }

  public List<String> jwtAudience() {
    return list("jwtAudience");
  }

  public List<String> corsOrigins() {
    return list("corsOrigins");
  }

  public Optional<String> alarmEmail() {
    return optional("alarmEmail");
  }

  private Shards shards(PhysicalTable table) {
    int read = Integer.parseInt(value(namesOf(table).readShards()));
    int written = optional(namesOf(table).writeShards()).map(Integer::parseInt).orElse(read);
    require(
        written <= read,
        "The setting %s must not be above %s, or items would be written where no read looks.",
        namesOf(table).writeShards(),
        namesOf(table).readShards());
    return new Shards(read, written);
  }

  private void checkTogether() {
    require(
        jwtIssuer().isPresent() != jwtAudience().isEmpty(),
        "The settings %s and %s must be given together.",
        "jwtIssuer",
        "jwtAudience");
    for (String key : NEED_HTTP) {
      require(
          gateway() == Gateway.HTTP || optional(key).isEmpty(),
          "The setting %s cannot go with %s.",
          key,
          gateway() == Gateway.REST
              ? "gateway=rest, which has IAM authorization only and no CORS"
              : "gateway=none, which has no API");
    }
    Map<String, String> byVariable = new HashMap<>();
    for (Setting setting : known) {
      String rival = setting.atRuntime() ? byVariable.put(setting.variable(), setting.key()) : null;
      require(
          rival == null,
          "A function could not tell the settings %s and %s apart. Rename one of their tables.",
          String.valueOf(rival),
          setting.key());
    }
    for (PhysicalTable table : catalog.tables()) {
      shards(table);
      String ofTable = ":table/" + existingTable(table).orElse("") + "/stream/";
      require(
          optional(namesOf(table).streamArn()).map(arn -> arn.contains(ofTable)).orElse(true),
          "The setting %s must be a stream of the table that %s names.",
          namesOf(table).streamArn(),
          namesOf(table).name());
    }
  }

  private static void require(boolean condition, String complaint, String one, String other) {
    if (!condition) {
      throw Refusal.invalid(complaint.formatted(one, other));
    }
  }

  private String value(String key) {
    return values.getOrDefault(key, "");
  }

  private Optional<String> optional(String key) {
    return Optional.of(value(key)).filter(value -> !value.isEmpty());
  }

  private List<String> list(String key) {
    return Setting.split(value(key));
  }
}
