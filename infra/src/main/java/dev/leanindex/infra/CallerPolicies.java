package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.internal.plan.Route;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.amazon.awscdk.services.iam.PolicyStatement;

/** A read policy and a write policy for each entity, to attach to the roles of callers. */
final class CallerPolicies {
  private CallerPolicies() {}

  /** Returns the policies by the scope that a JWT would need, such as {@code posts/read}. */
  static Map<String, ManagedPolicy> add(
      Stage stage, Gateway gateway, List<StackFunction> functions) {
    Map<String, List<Route>> routes = new LinkedHashMap<>();
    functions.stream()
        .flatMap(function -> function.spec().routes().stream())
        .forEach(
            route -> routes.computeIfAbsent(route.scope(), scope -> new ArrayList<>()).add(route));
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
            .statements(
                List.of(
                    PolicyStatement.Builder.create()
                        .actions(List.of("execute-api:Invoke"))
                        .resources(arns)
                        .build()))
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
    return stage
        .stack()
        .formatArn(
            ArnComponents.builder()
                .service("execute-api")
                .resource(gateway.apiId())
                .resourceName(gateway.stageName() + "/" + route.method() + path)
                .build());
  }
}
