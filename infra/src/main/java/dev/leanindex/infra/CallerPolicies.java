package dev.leanindex.infra;

import dev.leanindex.functions.catalog.Resource;
import dev.leanindex.functions.catalog.Route;
import java.util.List;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.amazon.awscdk.services.iam.PolicyStatement;

/** A read policy and a write policy for each entity, to attach to the roles of callers. */
final class CallerPolicies {
  private CallerPolicies() {}

  static void add(Stage stage, Gateway gateway) {
    for (Resource resource : stage.settings().catalog().resources()) {
      add(stage, gateway, resource, true);
      add(stage, gateway, resource, false);
    }
    stage
        .settings()
        .catalog()
        .collections()
        .forEach(collection -> add(stage, gateway, collection, true));
  }

  private static void add(Stage stage, Gateway gateway, Resource resource, boolean read) {
    List<String> arns =
        stage.settings().catalog().routes().stream()
            .filter(route -> route.resource().equals(resource))
            .filter(route -> route.operation().isRead() == read)
            .map(route -> arn(stage, gateway, route))
            .toList();
    String id = resource.singular() + (read ? "Read" : "Write") + "Policy";
    // No description: a change of one replaces the policy, and callers hold its ARN.
    ManagedPolicy policy =
        ManagedPolicy.Builder.create(stage.stack(), id)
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
