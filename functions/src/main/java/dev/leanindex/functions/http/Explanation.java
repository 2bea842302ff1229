package dev.leanindex.functions.http;

import dev.leanindex.functions.json.WireJson;
import dev.leanindex.indexes.calls.Budget;
import dev.leanindex.indexes.read.Plan;
import dev.leanindex.indexes.read.SecondHop;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import java.util.LinkedHashMap;
import java.util.Map;

/** What {@code explain=true} adds to a page, from a budget that recorded its calls. */
final class Explanation {
  private Explanation() {}

  static Map<String, Object> of(Selection selection, View view, Plan plan, Budget budget) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("plan", Response.planName(plan.hops()));
    json.put("index", plan.index().name());
    json.put("reason", plan.reason());
    SecondHop.of(selection, view, plan, budget).ifPresent(hop -> json.put("secondHop", of(hop)));
    json.put(
        "requests",
        budget.requests().stream()
            .map(
                sent ->
                    Map.of(
                        "operation", sent.getClass().getSimpleName().replace("Request", ""),
                        "request", WireJson.of(sent)))
            .toList());
    return json;
  }

  private static Map<String, Object> of(SecondHop hop) {
    Map<String, Object> json = new LinkedHashMap<>(Map.of("fields", hop.fields()));
    SecondHop.Remedy remedy = hop.remedy();
    if (remedy != null) {
      json.put("projection", remedy.projection());
      json.put("saves", Map.of("calls", remedy.callsSaved(), "readUnits", remedy.readUnitsSaved()));
      json.put(
          "costs",
          Map.of(
              "storedBytes", remedy.storedBytes(),
              "writeUnitsPerCreate", remedy.writeUnitsPerCreate(),
              "writeUnitsPerEdit", remedy.writeUnitsPerEdit()));
    }
    return json;
  }
}
