package dev.leanindex.operations.declaration.internal;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Settings;
import dev.leanindex.functions.internal.plan.Operation;
import dev.leanindex.functions.internal.plan.Route;
import dev.leanindex.functions.internal.plan.ServicePlan;
import dev.leanindex.indexes.internal.lists.Bound;
import dev.leanindex.indexes.internal.lists.Lists;
import dev.leanindex.indexes.internal.lists.Scope;
import dev.leanindex.indexes.read.Hops;
import dev.leanindex.indexes.read.Selection;
import dev.leanindex.indexes.read.View;
import dev.leanindex.indexes.schema.Index;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * One list that a declaration serves.
 *
 * @param index null for the table itself
 * @param hops how its default fields are read
 * @param call a request that it answers, with made-up values
 * @param leftOut whether the settings leave its index out
 */
public record ListSummary(
    String table, String route, @Nullable String index, Hops hops, String call, boolean leftOut) {

  public static List<ListSummary> of(Settings settings) {
    List<ListSummary> lists = new ArrayList<>();
    for (Route route : ServicePlan.routes(settings.catalog())) {
      if (route.operation() == Operation.LIST) {
        route.resource().lists().forEach(list -> lists.add(of(settings, route.resource(), list)));
      }
    }
    return lists;
  }

  private static ListSummary of(Settings settings, Resource resource, Index list) {
    Map<String, String> query = Lists.example(list);
    Scope scope = ServicePlan.scope(settings.catalog(), resource);
    Map<String, String> selectors = new HashMap<>(query);
    selectors.keySet().retainAll(list.parameters());
    Selection selection = Selection.of(scope, selectors, true);
    for (Bound bound : list.period() == null ? List.<Bound>of() : List.of(Bound.FROM, Bound.TO)) {
      selection = selection.bounded(bound, Objects.requireNonNull(query.get(bound.toString())));
    }
    String name = Lists.name(list);
    if (!selection.list().equals(list)) {
      query.put("index", name);
    }

    StringJoiner call =
        new StringJoiner("&", "/" + resource.name() + "?", "").setEmptyValue("/" + resource.name());
    query.forEach(
        (key, value) ->
            call.add(SdkHttpUtils.urlEncode(key) + "=" + SdkHttpUtils.urlEncode(value)));
    return new ListSummary(
        resource.physical().name(),
        resource.name(),
        list.isTableItself() ? null : name,
        selection.on(name).plan(View.of(resource.listFields())).hops(),
        call.toString(),
        !scope.isRead(list, settings.deployment(resource.physical())));
  }
}
