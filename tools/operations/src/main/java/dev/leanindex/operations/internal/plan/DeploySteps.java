package dev.leanindex.operations.internal.plan;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.functions.internal.sources.TableSettings;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.operations.internal.connect.Stack;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words a series of deploys. Each command carries its settings, so that it runs as it stands, and
 * each description says what to put in cdk.json, so that no other deploy undoes it. For migrate the
 * file stays as it is, since it is what says where a migration leads.
 */
public final class DeploySteps {
  private final Stack stack;
  private final DesiredSettings desired;
  private final CommandLines lines;
  private final Map<String, String> cdkJson;
  private final Map<String, String> carried;
  private final Map<String, String> streams = new TreeMap<>();
  private final Set<String> streamsToNote = new TreeSet<>();

  private final boolean byHand;
  private Set<String> unread;
  private Set<String> lastUnread;

  DeploySteps(Stack stack, DesiredSettings desired, CommandLines lines, boolean byHand) {
    this.byHand = byHand;
    unread = new TreeSet<>(stack.settings().unreadLists());
    lastUnread = unread;
    this.stack = stack;
    this.desired = desired;
    this.lines = lines;
    cdkJson = new HashMap<>(desired.cdkJson());
    carried = new TreeMap<>(desired.carried());
  }

  /**
   * From the next deploy on, the stream handler reads this stream, or else the one that is yet to
   * be made.
   */
  void attachStream(VerifiedTable verified, @Nullable String arn) {
    String key = desired.settings().namesOf(verified.table()).streamArn();
    if (arn != null) {
      carried.put(key, arn);
    } else {
      carried.remove(key);
      streams.put(key, verified.name());
      streamsToNote.add(key);
    }
  }

  void keepStream(VerifiedTable verified, String arn) {
    TableSettings names = desired.settings().namesOf(verified.table());
    if (cdkJson.containsKey(names.name()) && !arn.equals(cdkJson.get(names.streamArn()))) {
      attachStream(verified, arn);
    }
  }

  /** From the next deploy on, just these lists are refused. Returns whether that is a change. */
  boolean leaveUnread(List<String> lists) {
    unread = new TreeSet<>(lists);
    return changesUnread();
  }

  boolean changesUnread() {
    return !unread.equals(lastUnread);
  }

  /** A deploy of this checkout with exactly these indexes of each table switched on. */
  PlannedStep deploy(String purpose, Map<PhysicalTable, Set<String>> on) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String key : DesiredSettings.indexSettings(desired.settings().catalog())) {
      settings.put(key, desired.settings().given().getOrDefault(key, ""));
    }
    on.forEach(
        (table, names) ->
            desired.settings().catalog().optionalIndexes(table).stream()
                .filter(optional -> names.contains(optional.index().name()))
                .forEach(optional -> settings.put(optional.setting(), optional.value())));
    settings.put(Stack.SKIP, "");
    Settings unskipped = desired.settings().with(settings);
    List<String> skipped = new ArrayList<>();
    on.forEach(
        (table, names) ->
            VerifiedTable.names(unskipped.deployment(table)).stream()
                .filter(name -> !names.contains(name))
                .map(name -> skipName(table, name))
                .forEach(skipped::add));
    settings.put(Stack.SKIP, String.join(",", skipped));
    settings.putAll(carried);
    if (!unread.isEmpty() || !cdkJson.getOrDefault(SettingNames.UNREAD_LISTS, "").isEmpty()) {
      settings.put(SettingNames.UNREAD_LISTS, String.join(",", unread));
    }
    lastUnread = unread;
    Map<String, String> context = staged(settings);
    Map<String, String> streamsNow = Map.copyOf(streams);
    return new PlannedStep(
        byHand ? purpose + firstEdit(settings) : purpose,
        lines.deploy(context, streams),
        migration -> migration.deploy(context, streamsNow));
  }

  /** A deploy of the revision that is deployed, as it was deployed but for these indexes. */
  PlannedStep redeployWithout(String purpose, List<String> dropped) {
    Map<String, String> settings = new TreeMap<>(stack.settings().given());
    DesiredSettings.indexSettings(desired.settings().catalog())
        .forEach(key -> settings.putIfAbsent(key, ""));
    settings.put(
        Stack.SKIP,
        Stream.concat(Stream.of(stack.skipIndexes()), dropped.stream())
            .filter(names -> !names.isBlank())
            .collect(Collectors.joining(",")));
    return new PlannedStep(purpose, lines.deploy(staged(settings), Map.of()), null);
  }

  /** With its table, where a bare name would leave out the index of another table too. */
  String skipName(PhysicalTable table, String index) {
    boolean shared =
        desired.settings().catalog().tables().stream()
            .filter(other -> !other.equals(table))
            .flatMap(other -> other.indexNames().stream())
            .anyMatch(index::equals);
    return shared ? table.name() + "/" + index : index;
  }

  private Map<String, String> staged(Map<String, String> settings) {
    Map<String, String> all = new LinkedHashMap<>(Map.of("stage", stack.settings().stage()));
    all.putAll(settings);
    return all;
  }

  /** What makes a stage's entry in cdk.json say the same as these settings. */
  public static List<String> edits(Map<String, String> cdkJson, Map<String, String> settings) {
    return settings.entrySet().stream()
        .filter(one -> !one.getValue().equals(cdkJson.getOrDefault(one.getKey(), "")))
        .map(
            one ->
                one.getValue().isEmpty()
                    ? "remove " + one.getKey()
                    : "set "
                        + one.getKey()
                        + " to "
                        + JsonNodeFactory.instance.textNode(one.getValue()))
        .toList();
  }

  public static String inCdkJson(String stage, List<String> edits) {
    return "in cdk.json under context.stages.%s, %s".formatted(stage, String.join("; ", edits));
  }

  private String firstEdit(Map<String, String> settings) {
    List<String> edits = new ArrayList<>(edits(cdkJson, settings));
    cdkJson.putAll(settings);
    streamsToNote.forEach(key -> edits.add("set " + key + " to the ARN that was printed above"));
    streamsToNote.clear();
    return edits.isEmpty() ? "" : " First, " + inCdkJson(stack.settings().stage(), edits) + ".";
  }
}
