package dev.leanindex.operations.internal.plan;

import dev.leanindex.functions.catalog.Settings.Gateway;
import dev.leanindex.functions.internal.sources.SettingNames;
import dev.leanindex.indexes.schema.PhysicalTable;
import dev.leanindex.indexes.schema.Shards;
import dev.leanindex.operations.internal.connect.Stack;
import dev.leanindex.operations.report.Difference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a deploy by cdk.json would cost a stack besides its indexes: its URL, or listed items. */
public final class StackDiff {
  private StackDiff() {}

  public static List<Difference> of(
      Stack stack, DesiredSettings desired, Map<String, String> overrides) {
    List<Difference> differences = new ArrayList<>();
    Map<String, String> values = new HashMap<>(desired.cdkJson());
    values.putAll(overrides);
    Gateway live = stack.settings().gateway();
    Gateway next = Gateway.of(values);
    if (stack.apiUrl().isPresent() && next != live) {
      String detail =
          "has gateway=%s, and a deploy with gateway=%s would end its URL %s. %s."
              .formatted(
                  live.setting(),
                  next.setting(),
                  stack.apiUrl().get(),
                  toKeep(stack, desired, Map.of(SettingNames.GATEWAY, live.setting())));
      differences.add(new Difference(stack.name(), null, Difference.Kind.GATEWAY, detail));
    }
    for (PhysicalTable table : stack.settings().catalog().tables()) {
      Shards now = stack.settings().deployment(table).shards();
      Shards then = desired.shardsInFile(table);
      if (then.read() < now.written()) {
        String detail =
            "writes %s to %d shards, and after a deploy its lists would read only %d. %s."
                .formatted(
                    table.name(),
                    now.written(),
                    then.read(),
                    toKeep(stack, desired, stack.settings().namesOf(table).shards()));
        differences.add(new Difference(stack.name(), null, Difference.Kind.SHARDS, detail));
      }
    }
    return differences;
  }

  /** Says how cdk.json comes to have these settings as they are deployed. */
  static String toKeep(Stack stack, DesiredSettings desired, List<String> keys) {
    Map<String, String> deployed = new LinkedHashMap<>();
    keys.forEach(key -> deployed.put(key, stack.settings().given().getOrDefault(key, "")));
    return toKeep(stack, desired, deployed);
  }

  private static String toKeep(Stack stack, DesiredSettings desired, Map<String, String> deployed) {
    List<String> edits = DeploySteps.edits(desired.cdkJson(), deployed);
    return edits.isEmpty()
        ? "To keep what is deployed, leave out the -c that changes it"
        : "To keep what is deployed, " + DeploySteps.inCdkJson(stack.settings().stage(), edits);
  }
}
