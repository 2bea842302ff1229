package dev.leanindex.infra;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.internal.plan.Route;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.services.iam.ManagedPolicy;

/** A read policy and a write policy for each entity, to attach to the roles of callers. */
final class CallerPolicies {
  private CallerPolicies() {}

  /** Returns the policies by the scope that a JWT would need, such as {@code posts/read}. */
  static Map<String, ManagedPolicy> add(
      Stage stage, Gateway gateway, List<StackFunction> functions) {
    Map<String, List<Route>> routes =
        functions.stream()
            .flatMap(function -> function.spec().routes().stream())
            .collect(groupingBy(Route::scope, LinkedHashMap::new, toList()));
    Map<String, ManagedPolicy> policies = new LinkedHashMap<>();
    routes.forEach((scope, own) -> policies.put(scope, policy(stage, gateway, own)));
    return policies;
  }

  private static ManagedPolicy policy(Stage stage, Gateway gateway, List<Route> routes) {
    Resource resource = routes.get(0).resource();
    boolean read = routes.get(0).operation().isRead();
    List<String> arns = routes.stream().map(route -> arn(stage, gateway, route)).toList();
    String id = resource.singular() + (read ? "Read" : "Write") + "Policy";
    // No description: a change of one replaces the policy, and callers hold its ARN.
    ManagedPolicy policy =
        ManagedPolicy.Builder.create(stage.scope(), id)
            .statements(List.of(Permissions.statement(arns, "execute-api:Invoke")))
            .build();
    Nag.acceptWildcard(
        policy,
        "Resource::[^*]+\\/[A-Z]+\\/" + resource.name() + "\\/\\*.*",
        "The wildcard stands for the key of an item, after a fixed stage, method and table.");
    stage.output(id + "Arn", policy.getManagedPolicyArn());
    return policy;
  }

  /**
   * A wildcard also matches slashes. One in place of the stage could swallow a write's method and
   * path, and let a crafted id pass for a read, so all before the first path parameter is literal.
   */
  private static String arn(Stage stage, Gateway gateway, Route route) {
    String path = route.path().replaceAll("\\{[^}]+}", "*");
    return stage.arn(
        "execute-api", gateway.apiId(), gateway.stageName() + "/" + route.method() + path);
  }
}
