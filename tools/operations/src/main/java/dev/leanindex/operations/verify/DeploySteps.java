package dev.leanindex.operations.verify;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.operations.connect.Stack;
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
 * each description says what to put in cdk.json, so that no other deploy undoes it.
 */
final class DeploySteps {
  private final Stack stack;
  private final DesiredSettings desired;
  private final CommandLines lines;
  private final Map<String, String> cdkJson;
  private final Map<String, String> carried;
  private final Map<String, String> streams = new TreeMap<>();
  private final Set<String> streamsToNote = new TreeSet<>();

  DeploySteps(Stack stack, DesiredSettings desired, CommandLines lines) {
    this.stack = stack;
    this.desired = desired;
    this.lines = lines;
    cdkJson = new HashMap<>(desired.cdkJson());
    carried = new TreeMap<>(desired.carried());
  }

  /**
   * From the next deploy on, the keeper reads this stream, or else the one that is yet to be made.
   */
  void attachStream(VerifiedTable verified, @Nullable String arn) {
    String key = DesiredSettings.streamKey(verified.resource());
    if (arn != null) {
      carried.put(key, arn);
    } else {
      carried.remove(key);
      streams.put(key, verified.name());
      streamsToNote.add(key);
    }
  }

  /** A deploy of this checkout with exactly these indexes of each table switched on. */
  Step deploy(String purpose, Map<Resource, Set<String>> on) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String key : DesiredSettings.indexSettings(desired.settings().catalog())) {
      settings.put(key, desired.settings().given().getOrDefault(key, ""));
    }
    on.forEach(
        (resource, names) ->
            resource.optionalIndexes().stream()
                .filter(optional -> names.contains(optional.index().name()))
                .forEach(optional -> settings.put(optional.setting(), optional.value())));
    settings.put(DesiredSettings.SKIP, "");
    Settings unskipped = desired.settings().with(settings);
    List<String> skipped = new ArrayList<>();
    on.forEach(
        (resource, names) ->
            VerifiedTable.names(unskipped.table(resource)).stream()
                .filter(name -> !names.contains(name))
                .map(name -> skipName(resource, name))
                .forEach(skipped::add));
    settings.put(DesiredSettings.SKIP, String.join(",", skipped));
    settings.putAll(carried);
    return new Step(purpose + edits(settings), lines.deploy(staged(settings), streams));
  }

  /** A deploy of the revision that is deployed, as it was deployed but for these indexes. */
  Step redeployWithout(String purpose, List<String> dropped) {
    Map<String, String> settings = new TreeMap<>(stack.settings().given());
    DesiredSettings.indexSettings(desired.settings().catalog())
        .forEach(key -> settings.putIfAbsent(key, ""));
    settings.put(
        DesiredSettings.SKIP,
        Stream.concat(Stream.of(stack.skipIndexes()), dropped.stream())
            .filter(names -> !names.isBlank())
            .collect(Collectors.joining(",")));
    return new Step(purpose, lines.deploy(staged(settings), Map.of()));
  }

  /** With its table, where a bare name would leave out the index of another table too. */
  String skipName(Resource table, String index) {
    boolean shared =
        desired.settings().catalog().tables().stream()
            .filter(other -> !other.equals(table))
            .flatMap(other -> other.table().physical().indexNames().stream())
            .anyMatch(index::equals);
    return shared ? table.table().physical().name() + "/" + index : index;
  }

  private Map<String, String> staged(Map<String, String> settings) {
    Map<String, String> all = new LinkedHashMap<>(Map.of("stage", stack.settings().stage()));
    all.putAll(settings);
    return all;
  }

  private String edits(Map<String, String> settings) {
    List<String> edits = new ArrayList<>();
    settings.forEach(
        (key, value) -> {
          if (!value.equals(cdkJson.getOrDefault(key, ""))) {
            edits.add(
                value.isEmpty()
                    ? "remove " + key
                    : "set " + key + " to " + JsonNodeFactory.instance.textNode(value));
          }
        });
    cdkJson.putAll(settings);
    streamsToNote.forEach(key -> edits.add("set " + key + " to the ARN that was printed above"));
    streamsToNote.clear();
    return edits.isEmpty()
        ? ""
        : " First, in cdk.json under context.stages.%s, %s."
            .formatted(stack.settings().stage(), String.join("; ", edits));
  }
}
